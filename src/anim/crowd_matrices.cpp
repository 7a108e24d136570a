// Skin matrices for characters that share a binding, with one character in each lane. Unlike the walk of a single
// character in matrices.cpp, whose bits it matches, this has no shuffles in its products and never waits for a parent.
#include <algorithm>
#include <cstddef>

#include "anim/pose_kernels.hpp"
#include "anim/prefetch.hpp"
#include "anim/walk_plan.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd_matrices.cpp"
#include <hwy/foreach_target.h>

#include "anim/matrix_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

struct Lanes {
  const PoseBlock* poses[lane_count];
  Mat3x4* matrices[lane_count];
  const void* upcoming_poses[lane_count];
  const void* upcoming_matrices[lane_count];
  const PoseBlock* rest;
  GroupSet moved = 0;  // In any of them.
};

// One row of the product of two matrices, from that row of the first.
HWY_INLINE WideRow multiply_row(const WideRow& a, const WideMatrix& b) {
  WideRow product;
  HWY_UNROLL(4)
  for (int column = 0; column < 4; ++column) {
    const auto term = [&](int row) HWY_ATTR { return b.rows[row].parts[column] * a.parts[row]; };
    product.parts[column] = (term(0) + term(1)) + (column == 3 ? term(2) + a.parts[3] : term(2));
  }
  return product;
}

// Not inline, or the compiler keeps every lane's address at hand, in vector registers.
template <auto Property, std::size_t RowCount>
HWY_NOINLINE void read_moved(const Lanes& lanes, unsigned first_joint, WideRow (&rows)[RowCount]) {
  const std::size_t block = first_joint / block_width, column = first_joint % block_width;
  load_across(rows, block_width, [&](int lane) { return &(lanes.poses[lane][block].*Property)[0][column]; });
}

// Four neighbouring joints of every lane's pose. What is at rest in them all is broadcast instead of read.
class FourJoints {
 public:
  HWY_INLINE FourJoints(const Lanes& lanes, unsigned first_joint)
      : rest_(lanes.rest[first_joint / block_width]), first_column_(first_joint % block_width) {
    const auto moves = [&](ChannelProperty property) {
      return (lanes.moved & group_bit(first_joint / block_width, property)) != 0;
    };
    turns_ = moves(ChannelProperty::rotation);
    shifts_ = moves(ChannelProperty::translation);
    grows_ = moves(ChannelProperty::scale);
    if (turns_) read_moved<&PoseBlock::rotation>(lanes, first_joint, rotation_);
    if (shifts_) read_moved<&PoseBlock::translation>(lanes, first_joint, translation_);
    if (grows_) read_moved<&PoseBlock::scale>(lanes, first_joint, scale_);
  }

  HWY_INLINE WideMatrix local_matrix(int joint) const {
    const int column = first_column_ + joint;
    const auto vector = [&](bool moves, const WideRow* rows, const auto& rest) HWY_ATTR {
      return moves ? WideVec3{rows[0].parts[joint], rows[1].parts[joint], rows[2].parts[joint]}
                   : WideVec3{splat(rest[0][column]), splat(rest[1][column]), splat(rest[2][column])};
    };
    const WideVec3 axis = vector(turns_, rotation_, rest_.rotation);
    const WideFloat w = turns_ ? rotation_[3].parts[joint] : splat(rest_.rotation[3][column]);
    return to_matrix(vector(shifts_, translation_, rest_.translation), {axis.x, axis.y, axis.z, w},
                     vector(grows_, scale_, rest_.scale));
  }

 private:
  WideRow rotation_[4], translation_[3], scale_[3];
  const PoseBlock& rest_;
  int first_column_;
  bool turns_, shifts_, grows_;
};

HWY_INLINE void write_slot(const WideMatrix& model, const Mat3x4& inverse_bind, const Lanes& lanes, std::size_t slot) {
  const WideMatrix unbind = splat_matrix(inverse_bind);
  const WideMatrix product{multiply_row(model.rows[0], unbind), multiply_row(model.rows[1], unbind),
                           multiply_row(model.rows[2], unbind)};
  // Stores leave in order, so one that misses the first-level cache holds up all the others.
  for (const Mat3x4* matrices : lanes.matrices) prefetch_line(matrices + slot, 3 * sizeof(Mat3x4));
  store_across(product, [&](int lane) { return floats(lanes.matrices[lane][slot]); });
}

// A crowd does not fit in the cache, and fetched all at once its lines would stall the arithmetic instead of hiding
// behind it. So at each joint, a quarter of the lanes fetch four matrices of the next crowd, and one
// property of its poses.
HWY_INLINE void fetch_ahead(const Lanes& lanes, std::size_t joint) {
  constexpr std::size_t size = 4 * sizeof(Mat3x4);
  const std::size_t block = joint / block_width, quarter = joint / 4 % 4;
  constexpr std::size_t offsets[3] = {0, offsetof(PoseBlock, translation), offsetof(PoseBlock, scale)};
  const bool wants_pose = quarter < 3 && (lanes.moved & group_bit(block, static_cast<ChannelProperty>(quarter))) != 0;
  for (std::size_t lane = joint % 4 * (lane_count / 4), end = lane + lane_count / 4; lane < end; ++lane) {
    prefetch_far(lanes.upcoming_matrices[lane], size, joint / 4 * size);
    if (!wants_pose) continue;
    const std::size_t offset = block * sizeof(PoseBlock) + offsets[quarter];
    prefetch_far(lanes.upcoming_poses[lane], sizeof PoseBlock::scale, offset);
    if (quarter == 0) prefetch_far(lanes.upcoming_poses[lane], 1, offset + sizeof PoseBlock::scale);  // A fourth row.
  }
}

HWY_NOINLINE HWY_FLATTEN void walk(const WalkPlan& plan, const Mat3x4* inverse_binds, const Lanes& lanes) {
  WideMatrix places[WalkPlan::place_count];
  places[WalkPlan::identity_place] = splat_matrix({});
  const WalkPlan::Slot* slot = plan.slots.data();
  const int joint_count = static_cast<int>(plan.steps.size());

  for (int first = 0; first < joint_count; first += 4) {
    const FourJoints joints(lanes, first);
    HWY_UNROLL(1)
    for (int joint = first; joint < std::min(first + 4, joint_count); ++joint) {
      const WalkPlan::Step step = plan.steps[joint];
      const WideMatrix local = joints.local_matrix(joint - first);
      WideMatrix& model = places[step.place];
      HWY_UNROLL(3)
      for (int row = 0; row < 3; ++row) model.rows[row] = multiply_row(places[step.parent_place].rows[row], local);

      for (const WalkPlan::Slot* end = slot + step.slot_count; slot != end; ++slot) {
        write_slot(places[slot->place], inverse_binds[slot->index], lanes, slot->index);
      }
      fetch_ahead(lanes, joint);
    }
  }
  for (int joint = joint_count; joint % 4 != 0; ++joint) fetch_ahead(lanes, joint);
}

}  // namespace

std::size_t build_crowd(const SkinBinding& binding, std::span<const CrowdMember> crowd) {
  const WalkPlan* plan = WalkPlan::of(binding);
  std::size_t done = 0;
  while (plan != nullptr && crowd.size() - done > lane_count / 2) {
    Lanes lanes{.rest = binding.skeleton()->rest_pose().blocks().data()};
    for (int lane = 0; lane < lane_count; ++lane) {
      const CrowdMember& member = crowd[std::min(done + lane, crowd.size() - 1)];  // Spare lanes repeat the last.
      lanes.poses[lane] = member.pose;
      lanes.matrices[lane] = member.matrices;
      lanes.upcoming_poses[lane] = member.upcoming_pose;
      lanes.upcoming_matrices[lane] = member.upcoming_matrices;
      lanes.moved |= member.moved;
    }
    walk(*plan, binding.inverse_binds().data(), lanes);
    done = std::min(done + lane_count, crowd.size());
  }
  return done;
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(build_crowd);

std::size_t kernel::crowd_to_skin_matrices(const SkinBinding& binding, std::span<const CrowdMember> crowd) {
  return HWY_DYNAMIC_DISPATCH(build_crowd)(binding, crowd);
}

}  // namespace sinew
#endif
