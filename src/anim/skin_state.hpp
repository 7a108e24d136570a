#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "anim/layer.hpp"
#include "anim/pose_kernels.hpp"
#include "anim/update_pace.hpp"
#include "sinew/anim/skin.hpp"

namespace sinew {

enum class DisplayDebt : std::uint8_t { paid, owed, being_paid };

struct SkinState {
  /// A skeleton with fewer joints has its model matrices built on the stack, which stays in the cache.
  static constexpr int stack_matrices = 256;

  SkinState(const SkinDef& def, Allocator* allocator);
  static SkinState& of(const Skin& skin) { return *skin.state_; }
  static bool exists(const Skin* skin) { return skin != nullptr && skin->state_ != nullptr; }

  bool keeps_previous_pose() const { return previous_and_displayed.size() == 2; }
  /// Callers hold a StandardFloatMode. `upcoming` is as in SkinMatrixJob.
  void build_matrices(const Pose& source, const Pose& upcoming);
  /// Notes that the matrices show `pose`, with nothing to interpolate from.
  void mark_pose_shown();

  /// Builds the matrices if a restore has left that for later. Safe on many threads.
  void catch_up_display() {
    if (display_debt.load(std::memory_order_acquire) != DisplayDebt::paid) pay_display_debt();
  }
  void pay_display_debt();

  static bool is_attached(const Controller& controller) { return controller.driven_skeleton_ != nullptr; }
  /// All has been checked.
  void attach(std::shared_ptr<Controller> controller, const LayerDef& layer);
  static void release(Controller& controller);
  /// Begins every update, even an idle one. One of no length only hides the events, since their reader may be calling.
  void reset_output(float dt) {
    if (dt > 0) output.events_.clear();
    earlier_events = static_cast<std::uint32_t>(output.events_.size());
    output.root_motion_ = {};
  }
  void restart_output(const RootMotion& root_motion) {
    reset_output(1);
    output.root_motion_ = root_motion;
  }
  void update_additive(Layer& layer, float dt);
  void drop_departed_layers();

  std::shared_ptr<const Skeleton> skeleton;
  std::pmr::vector<Layer> layers;
  Pose pose;
  std::pmr::vector<std::shared_ptr<const SkinBinding>> bindings;
  std::pmr::vector<Mat3x4> matrices;
  std::pmr::vector<PaddedMatrix> large_scratch;
  std::pmr::vector<Pose> previous_and_displayed;
  /// Where `pose` and the previous pose may differ from the rest pose, unless `layers_changed`. So whatever writes to
  /// them and is no controller sets that.
  GroupSet moved = 0;
  GroupSet moved_before = all_groups;
  bool layers_changed = false;
  bool was_posed = false;
  bool in_motion = false;  // The latest update ran the controllers, so the previous pose may differ.
  bool matrices_show_pose = true;
  bool is_half_posed = false;  // Only the layers below its divider have run.
  UpdatePace pace;
  std::uint32_t earlier_events = 0;
  ControllerOutput output;
  std::atomic<DisplayDebt> display_debt = DisplayDebt::paid;
  float owed_fraction = 0;
  std::pmr::vector<int> first_matrices;  // For each binding, and one more.
};

}  // namespace sinew
