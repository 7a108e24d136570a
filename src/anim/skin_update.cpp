// Skins are updated a batch at a time: few enough that their poses stay in the first-level cache from the first
// controller to the last matrix.
#include <algorithm>
#include <array>
#include <utility>

#include "anim/skin_stages.hpp"
#include "anim/skin_state.hpp"
#include "core/errors.hpp"
#include "core/team.hpp"

namespace sinew {
namespace {

constexpr int batch_size = 8;
constexpr int skins_in_a_job = 4 * batch_size;

using Batch = std::span<SkinState* const>;

bool is_idle(const SkinState& skin) {
  return !skin.layers_changed && std::all_of(skin.layers.begin(), skin.layers.end(),
                                             [](const Layer& layer) { return layer.controller->is_idle(); });
}

// Updates the controller at one height of each skin's stack. Those of one kind go together.
void update_layer(Batch batch, std::size_t height, float dt) {
  std::array<ControllerTask, batch_size> tasks;
  for (unsigned waiting = (1U << batch.size()) - 1; waiting != 0;) {
    Controller::BatchUpdate update = nullptr;
    std::size_t count = 0;
    for (std::size_t index = 0; index < batch.size(); ++index) {
      SkinState& skin = *batch[index];
      if ((waiting >> index & 1) == 0) continue;
      if (height < skin.layers.size()) {
        const Layer& layer = skin.layers[height];
        if (count != 0 && layer.batch_update != update) continue;
        update = layer.batch_update;
        tasks[count++] = {layer.controller.get(), &skin.pose, {layer.weight, layer.joint_mask}};
      }
      waiting &= ~(1U << index);
    }
    if (update != nullptr) {
      update({tasks.data(), count}, dt);
    } else {
      for (const ControllerTask& task : std::span(tasks.data(), count))
        task.controller->update(dt, *task.pose, task.blend);
    }
  }
}

void run_controllers(Batch batch, float dt) {
  std::size_t tallest = 0;
  for (SkinState* skin : batch) {
    if (skin->keeps_previous_pose()) std::swap(skin->pose, skin->previous_and_displayed[0]);
    kernel::copy_pose(skin->skeleton->rest_pose(), skin->pose);
    skin->in_motion = std::exchange(skin->was_posed, true);
    skin->layers_changed = false;
    skin->matrices_show_pose = false;
    tallest = std::max(tallest, skin->layers.size());
  }
  for (std::size_t height = 0; height < tallest; ++height) update_layer(batch, height, dt);
}

// Poses the skins that are not idle, and calls `finish` for every skin while its pose is still in the cache.
template <class Finish>
void pose_in_batches(std::span<Skin* const> skins, float dt, JobSystem* jobs, Finish finish) {
  parallel_for(jobs, static_cast<int>(skins.size()), skins_in_a_job, [&](int begin, int end, int /*member*/) {
    std::array<SkinState*, batch_size> batch;
    while (begin < end) {
      std::size_t count = 0;
      while (begin < end && count < batch_size) {
        SkinState& skin = SkinState::of(*skins[begin++]);
        if (is_idle(skin)) {
          skin.in_motion = false;
          finish(skin);
        } else {
          batch[count++] = &skin;
        }
      }
      run_controllers({batch.data(), count}, dt);
      for (SkinState* skin : std::span(batch.data(), count)) finish(*skin);
    }
  });
}

void show_latest_pose(SkinState& skin) {
  if (!skin.matrices_show_pose) skin.show_pose();
}

void show_between_poses(SkinState& skin, float fraction) {
  if (!skin.in_motion || !skin.keeps_previous_pose()) return show_latest_pose(skin);
  Pose& displayed = skin.previous_and_displayed[1];
  kernel::copy_pose(skin.previous_and_displayed[0], displayed);
  kernel::blend_poses(skin.pose, displayed, {fraction});
  skin.build_matrices(displayed);
}

}  // namespace

Result<void> update_skins(std::span<Skin* const> skins, float dt, JobSystem* jobs) {
  if (!is_finite(dt) || dt < 0) {
    return make_error(ErrorCode::invalid_argument, "the time step is ", dt, "; it must be finite and not negative");
  }
  if (std::find(skins.begin(), skins.end(), nullptr) != skins.end()) {
    return make_error(ErrorCode::invalid_argument, "one of the skins is null");
  }
  pose_in_batches(skins, dt, jobs, [](SkinState& skin) { show_latest_pose(skin); });
  return {};
}

void keep_previous_pose(Skin& skin) {
  SkinState& state = SkinState::of(skin);
  Allocator* allocator = state.layers.get_allocator().resource();
  state.previous_and_displayed.reserve(2);
  while (!state.keeps_previous_pose()) state.previous_and_displayed.emplace_back(state.pose, allocator);
}

void pose_skins(std::span<Skin* const> skins, float dt, JobSystem* jobs) {
  pose_in_batches(skins, dt, jobs, [](SkinState& /*skin*/) {});
}

void display_skins(std::span<Skin* const> skins, float fraction, JobSystem* jobs) {
  parallel_for(jobs, static_cast<int>(skins.size()), skins_in_a_job, [&](int begin, int end, int /*member*/) {
    for (int index = begin; index < end; ++index) show_between_poses(SkinState::of(*skins[index]), fraction);
  });
}

const Pose& displayed_pose(const Skin& skin) {
  const SkinState& state = SkinState::of(skin);
  return state.matrices_show_pose || !state.keeps_previous_pose() ? state.pose : state.previous_and_displayed[1];
}

}  // namespace sinew
