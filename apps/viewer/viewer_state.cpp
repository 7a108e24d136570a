#include "viewer/viewer_state.hpp"

#include <algorithm>
#include <sstream>

namespace sinew {

ViewerState::ViewerState(ModelFiles files, const std::optional<std::string>& clip, std::optional<float> time,
                         PixelSize size)
    : files_(std::move(files)), size_(size) {
  std::vector<std::string> warnings;
  viewer_ = std::make_unique<ModelViewer>(files_.load(warnings), clip, time, size);
  post_warnings(warnings);
}

void ViewerState::post_warnings(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) messages.push_back({false, warning});
}

bool ViewerState::attempt(FunctionRef<void()> action) {
  try {
    action();
    return true;
  } catch (const std::exception& failure) {
    std::erase_if(messages, [&](const Message& message) { return message.text == failure.what(); });
    messages.push_back({true, failure.what()});
    return false;
  }
}

bool ViewerState::load(ModelFiles files, bool carries_on) {
  std::vector<std::string> warnings;
  std::unique_ptr<ModelViewer> next;
  const auto prepare = [&] {
    next = std::make_unique<ModelViewer>(files.load(warnings), std::nullopt, std::nullopt, size_);
    if (carries_on) next->take_over(*viewer_);
  };
  if (!attempt(prepare)) return false;

  const PuppetSettings puppet = viewer_->puppet().settings();
  files_ = std::move(files);
  viewer_ = std::move(next);
  ++generation_;
  messages.clear();
  post_warnings(warnings);
  if (carries_on) set_puppet(puppet);
  provide_bodies();
  return true;
}

void ViewerState::open(std::vector<std::filesystem::path> paths) {
  std::stable_partition(paths.begin(), paths.end(), std::not_fn(is_clip_file));
  std::vector<Message> all;
  for (const std::filesystem::path& path : paths) {
    messages.clear();
    const bool is_for_model = is_clip_file(path) && !is_clip_file(files_.model_path());
    is_for_model ? add_clips(path) : open_model(path);
    all.insert(all.end(), messages.begin(), messages.end());
  }
  if (!paths.empty()) messages = std::move(all);
}

bool ViewerState::open_model(const std::filesystem::path& path) {
  if (!load(files_.with_model(path), false)) return false;
  search.clear();
  return true;
}

bool ViewerState::add_clips(const std::filesystem::path& path) {
  ModelFiles files = files_;
  files.add_clips(path);
  const bool is_new = files.clip_paths() != files_.clip_paths();
  const std::size_t first = files_.clip_paths().empty() ? 0 : viewer_->model().clips.size();
  if (!load(std::move(files), true)) return false;
  search.clear();
  if (is_new && first < viewer_->model().clips.size()) {
    attempt([&] { viewer_->select_clip(static_cast<int>(first)); });
    viewer_->frame_model();
  }
  return true;
}

void ViewerState::remove_clips(const std::filesystem::path& path) {
  ModelFiles files = files_;
  files.remove_clips(path);
  load(std::move(files), true);
}

void ViewerState::set_fit(const FitOptions& options) {
  ModelFiles files = files_;
  files.set_fit(options);
  load(std::move(files), true);
}

void ViewerState::reload() {
  ModelFiles files = files_;
  files.forget();
  load(std::move(files), true);
}

void ViewerState::set_puppet(const PuppetSettings& settings) {
  attempt([&] {
    const PuppetSettings before = viewer_->puppet().settings();
    viewer_->puppet().set(settings);
    if (settings.weight != before.weight || (before.mode && !settings.mode)) viewer_->playback().refresh();
  });
}

void ViewerState::provide_bodies() {
  PuppetSettings settings = viewer_->puppet().settings();
  if (!overlays.needs_bodies() || settings.mode || !viewer_->model().colliders.empty()) return;
  settings.mode = RagdollMode::animated;
  set_puppet(settings);
}

std::vector<int> ViewerState::found_clips() const {
  std::istringstream stream(lower_case(search));
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  std::vector<int> found;
  for (int clip = 0; clip < std::ssize(viewer_->model().clips); ++clip) {
    const std::string name = lower_case(viewer_->model().clips[clip]->name());
    const auto is_in_name = [&](const std::string& word) { return name.find(word) != std::string::npos; };
    if (std::all_of(words.begin(), words.end(), is_in_name)) found.push_back(clip);
  }
  return found;
}

void ViewerState::update(const Input& input, PixelSize size) {
  size_ = size;
  open(input.dropped);
  if (watches_files) watch_files(input.seconds);
  attempt([&] { viewer_->update(input, size); });
}

// A file is read once it has been the same at two looks, since an exporter may still be writing it at the first.
void ViewerState::watch_files(float seconds) {
  constexpr float interval = 0.25F;
  since_look_ += seconds;
  if (since_look_ < interval) return;
  since_look_ = 0;
  const std::uint64_t stamp = files_.stamp();
  const bool is_settled = std::exchange(seen_stamp_, stamp) == stamp;
  if (is_settled && stamp != files_.loaded_stamp() && stamp != failed_stamp_)
    failed_stamp_ = load(files_, true) ? 0 : stamp;
}

}  // namespace sinew
