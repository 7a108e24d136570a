#include "library/library_benchmark.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <map>
#include <random>

#include "library/scratch_folder.hpp"
#include "sinew/import/import.hpp"
#include "sinew/scene/scene.hpp"
#include "value_or_throw.hpp"

namespace sinew::bench {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

// Leaves out the time for which the system ran something else, and any time spent waiting.
double processor_milliseconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

double quantile(std::vector<double> values, double share) {
  if (values.empty()) return 0;
  std::ranges::sort(values);
  return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

// The model's compiled clips, copied in turn until there are enough. A Library takes each file for a clip of its own.
struct ClipFiles {
  ClipFiles(const fs::path& compiled, int count) {
    std::map<fs::path, std::size_t> originals;
    for (const fs::directory_entry& entry : fs::directory_iterator(compiled)) {
      const fs::path& file = entry.path();
      if (file.extension() == ".clip") originals[file] = value_or_throw(load_clip(file))->size_in_bytes();
    }
    if (originals.empty()) throw std::runtime_error("the model has no clips");
    for (auto original = originals.begin(); std::ssize(files) < count;) {
      copy_file(original->first, files.emplace_back(compiled / fmt::format("copy.{}.clip", files.size())));
      bytes += original->second;
      if (++original == originals.end()) original = originals.begin();
    }
  }

  std::vector<fs::path> files;
  std::size_t bytes = 0;
};

// Measures the clips that are in memory without asking the library.
class Census {
 public:
  void add(const std::shared_ptr<const Clip>& clip) { clips_[clip.get()] = {clip, clip->size_in_bytes()}; }

  std::size_t bytes() {
    std::erase_if(clips_, [](const auto& entry) { return entry.second.first.expired(); });
    std::size_t sum = 0;
    for (const auto& [address, clip] : clips_) sum += clip.second;
    return sum;
  }

 private:
  std::map<const Clip*, std::pair<std::weak_ptr<const Clip>, std::size_t>> clips_;
};

// Each character loops a clip of the model's, and asks for another one-off as soon as its last is over.
class Crowd {
 public:
  Crowd(const std::shared_ptr<const Prefab>& model, int count, std::size_t budget)
      : scene_(value_or_throw(Scene::create({.library = {.clip_budget = budget}}))) {
    for (int index = 0; index < count; ++index) {
      const Instance instance = value_or_throw(scene_.create_instance({.prefab = model}));
      value_or_throw(instance.player->play(index % static_cast<int>(model->clips.size())));
      characters_.push_back({instance.id});
    }
    value_or_throw(scene_.step(0));
  }

  void run_frame(const std::vector<fs::path>& files) {
    const double processor_start = processor_milliseconds();
    const Clock::time_point start = Clock::now();
    for (Character& character : characters_) {
      if (scene_.one_off_state(character.one_off) != OneOffState::over) continue;
      character.one_off = value_or_throw(scene_.play_once(character.id, {.clip = {files[random_() % files.size()]}}));
      asked_at_[character.one_off] = start;
    }
    value_or_throw(scene_.step(SceneDef().tick_length));
    frame_times_.push_back(milliseconds_since(start));
    most_processor_time_ = std::max(most_processor_time_, processor_milliseconds() - processor_start);

    for (const Landing& landing : scene_.landings()) {
      load_times_.push_back(milliseconds_since(asked_at_.extract(landing.id).mapped()));
      refused_ += landing.error ? 1 : 0;
      if (landing.clip) census_.add(landing.clip);
    }
    peak_seen_ = std::max(peak_seen_, census_.bytes());
  }

  std::size_t peak_bytes() { return std::max(peak_seen_, scene_.library().usage().peak_clip_bytes); }

  std::string figures() {
    return fmt::format(R"("peak_bytes": {}, "played": {}, "refused": {}, "evictions": {}, "median_load_ms": {:.3f}, )"
                       R"("median_frame_ms": {:.3f}, "frame_99_9_ms": {:.3f}, "longest_frame_ms": {:.3f}, )"
                       R"("longest_frame_processor_ms": {:.3f})",
                       peak_bytes(), load_times_.size() - refused_, refused_, scene_.library().usage().evictions,
                       quantile(load_times_, 0.5), quantile(frame_times_, 0.5), quantile(frame_times_, 0.999),
                       quantile(frame_times_, 1), most_processor_time_);
  }

 private:
  struct Character {
    InstanceId id;
    LoadId one_off;
  };

  Scene scene_;
  std::vector<Character> characters_;
  std::mt19937 random_;
  std::map<LoadId, Clock::time_point> asked_at_;
  Census census_;
  std::size_t peak_seen_ = 0;
  std::size_t refused_ = 0;
  double most_processor_time_ = 0;
  std::vector<double> frame_times_;
  std::vector<double> load_times_;
};

}  // namespace

std::string run_library_benchmark(const LibraryOptions& options) {
  const ScratchFolder scratch;
  ThreadPool pool;
  const fs::path source = options.model_path;
  const auto model = std::make_shared<Prefab>(value_or_throw(compile(source, scratch.path, {.jobs = &pool})).prefab);
  const ClipFiles library(scratch.path / source.filename(), options.clips);
  const std::size_t budget = library.bytes / 10;

  Crowd crowd(model, options.characters, budget);
  for (int frame = 0; frame < options.frames; ++frame) crowd.run_frame(library.files);
  if (crowd.peak_bytes() > budget) {
    throw std::runtime_error(fmt::format("clips took {} bytes, over the budget of {}", crowd.peak_bytes(), budget));
  }
  return fmt::format(R"({{"clips": {}, "characters": {}, "frames": {}, "library_bytes": {}, "budget_bytes": {}, {}}})",
                     options.clips, options.characters, options.frames, library.bytes, budget, crowd.figures());
}

}  // namespace sinew::bench
