// One joint from each of several trees, brought into the lanes of a vector. Include this after
// <hwy/foreach_target.h>.
#if defined(SINEW_PHYSICS_JOINT_PIVOTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_PHYSICS_JOINT_PIVOTS_INL
#undef SINEW_PHYSICS_JOINT_PIVOTS_INL
#else
#define SINEW_PHYSICS_JOINT_PIVOTS_INL
#endif

#include <algorithm>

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
      : trees_(batch.trees.subspan(first, std::min<std::size_t>(lane_count, batch.trees.size() - first))) {}

  int tree_count() const { return static_cast<int>(trees_.size()); }
  const Branch& at(int branch, int lane) const { return trees_[std::min(lane, tree_count() - 1)][branch]; }

 private:
  std::span<const Branch* const> trees_;
};

/// An angle that is locked or limited, in the lanes that have one.
struct HeldAngle {
  int index;
  WideMask is_locked, is_limited;
  WideVec3 direction;
  WideFloat room_below, room_above;
  WideFloat impulse;  ///< On B. It is positive at the lower bound.
};

/// A copy of the joints of one branch, as their kernel has left them in this substep.
class alignas(64) WidePivots {
 public:
  WidePivots(const TreeLanes& trees, int branch) {
    for (int lane = 0; lane < lane_count; ++lane) {
      const Branch& own = trees.at(branch, lane);
      copy_anchors(own.pivot, lane);
      sign_[lane] = bodies_b_[lane] == own.body ? 1 : -1;
      features_[lane] = own.pivot.general != nullptr ? own.pivot.general->features[own.pivot.lane] : 0;
      any_features_ |= features_[lane];
    }
    if (any_features_ == 0) return;
    static constexpr GeneralJointBlock free_angles{};
    for (int lane = 0; lane < lane_count; ++lane) {
      const Pivot& pivot = trees.at(branch, lane).pivot;
      copy_angles(pivot.general != nullptr ? *pivot.general : free_angles, pivot.lane, lane);
    }
  }

  const std::int32_t* bodies_a() const { return bodies_a_; }
  const std::int32_t* bodies_b() const { return bodies_b_; }
  /// 1 where the branch's body is the joint's B, or else -1.
  HWY_INLINE WideFloat sign() const { return load(sign_); }
  HWY_INLINE WideVec3 arm_a() const { return get(arm_a_); }
  HWY_INLINE WideVec3 arm_b() const { return get(arm_b_); }
  HWY_INLINE WideVec3 impulse() const { return get(impulse_); }

  /// From A's anchor to B's.
  HWY_INLINE WideVec3 gap(const SolverRow* solver) const {
    const WideVec3 moved = (arm_b() - get(start_arm_b_)) - (arm_a() - get(start_arm_a_));
    return (get(start_gap_) + moved) +
           (xyz(gather(solver, bodies_b_, &SolverRow::shift)) - xyz(gather(solver, bodies_a_, &SolverRow::shift)));
  }

  template <class Visit>
  HWY_INLINE void for_each_held_angle(const Visit& visit) const {
    for (int angle = 0; angle < cone_angle; ++angle) {
      const std::int32_t lock = locked_axis << (twist_axis + angle), limit = limited_axis << (twist_axis + angle);
      if ((any_features_ & (lock | limit)) == 0) continue;
      const WideMask is_locked = with(lock);
      const WideFloat position = load(angles_[angle]), room = position - load(low_[angle]);
      const WideFloat stop = hn::IfThenElseZero(with(limit), load(stops_[angle]));
      visit(HeldAngle{angle, is_locked, with(limit), gradient(angle), room,
                      select(is_locked, negate(room), load(high_[angle]) - position),
                      (any_features_ & lock) != 0 ? select(is_locked, locking_impulse(angle), stop) : stop});
    }
    if ((any_features_ & round_swing) == 0) return;
    visit(HeldAngle{cone_angle, hn::FirstN(FloatTag(), 0), with(round_swing),
                    gradient(1) * load(cone_inward_[0]) + gradient(2) * load(cone_inward_[1]), load(cone_room_),
                    splat(far_stop), hn::IfThenElseZero(with(round_swing), load(stops_[cone_angle]))});
  }

 private:
  template <int count>
  static void copy(const FloatLanes (&from)[count], int from_lane, VectorLanes (&to)[count], int lane) {
    for (int i = 0; i < count; ++i) to[i][lane] = from[i][from_lane];
  }

  void copy_anchors(const Pivot& pivot, int lane) {
    const JointAnchors& anchors = *pivot.anchors;
    const int from = pivot.lane;
    bodies_a_[lane] = pivot.body_a();
    bodies_b_[lane] = pivot.body_b();
    copy(anchors.arm_a, from, arm_a_, lane);
    copy(anchors.arm_b, from, arm_b_, lane);
    copy(anchors.start_arm_a, from, start_arm_a_, lane);
    copy(anchors.start_arm_b, from, start_arm_b_, lane);
    copy(anchors.start_gap, from, start_gap_, lane);
    copy(anchors.impulse, from, impulse_, lane);
  }

  void copy_angles(const GeneralJointBlock& block, int from, int lane) {
    copy(block.angles, from, angles_, lane);
    copy(block.angular_impulse, from, angular_impulse_, lane);
    copy(block.cone_inward, from, cone_inward_, lane);
    for (int angle = 0; angle < cone_angle; ++angle) {
      const JointAxisLanes& axis = block.axes[twist_axis + angle];
      copy(block.angle_gradients[angle], from, gradients_[angle], lane);
      low_[angle][lane] = axis.low[from];
      high_[angle][lane] = axis.high[from];
      stops_[angle][lane] = axis.limit_impulse[from];
    }
    stops_[cone_angle][lane] = block.cone_impulse[from];
    cone_room_[lane] = block.cone_room[from];
  }

  static HWY_INLINE WideVec3 get(const VectorLanes (&field)[3]) {
    return {load(field[0]), load(field[1]), load(field[2])};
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

  std::int32_t bodies_a_[lane_count], bodies_b_[lane_count], features_[lane_count];
  VectorLanes sign_, arm_a_[3], arm_b_[3], start_arm_a_[3], start_arm_b_[3], start_gap_[3], impulse_[3];
  VectorLanes angles_[3], gradients_[3][3], low_[3], high_[3], angular_impulse_[3];
  VectorLanes stops_[held_angle_count], cone_inward_[2], cone_room_;
  std::int32_t any_features_ = 0;
};

/// What a solve adds to the impulses that the joints of one branch keep.
class alignas(64) PivotChanges {
 public:
  /// Both are on B.
  HWY_INLINE PivotChanges(const WideVec3& linear, const WideVec3& angular) {
    put(linear, linear_);
    put(angular, angular_);
  }

  /// Sets the whole impulse of a limit, in the lanes that have it.
  HWY_INLINE void set_stop(int angle, WideMask is_limited, WideFloat impulse) {
    store(without_negative_zero(impulse), stops_[angle]);
    limited_lanes_[angle] = bits_of(is_limited);
  }

  void write(const TreeLanes& trees, int branch) const {
    for (int lane = 0; lane < trees.tree_count(); ++lane) {
      const Pivot& pivot = trees.at(branch, lane).pivot;
      add(linear_, lane, pivot.anchors->impulse, pivot.lane);
      add(linear_, lane, pivot.anchors->total_impulse, pivot.lane);
      if (pivot.general == nullptr) continue;
      GeneralJointBlock& block = *pivot.general;
      add(angular_, lane, block.angular_impulse, pivot.lane);
      add(angular_, lane, block.total_angular_impulse, pivot.lane);
      for (int angle = 0; angle < held_angle_count; ++angle) {
        if ((limited_lanes_[angle] >> lane & 1) == 0) continue;
        (angle == cone_angle ? block.cone_impulse : block.axes[twist_axis + angle].limit_impulse)[pivot.lane] =
            stops_[angle][lane];
      }
    }
  }

 private:
  static HWY_INLINE void put(const WideVec3& v, VectorLanes (&field)[3]) {
    store(without_negative_zero(v.x), field[0]);
    store(without_negative_zero(v.y), field[1]);
    store(without_negative_zero(v.z), field[2]);
  }
  static void add(const VectorLanes (&from)[3], int lane, FloatLanes (&to)[3], int to_lane) {
    for (int i = 0; i < 3; ++i) to[i][to_lane] += from[i][lane];
  }

  VectorLanes linear_[3], angular_[3], stops_[held_angle_count];
  std::uint32_t limited_lanes_[held_angle_count] = {};
};

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
