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

// Four neighbouring joints of every lane's pose.
class FourJoints {
 public:
  HWY_INLINE FourJoints(const Lanes& lanes, unsigned first_joint) {
    read<&PoseBlock::rotation>(lanes, first_joint, ChannelProperty::rotation, rotation_);
    read<&PoseBlock::translation>(lanes, first_joint, ChannelProperty::translation, translation_);
    read<&PoseBlock::scale>(lanes, first_joint, ChannelProperty::scale, scale_);
  }

  HWY_INLINE WideMatrix local_matrix(int joint) const {
    const auto vector = [joint](const WideRow* rows) HWY_ATTR {
      return WideVec3{rows[0].parts[joint], rows[1].parts[joint], rows[2].parts[joint]};
    };
    const WideVec3 axis = vector(rotation_);
    return to_matrix(vector(translation_), {axis.x, axis.y, axis.z, rotation_[3].parts[joint]}, vector(scale_));
  }

 private:
  template <auto Property, std::size_t RowCount>
  static HWY_INLINE void read(const Lanes& lanes, unsigned first_joint, ChannelProperty property,
                              WideRow (&rows)[RowCount]) {
    const std::size_t block = first_joint / block_width, column = first_joint % block_width;
    if ((lanes.moved & group_bit(block, property)) != 0) return read_moved<Property>(lanes, first_joint, rows);
    for (std::size_t row = 0; row < RowCount; ++row) {
      for (int part = 0; part < 4; ++part)
        rows[row].parts[part] = splat((lanes.rest[block].*Property)[row][column + part]);
    }
  }

  WideRow rotation_[4], translation_[3], scale_[3];
};

HWY_INLINE void write_slot(const WideMatrix& model, const Mat3x4& inverse_bind, const Lanes& lanes, std::size_t slot) {
  const WideMatrix unbind = splat_matrix(inverse_bind);
  const WideMatrix product{multiply_row(model.rows[0], unbind), multiply_row(model.rows[1], unbind),
                           multiply_row(model.rows[2], unbind)};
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
    if (wants_pose) {
      prefetch_far(lanes.upcoming_poses[lane], sizeof PoseBlock::rotation,
                   block * sizeof(PoseBlock) + offsets[quarter]);
    }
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
