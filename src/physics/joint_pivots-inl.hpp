// One joint from each of several trees, brought into the lanes of a vector. Include this after
// <hwy/foreach_target.h>.
#if defined(SINEW_PHYSICS_JOINT_PIVOTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_PHYSICS_JOINT_PIVOTS_INL
#undef SINEW_PHYSICS_JOINT_PIVOTS_INL
#else
#define SINEW_PHYSICS_JOINT_PIVOTS_INL
#endif

#include <algorithm>
#include <cstring>
#include <utility>

#include "physics/body_rows-inl.hpp"
#include "physics/joint_tree_kernel.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

/// The twist, the two swings and the cone.
inline constexpr int held_angle_count = 4, cone_angle = 3;

using VectorLanes = float[lane_count];

HWY_INLINE WideFloat without_negative_zero(WideFloat value) { return value + splat(0); }
HWY_INLINE WideVec3 without_negative_zero(const WideVec3& v) { return v + splat(Vec3{}); }

/// The trees of one vector. Spare lanes repeat the last tree, so that they ask for no work of their own.
class TreeLanes {
 public:
  TreeLanes(const TreeBatch& batch, int first)
      : tree_count_(std::min(lane_count, static_cast<int>(batch.trees.size()) - first)) {
    for (int lane = 0; lane < lane_count; ++lane) trees_[lane] = batch.trees[first + std::min(lane, tree_count_ - 1)];
  }

  int tree_count() const { return tree_count_; }
  const Branch& at(int branch, int lane) const { return trees_[lane][branch]; }

 private:
  int tree_count_;
  const Branch* trees_[lane_count];
};

/// An angle that is locked or limited, in the lanes that have one.
struct HeldAngle {
  int index;
  WideMask is_locked, is_limited;
  WideVec3 direction;
  WideFloat room_below, room_above;
  WideFloat impulse;  ///< On B. It is positive at the lower bound.
};

/// A lane of a Part for each lane of a vector. Its fields are named by those of any one Part, the model.
template <class Part>
class ScatteredLanes {
 public:
  void set(int lane, const Part& part, int lane_in_part) {
    model_ = &part;
    starts_[lane] = reinterpret_cast<const std::byte*>(&part) + lane_in_part * sizeof(float);
  }
  const Part& model() const { return *model_; }

  /// A row at a time, since stores that go to one cache line are the fastest.
  void copy(const FloatLanes& field, VectorLanes& to) const {
    const auto offset = reinterpret_cast<const std::byte*>(&field) - reinterpret_cast<const std::byte*>(model_);
    for (int lane = 0; lane < lane_count; ++lane) std::memcpy(&to[lane], starts_[lane] + offset, sizeof(float));
  }
  template <int count>
  void copy(const FloatLanes (&fields)[count], VectorLanes (&to)[count]) const {
    for (int i = 0; i < count; ++i) copy(fields[i], to[i]);
  }
  HWY_INLINE WideFloat get(const FloatLanes& field) const {
    alignas(64) VectorLanes lanes;
    copy(field, lanes);
    return load(lanes);
  }

 private:
  const Part* model_ = nullptr;
  const std::byte* starts_[lane_count];
};

/// A copy of the joints of one branch, as their kernel has left them in this substep. Solves change the copy.
class alignas(sizeof(WideFloat)) WidePivots {
 public:
  WidePivots(const TreeLanes& trees, int branch) {
    static constexpr GeneralJointBlock free_angles{};
    ScatteredLanes<JointAnchors> anchors;
    ScatteredLanes<GeneralJointBlock> blocks;
    for (int lane = 0; lane < lane_count; ++lane) {
      const auto& [body, parent, pivot] = trees.at(branch, lane);
      const GeneralJointBlock& block = pivot.general != nullptr ? *pivot.general : free_angles;
      anchors.set(lane, *pivot.anchors, pivot.lane);
      blocks.set(lane, block, pivot.lane);
      sign_[lane] = pivot.body_b() == body ? 1 : -1;
      any_features_ |= features_[lane] = block.features[pivot.lane];
    }
    copy_anchors(anchors);
    if (any_features_ != 0) copy_angles(blocks);
  }

  /// 1 where the branch's body is the joint's B, or else -1.
  HWY_INLINE WideFloat sign() const { return load(sign_); }
  HWY_INLINE WideVec3 arm_a() const { return get(arm_a_); }
  HWY_INLINE WideVec3 arm_b() const { return get(arm_b_); }
  HWY_INLINE WideVec3 impulse() const { return get(impulse_); }
  /// From A's anchor to B's.
  HWY_INLINE WideVec3 gap() const { return get(gap_); }

  template <class Visit>
  HWY_INLINE void for_each_held_angle(const Visit& visit) const {
    for (int angle = 0; angle < cone_angle; ++angle) {
      if (!has(lock_of(angle) | limit_of(angle))) continue;
      const WideFloat room = load(room_below_[angle]);
      HeldAngle held{angle, with(lock_of(angle)), with(limit_of(angle)), gradient(angle), room, negate(room), splat(0)};
      if (has(lock_of(angle))) held.impulse = hn::IfThenElseZero(held.is_locked, locking_impulse(angle));
      if (has(limit_of(angle))) {
        held.room_above = select(held.is_limited, load(room_above_[angle]), held.room_above);
        held.impulse = select(held.is_limited, load(stops_[angle]), held.impulse);
      }
      visit(held);
    }
    if (!has(round_swing)) return;
    visit(HeldAngle{cone_angle, hn::FirstN(FloatTag(), 0), with(round_swing),
                    gradient(1) * load(cone_inward_[0]) + gradient(2) * load(cone_inward_[1]), load(cone_room_),
                    splat(far_stop), hn::IfThenElseZero(with(round_swing), load(stops_[cone_angle]))});
  }

  /// Both are on B.
  HWY_INLINE void add_impulse(const WideMotion& change) {
    add(change.linear, impulse_);
    add(change.angular, angular_impulse_);
  }

  /// Sets the whole impulse of a limit. It is ignored in the lanes that have none.
  HWY_INLINE void set_stop(int angle, WideFloat impulse) { store(without_negative_zero(impulse), stops_[angle]); }

  /// Gives the joints the impulses of the copy.
  void put_back(const TreeLanes& trees, int branch) const {
    for (int lane = 0; lane < trees.tree_count(); ++lane) {
      const Pivot& pivot = trees.at(branch, lane).pivot;
      put_back(impulse_, lane, pivot.anchors->impulse, pivot.anchors->total_impulse, pivot.lane);
      if (pivot.general == nullptr) continue;
      GeneralJointBlock& block = *pivot.general;
      put_back(angular_impulse_, lane, block.angular_impulse, block.total_angular_impulse, pivot.lane);
      for (int angle = 0; angle < cone_angle; ++angle) {
        if ((features_[lane] & limit_of(angle)) == 0) continue;
        block.axes[twist_axis + angle].limit_impulse[pivot.lane] = stops_[angle][lane];
      }
      if ((features_[lane] & round_swing) != 0) block.cone_impulse[pivot.lane] = stops_[cone_angle][lane];
    }
  }

 private:
  static void put_back(const VectorLanes (&from)[3], int lane, FloatLanes (&impulse)[3], FloatLanes (&total)[3],
                       int to_lane) {
    for (int i = 0; i < 3; ++i) total[i][to_lane] += from[i][lane] - std::exchange(impulse[i][to_lane], from[i][lane]);
  }

  void copy_anchors(const ScatteredLanes<JointAnchors>& lanes) {
    const JointAnchors& anchors = lanes.model();
    lanes.copy(anchors.arm_a, arm_a_);
    lanes.copy(anchors.arm_b, arm_b_);
    lanes.copy(anchors.gap, gap_);
    lanes.copy(anchors.impulse, impulse_);
  }

  /// Only what for_each_held_angle() reads.
  HWY_INLINE void copy_angles(const ScatteredLanes<GeneralJointBlock>& lanes) {
    const GeneralJointBlock& block = lanes.model();
    for (int angle = 0; angle < cone_angle; ++angle) {
      const JointAxisLanes& axis = block.axes[twist_axis + angle];
      lanes.copy(block.angle_gradients[angle], gradients_[angle]);
      if (!has(lock_of(angle) | limit_of(angle))) continue;
      const WideFloat position = lanes.get(block.angles[angle]);
      store(position - lanes.get(axis.low), room_below_[angle]);
      if (!has(limit_of(angle))) continue;
      store(lanes.get(axis.high) - position, room_above_[angle]);
      lanes.copy(axis.limit_impulse, stops_[angle]);
    }
    lanes.copy(block.angular_impulse, angular_impulse_);
    if (!has(round_swing)) return;
    lanes.copy(block.cone_inward, cone_inward_);
    lanes.copy(block.cone_room, cone_room_);
    lanes.copy(block.cone_impulse, stops_[cone_angle]);
  }

  static constexpr std::int32_t lock_of(int angle) { return locked_axis << (twist_axis + angle); }
  static constexpr std::int32_t limit_of(int angle) { return limited_axis << (twist_axis + angle); }
  bool has(std::int32_t features) const { return (any_features_ & features) != 0; }

  static HWY_INLINE WideVec3 get(const VectorLanes (&field)[3]) {
    return {load(field[0]), load(field[1]), load(field[2])};
  }
  static HWY_INLINE void add(const WideVec3& change, VectorLanes (&field)[3]) {
    const WideVec3 sum = get(field) + without_negative_zero(change);
    store(sum.x, field[0]);
    store(sum.y, field[1]);
    store(sum.z, field[2]);
  }
  HWY_INLINE WideMask with(std::int32_t feature) const {
    return hn::RebindMask(FloatTag(), hn::TestBit(hn::Load(IntTag(), features_), hn::Set(IntTag(), feature)));
  }
  HWY_INLINE WideVec3 gradient(int angle) const { return get(gradients_[angle % 3]); }

  /// The gradients are not at right angles, so an angle's part of the impulse lies along the dual basis.
  HWY_INLINE WideFloat locking_impulse(int angle) const {
    const WideVec3 dual = cross(gradient(angle + 1), gradient(angle + 2));
    const WideFloat volume = dot(dual, gradient(angle));
    return hn::IfThenElseZero(abs(volume) > splat(1e-6F), dot(dual, get(angular_impulse_)) / volume);
  }

  std::int32_t features_[lane_count];
  VectorLanes sign_, arm_a_[3], arm_b_[3], gap_[3], impulse_[3];
  VectorLanes gradients_[3][3], room_below_[3], room_above_[3], angular_impulse_[3] = {};
  VectorLanes stops_[held_angle_count], cone_inward_[2], cone_room_;
  std::int32_t any_features_ = 0;
};

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
