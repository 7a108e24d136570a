// Skin matrices for characters that share a binding, with one character in each lane. Unlike the walk of a single
// character in matrices.cpp, whose bits it matches, this has no shuffles in its products and never waits for a parent.
#include <algorithm>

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

using Lanes = CrowdMember[lane_count];

// One row of the product of two matrices, from that row of the first.
HWY_INLINE WideRow multiply_row(const WideRow& a, const WideMatrix& b) {
  WideRow product;
  for (int column = 0; column < 4; ++column) {
    const auto term = [&](int row) HWY_ATTR { return b.rows[row].parts[column] * a.parts[row]; };
    product.parts[column] = (term(0) + term(1)) + (column == 3 ? term(2) + a.parts[3] : term(2));
  }
  return product;
}

HWY_INLINE WideMatrix splat_matrix(const Mat3x4& matrix) {
  WideMatrix wide;
  for (int at = 0; at < 12; ++at) wide.rows[at / 4].parts[at % 4] = splat(floats(matrix)[at]);
  return wide;
}

// Four neighbouring joints of every lane's pose.
class FourJoints {
 public:
  HWY_INLINE FourJoints(const Lanes& lanes, unsigned first_joint) {
    const auto read = [&](auto property, auto& rows) HWY_ATTR {
      for (std::size_t row = 0; row < std::size(rows); ++row) {
        rows[row] = load_across([&](int lane) {
          return &(lanes[lane].pose[first_joint / block_width].*property)[row][first_joint % block_width];
        });
      }
    };
    read(&PoseBlock::rotation, rotation_);
    read(&PoseBlock::translation, translation_);
    read(&PoseBlock::scale, scale_);
  }

  HWY_INLINE WideMatrix local_matrix(int joint) const {
    const auto vector = [joint](const WideRow* rows) HWY_ATTR {
      return WideVec3{rows[0].parts[joint], rows[1].parts[joint], rows[2].parts[joint]};
    };
    const WideVec3 axis = vector(rotation_);
    return to_matrix(vector(translation_), {axis.x, axis.y, axis.z, rotation_[3].parts[joint]}, vector(scale_));
  }

 private:
  WideRow rotation_[4], translation_[3], scale_[3];
};

HWY_INLINE void write_slot(const WideMatrix& model, const Mat3x4& inverse_bind, const Lanes& lanes, std::size_t slot) {
  const WideMatrix unbind = splat_matrix(inverse_bind);
  Mat3x4* matrices[lane_count];  // A copy, which the stores cannot be suspected of changing.
  for (int lane = 0; lane < lane_count; ++lane) matrices[lane] = lanes[lane].matrices;
  for (int row = 0; row < 3; ++row) {
    store_across(multiply_row(model.rows[row], unbind),
                 [&](int lane) { return floats(matrices[lane][slot]) + row * 4; });
  }
}

// A crowd does not fit in the cache. At each joint, a quarter of the lanes fetch four joints' worth of what is next.
HWY_INLINE void fetch_ahead(const Lanes& lanes, std::size_t joint) {
  constexpr std::size_t size = 4 * sizeof(Mat3x4);
  for (const CrowdMember& member : std::span(lanes).subspan(joint % 4 * (lane_count / 4), lane_count / 4)) {
    prefetch_all(member.matrices, size, (joint / 4 + 1) * size);
    prefetch_all(member.upcoming, size, joint / 4 * size);
  }
}

HWY_FLATTEN void walk(const WalkPlan& plan, const Mat3x4* inverse_binds, const Lanes& lanes) {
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
}

}  // namespace

std::size_t build_crowd(const SkinBinding& binding, std::span<const CrowdMember> crowd) {
  const WalkPlan* plan = WalkPlan::of(binding);
  std::size_t done = 0;
  while (plan != nullptr && crowd.size() - done > lane_count / 2) {
    Lanes lanes;  // Those left over repeat the last member.
    for (int lane = 0; lane < lane_count; ++lane) lanes[lane] = crowd[std::min(done + lane, crowd.size() - 1)];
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
