#include "characters/character_benchmark.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <numeric>
#include <random>

#include "sinew/import/import.hpp"
#include "sinew/scene/scene.hpp"
#include "value_or_throw.hpp"

namespace sinew::bench {
namespace {

constexpr float tick = 1.F / 60;
constexpr int warm_up_frames = 30;
constexpr int rollback_depth = 8;
constexpr int crowd_columns = 32;
constexpr float character_size = 1.8F, spacing = 3, walking_speed = 1.4F;

class Samples {
 public:
  void time(FunctionRef<void()> work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    milliseconds_.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  double mean() const { return std::reduce(milliseconds_.begin(), milliseconds_.end()) / count(); }
  double quantile(double share) {
    std::ranges::sort(milliseconds_);
    return milliseconds_[static_cast<std::size_t>(share * (count() - 1))];
  }

 private:
  double count() const { return static_cast<double>(milliseconds_.size()); }
  std::vector<double> milliseconds_;
};

std::shared_ptr<const Prefab> load_model(CharacterOptions options) {
  if (options.model_path.empty()) {
    options.model_path = SINEW_ASSETS_DIR "/mannequin.glb";
    if (options.clips_path.empty()) options.clips_path = SINEW_ASSETS_DIR "/mannequin.ani.glb";
  }
  ThreadPool pool;
  Prefab model = value_or_throw(import_prefab(options.model_path, {.jobs = &pool})).prefab;
  if (!options.clips_path.empty()) {
    model.clips = value_or_throw(import_prefab(options.clips_path, {.jobs = &pool})).prefab.clips;
    model.clip_set = value_or_throw(ClipSet::create(model.skeleton, model.clips));
  }
  if (model.clips.empty()) throw std::runtime_error("the model has no clips; name a file of them with --anim");
  return std::make_shared<const Prefab>(std::move(model));
}

/// The longest side of the box around the model at rest.
float size_of(const std::shared_ptr<const Prefab>& model) {
  Scene scene = value_or_throw(Scene::create({.animated_bounds = true}));
  value_or_throw(scene.create_instance({.prefab = model}));
  const std::span<const DrawItem> items = scene.draw_items();
  if (items.empty()) throw std::runtime_error("the model has no mesh");
  Aabb box = items[0].bounds;
  for (const DrawItem& item : items) box = merge(box, item.bounds);
  return max_component(box.upper - box.lower);
}

// Each plays a seeded clip from a seeded phase, while the game moves its root over a floor.
class Crowd {
 public:
  Crowd(const std::shared_ptr<const Prefab>& model, const CharacterOptions& options, JobSystem* jobs)
      : scene(value_or_throw(Scene::create({.world = {.jobs = jobs}}))) {
    value_or_throw(scene.world().create_body({.type = BodyType::static_body}, {.shape = Plane{}}));
    const Vec3 scale = Vec3{1, 1, 1} * (character_size / size_of(model));
    std::mt19937 random;
    for (std::int64_t index = 0; index < options.characters; ++index) {
      const auto [row, column] = std::div(static_cast<int>(index), crowd_columns);
      const Transform start{Vec3{static_cast<float>(column), 0, static_cast<float>(row)} * spacing, {}, scale};
      const Instance made = value_or_throw(scene.create_instance({.prefab = model, .root = {.local = start}}));
      const std::size_t clip = random() % model->clips.size();
      const float phase = model->clips[clip]->duration() * static_cast<float>(random() % 1024) / 1024;
      value_or_throw(made.player->play(static_cast<int>(clip), {.time = phase}));
      roots_.emplace_back(made.root, start);
      if (index * options.ragdolls % options.characters >= options.ragdolls) continue;
      value_or_throw(scene.create_ragdoll(made.id, {.mode = RagdollMode::powered}));
    }
  }

  void step() {
    value_or_throw(scene.step(tick, [this] {
      for (auto [root, place] : roots_) {
        place.translation.z += walking_speed * tick * static_cast<float>(scene.tick_count());
        value_or_throw(scene.set_local_transform(root, place));
      }
    }));
  }

  Scene scene;

 private:
  std::vector<std::pair<NodeId, Transform>> roots_;  ///< And where each started.
};

std::array<std::pair<std::string_view, float>, 11> stages_of(const FrameTimes& times) {
  const StepTimes& physics = times.physics;
  return {{{"controllers", times.controllers},
           {"ragdolls", times.ragdolls},
           {"broad_phase", physics.broad_phase},
           {"narrow_phase", physics.narrow_phase},
           {"forces", physics.forces},
           {"solve", physics.solve},
           {"continuous", physics.continuous},
           {"events", physics.events},
           {"islands", physics.islands},
           {"skin_matrices", times.skin_matrices},
           {"nodes", times.nodes}}};
}

std::string time_frames(Crowd& crowd, int frames) {
  Samples whole;
  auto sums = stages_of({});
  for (int frame = 0; frame < frames; ++frame) {
    whole.time([&] { crowd.step(); });
    const auto stages = stages_of(crowd.scene.last_step_times());
    for (std::size_t stage = 0; stage < sums.size(); ++stage) sums[stage].second += stages[stage].second;
  }
  std::string listed;
  for (const auto& [name, seconds] : sums) {
    listed += fmt::format(R"({}"{}": {:.3f})", listed.empty() ? "" : ", ", name, 1e3 * seconds / frames);
  }
  return fmt::format(R"("frame_ms": {:.3f}, "median_frame_ms": {:.3f}, "frame_99_ms": {:.3f}, "stage_ms": {{{}}})",
                     whole.mean(), whole.quantile(0.5), whole.quantile(0.99), listed);
}

// As netcode does: it saves every frame into a ring, and now and then goes back to the oldest and catches up. The
// first lap, in which the ring takes its memory, is not timed.
std::string time_rollbacks(Crowd& crowd, int frames) {
  std::array<Snapshot, rollback_depth> ring;
  for (Snapshot& snapshot : ring) value_or_throw(crowd.scene.save(snapshot));
  Samples save, restore, step;
  for (int done = 0; done < frames; done += 2 * rollback_depth) {
    for (Snapshot& snapshot : ring) {
      save.time([&] { value_or_throw(crowd.scene.save(snapshot)); });
      step.time([&] { crowd.step(); });
    }
    const std::uint64_t expected = crowd.scene.state_hash();
    restore.time([&] { value_or_throw(crowd.scene.restore(ring[0])); });
    for (int again = 0; again < rollback_depth; ++again) crowd.step();
    if (crowd.scene.state_hash() != expected) throw std::runtime_error("a rollback changed the outcome");
  }
  return fmt::format(
      R"("snapshot_bytes": {}, "save_ms": {:.3f}, "restore_ms": {:.3f}, "save_and_restore_steps": {:.2f})",
      ring[0].bytes().size(), save.mean(), restore.mean(), (save.mean() + restore.mean()) / step.mean());
}

}  // namespace

std::string run_character_benchmark(const CharacterOptions& options) {
  if (options.ragdolls > options.characters) {
    throw std::runtime_error(
        fmt::format("{} characters cannot have {} ragdolls; lower --ragdolls", options.characters, options.ragdolls));
  }
  const std::shared_ptr<const Prefab> model = load_model(options);
  ThreadPool pool(options.threads);
  Crowd crowd(model, options, &pool);
  for (int frame = 0; frame < warm_up_frames; ++frame) crowd.step();
  const std::string frames = time_frames(crowd, options.frames), rollbacks = time_rollbacks(crowd, options.frames);
  const WorldCounts counts = crowd.scene.world().counts();
  return fmt::format(R"({{"characters": {}, "ragdolls": {}, "threads": {}, "skeleton_joints": {}, "bodies": {}, )"
                     R"("sleeping_bodies": {}, "contacts": {}, {}, {}, "state_hash": "{:016x}"}})",
                     options.characters, options.ragdolls, options.threads, model->skeleton->joint_count(),
                     counts.bodies, counts.sleeping_bodies, counts.contacts, frames, rollbacks,
                     crowd.scene.state_hash());
}

}  // namespace sinew::bench
