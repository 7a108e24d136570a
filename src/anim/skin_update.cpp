// Skins are updated a batch at a time: few enough that their poses stay in the first-level cache from the first
// controller to the last matrix.
#include <algorithm>
#include <array>
#include <bit>
#include <thread>
#include <utility>

#include "anim/matrix_queue.hpp"
#include "anim/player_batch.hpp"
#include "anim/pose_rows.hpp"
#include "anim/short_list.hpp"
#include "anim/skin_run.hpp"
#include "anim/skin_stages.hpp"
#include "anim/skin_state.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "core/team.hpp"

namespace sinew {
namespace {

constexpr int batch_size = SkinRun::batch_size;

using Batch = std::span<SkinState* const>;

bool is_plain_player(const Layer& layer) { return PlayerBatch::takes(layer.batch_update) && !layer.options; }

HWY_INLINE bool is_idle(const SkinState& skin) {
  if (skin.layers_changed) return false;
  for (const Layer& layer : skin.layers) {  // Not all_of, which unrolls and is then too large to inline.
    if (!(is_plain_player(layer) ? PlayerBatch::is_idle(*layer.controller) : layer.is_idle())) return false;
  }
  return true;
}

// Updates the controllers at one height of the skins that have a bit in `waiting`. Those of one kind go together.
void update_by_kind(Batch batch, unsigned waiting, std::size_t height, float dt) {
  while (waiting != 0) {
    const Controller::BatchUpdate update = batch[std::countr_zero(waiting)]->layers[height].batch_update;
    ShortList<ControllerTask, batch_size> tasks;
    for (unsigned left = waiting; left != 0; left &= left - 1) {
      SkinState& skin = *batch[std::countr_zero(left)];
      const Layer& layer = skin.layers[height];
      if (layer.batch_update != update) continue;
      tasks.add({layer.controller.get(), &skin.pose, layer.blend(), height == 0});
      waiting &= ~(1U << std::countr_zero(left));
    }
    if (update != nullptr) {
      update(tasks.items(), dt);
    } else {
      for (const ControllerTask& task : tasks.items()) task.controller->update(dt, *task.pose, task.blend);
    }
  }
}

// Updates the controller at one height of each skin's stack. Returns a bit for each skin whose layer has options.
unsigned update_layer(Batch batch, std::size_t height, float dt, FetchList* upcoming = nullptr) {
  unsigned with_options = 0, others = 0;
  PlayerBatch players;
  for (std::size_t index = 0; index < batch.size(); ++index) {
    SkinState& skin = *batch[index];
    if (height >= skin.layers.size()) continue;
    Layer& layer = skin.layers[height];
    if (layer.options) {
      layer.advance_fade(dt);
      with_options |= 1U << index;
    }
    if (layer.is_additive()) {
      skin.moved = all_groups;
      skin.update_additive(layer, dt);
    } else if (PlayerBatch::takes(layer.batch_update)) {
      players.add({layer.controller.get(), &skin.pose, layer.blend(), height == 0}, dt, skin.moved);
    } else {
      skin.moved = all_groups;
      others |= 1U << index;
    }
  }
  players.flush(upcoming);
  update_by_kind(batch, others, height, dt);
  return with_options;
}

// Puts the pose at rest, but for the groups that its first layer is about to write whole.
HWY_INLINE void clear_pose(SkinState& skin) {
  GroupSet groups = std::exchange(skin.moved, 0);
  if (!skin.layers.empty() && is_plain_player(skin.layers.front()) && skin.layers.front().weight >= 1) {
    groups &= ~PlayerBatch::groups_replaced_by(*skin.layers.front().controller);
  }
  if (groups != 0 || !skin.pose.morph_weights().empty())
    kernel::copy_pose(skin.skeleton->rest_pose(), skin.pose, groups);
}

HWY_INLINE void begin_pose(SkinState& skin) {
  if (skin.layers_changed) skin.moved = skin.moved_before = all_groups;
  if (skin.keeps_previous_pose()) {
    if (skin.matrices_show_pose) kernel::copy_pose(skin.pose, skin.previous_and_displayed[1]);
    std::swap(skin.pose, skin.previous_and_displayed[0]);
    std::swap(skin.moved, skin.moved_before);
  }
  clear_pose(skin);
  skin.in_motion = std::exchange(skin.was_posed, true);
  skin.layers_changed = false;
  skin.matrices_show_pose = false;
  skin.is_half_posed = false;
}

void run_controllers(Batch batch, float dt, FetchList* upcoming = nullptr) {
  std::size_t tallest = 0;
  for (SkinState* skin : batch) {
    begin_pose(*skin);
    tallest = std::max(tallest, skin->layers.size());
  }
  unsigned with_options = 0;
  for (std::size_t height = 0; height < tallest; ++height) with_options |= update_layer(batch, height, dt, upcoming);
  if (dt == 0) return;  // A leaving layer fires events, and the reader of the last ones may be calling.
  for (; with_options != 0; with_options &= with_options - 1)
    batch[std::countr_zero(with_options)]->drop_departed_layers();
}

// The number of layers if there is no divider.
std::size_t divider_height(const SkinState& skin) {
  std::size_t height = 0;
  while (height < skin.layers.size() && skin.layers[height].batch_update != update_dividers) ++height;
  return height;
}

// Returns whether the skin is half posed, which an idle one is not.
bool pose_below_divider(SkinState* skin, float dt) {
  if (skin->is_half_posed) return true;
  if (is_idle(*skin)) return false;
  begin_pose(*skin);
  for (std::size_t height = 0, end = divider_height(*skin); height < end; ++height)
    update_layer({&skin, 1}, height, dt);
  return skin->is_half_posed = true;
}

template <class Work>
void for_each_run(std::span<Skin* const> skins, JobSystem* jobs, Work work) {
  const int count = static_cast<int>(skins.size());
  // Four runs a thread, rounded up, since one more would be left to one thread while the others wait.
  const int grain = batch_size * std::max(2, (count - 1) / (4 * batch_size * Team::size_on(jobs)) + 1);
  parallel_for(jobs, count, grain, [&](int begin, int end, int /*member*/) { work(SkinRun(skins, begin, end)); });
}

void show_latest_pose(SkinState& skin, const SkinState& upcoming, MatrixQueue& queue) {
  if (skin.matrices_show_pose) return;
  queue.add(skin, skin.pose, upcoming);
  skin.mark_pose_shown();
}

// A skin with a lower update rate has a time step of its own, so it cannot join a batch.
void pose_when_due(SkinState* skin, float dt) {
  const std::optional<float> owed = skin->pace.advance(dt);
  if (owed && !is_idle(*skin)) run_controllers({&skin, 1}, *owed);
}

enum class Extent : std::uint8_t { to_dividers, poses, matrices };

// Poses the skins that are not idle. Any matrices are built while the poses are still in the cache.
void pose_in_batches(const SkinRun& skins, float dt, Extent extent) {
  const bool show = extent == Extent::matrices;
  std::array<SkinState*, batch_size> batch;
  MatrixQueue queue;
  for (std::size_t next = 0; next < skins.size();) {
    std::size_t count = 0;
    while (next < skins.size() && count < batch_size) {
      SkinState& skin = skins[next++];
      skin.reset_output(dt);
      if (extent == Extent::to_dividers && divider_height(skin) < skin.layers.size()) {
        skin.is_half_posed = false;
        if (pose_below_divider(&skin, dt)) continue;
      } else if (!skin.pace.is_full()) {
        pose_when_due(&skin, dt);
      } else if (!is_idle(skin)) {
        batch[count++] = &skin;
        continue;
      }
      skin.in_motion = false;
      if (show) show_latest_pose(skin, skin, queue);
    }
    FetchList upcoming;
    for (std::size_t index = next - count; index < next; ++index) skins.look_ahead(index, upcoming);
    run_controllers({batch.data(), count}, dt, &upcoming);
    upcoming.fetch_the_rest();
    for (std::size_t index = 0; show && index < count; ++index) {
      show_latest_pose(*batch[index], skins.successor(next - count + index), queue);
    }
    queue.flush();
  }
}

void show_blend(SkinState& skin, float fraction, MatrixQueue& queue) {
  Pose& displayed = skin.previous_and_displayed[1];
  kernel::copy_pose(skin.previous_and_displayed[0], displayed);
  kernel::blend_poses(skin.pose, displayed, {fraction});
  queue.add(skin, displayed, skin);
}

// A blend of a pose with itself rounds, and would show whether the skin was idle, which it never is after a restore.
void show_between_poses(SkinState& skin, float fraction, MatrixQueue& queue) {
  const bool has_moved =
      skin.in_motion && skin.keeps_previous_pose() && !have_same_bits(skin.pose, skin.previous_and_displayed[0]);
  has_moved ? show_blend(skin, fraction, queue) : show_latest_pose(skin, skin, queue);
}

}  // namespace

Result<void> update_skins(std::span<Skin* const> skins, float dt, JobSystem* jobs) {
  if (!is_finite(dt) || dt < 0) {
    return make_error(ErrorCode::invalid_argument, "the time step is ", dt, "; it must be finite and not negative");
  }
  if (!std::all_of(skins.begin(), skins.end(), SkinState::exists)) {
    return make_error(ErrorCode::invalid_argument, "one of the skins is null or has been moved from");
  }
  for_each_run(skins, jobs, [dt](const SkinRun& run) { pose_in_batches(run, dt, Extent::matrices); });
  return {};
}

void keep_previous_pose(Skin& skin) {
  SkinState& state = SkinState::of(skin);
  Allocator* allocator = state.layers.get_allocator().resource();
  state.previous_and_displayed.reserve(2);
  while (!state.keeps_previous_pose()) state.previous_and_displayed.emplace_back(state.pose, allocator);
}

void pose_skins(std::span<Skin* const> skins, float dt, JobSystem* jobs) {
  for_each_run(skins, jobs, [dt](const SkinRun& run) { pose_in_batches(run, dt, Extent::poses); });
}

void update_dividers(std::span<const ControllerTask> tasks, float dt) {
  for (const ControllerTask& task : tasks) task.controller->update(dt, *task.pose, task.blend);
}

const std::shared_ptr<Controller>* find_divider(const Skin& skin) {
  const SkinState& state = SkinState::of(skin);
  const std::size_t height = divider_height(state);
  return height < state.layers.size() ? &state.layers[height].controller : nullptr;
}

void start_posing_skins(std::span<Skin* const> skins, float dt, JobSystem* jobs) {
  for_each_run(skins, jobs, [dt](const SkinRun& run) { pose_in_batches(run, dt, Extent::to_dividers); });
}

const Pose* half_pose(Skin& skin, float dt) {
  return pose_below_divider(&SkinState::of(skin), dt) ? &skin.pose() : nullptr;
}

void finish_posing(Skin& skin, float dt) {
  SkinState* const state = &SkinState::of(skin);
  if (!pose_below_divider(state, dt)) return;
  for (std::size_t height = divider_height(*state); height < state->layers.size(); ++height) {
    update_layer({&state, 1}, height, dt);
  }
  state->is_half_posed = false;
  if (dt > 0) state->drop_departed_layers();
}

void display_skins(std::span<Skin* const> skins, float fraction, JobSystem* jobs) {
  for_each_run(skins, jobs, [fraction](const SkinRun& run) {
    MatrixQueue queue;
    for (std::size_t index = 0; index < run.size(); ++index) {
      show_between_poses(run[index], fraction, queue);
      run[index].display_debt.store(DisplayDebt::paid, std::memory_order_relaxed);
    }
    queue.flush();
  });
}

void SkinState::pay_display_debt() {
  if (DisplayDebt owed = DisplayDebt::owed; display_debt.compare_exchange_strong(owed, DisplayDebt::being_paid)) {
    const StandardFloatMode mode;
    MatrixQueue queue;
    // Another thread may be saving the skin, so `in_motion` stays as it is.
    if (in_motion) {
      show_blend(*this, owed_fraction, queue);
    } else {
      queue.add(*this, pose, *this);
      matrices_show_pose = true;
    }
    queue.flush();
    display_debt.store(DisplayDebt::paid, std::memory_order_release);
  }
  while (display_debt.load(std::memory_order_acquire) != DisplayDebt::paid) std::this_thread::yield();
}

const Pose& displayed_pose(const Skin& skin) {
  SkinState& state = SkinState::of(skin);
  state.catch_up_display();
  return state.matrices_show_pose || !state.keeps_previous_pose() ? state.pose : state.previous_and_displayed[1];
}

}  // namespace sinew
