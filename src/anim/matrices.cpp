// From a pose to model-space and skin matrices. Local matrices are built sixteen joints at a time; the walk down the
// hierarchy then takes one joint at a time, with a whole matrix across the lanes.
#include <algorithm>
#include <array>

#include "anim/pose_kernels.hpp"
#include "anim/prefetch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "matrices.cpp"
#include <hwy/foreach_target.h>

#include "anim/matrix_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

constexpr PaddedMatrix identity{{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}};

// The local matrices of one pose block.
class LocalMatrices {
 public:
  HWY_INLINE explicit LocalMatrices(const PoseBlock& block) {
    for (int lane = 0; lane < block_width; lane += lane_count) {
      const WideMatrix local =
          to_matrix(load(block.translation, lane), load(block.rotation, lane), load(block.scale, lane));
      for (int row = 0; row < 3; ++row) store_row(local.rows[row], row, lane);
    }
  }

  HWY_INLINE MatrixRows under(const MatrixRows& parent, int lane) const {
    return multiply(parent, values_ + offsets[lane], row_stride);
  }

 private:
  static constexpr int row_stride = block_width * 4;
  static constexpr std::array<std::uint8_t, block_width> offsets = [] {
    std::array<std::uint8_t, block_width> table{};
    for (int lane = 0; lane < block_width; ++lane) table[lane] = static_cast<std::uint8_t>(transposed_offset(lane));
    return table;
  }();

  HWY_INLINE void store_row(const WideRow& components, int row, int lane) {
    const WideRow rows = transpose_rows(components);
    for (int part = 0; part < 4; ++part)
      store(rows.parts[part], values_ + row * row_stride + lane * 4 + part * lane_count);
  }

  alignas(64) float values_[3 * row_stride];
};

// Fetches memory that is about to be written, a little for each joint. A crowd does not fit in the cache, and fetched
// all at once its lines would stall the arithmetic instead of hiding behind it.
class Prefetcher {
 public:
  Prefetcher(const void* start, std::size_t stride) : start_(start), stride_(stride) {}

  HWY_INLINE void step() {
    prefetch_line(start_, offset_);
    offset_ += stride_;
  }

 private:
  const void* start_;
  std::size_t stride_;
  std::size_t offset_ = 0;
};

template <class Matrix, class LoadParent>
HWY_INLINE void walk_hierarchy(const Skeleton& skeleton, const Pose& pose, Matrix* model, LoadParent load_parent,
                               Prefetcher ahead) {
  const std::int16_t* parents = skeleton.parents().data();
  int remaining = skeleton.joint_count();
  for (const PoseBlock& block : pose.blocks()) {
    const LocalMatrices local(block);
    const int count = std::min(remaining, block_width);
    HWY_UNROLL(1)  // Unrolled, the compiler keeps `local` in registers and trades free loads for shuffles.
    for (int lane = 0; lane < count; ++lane) {
      store_rows(local.under(load_parent(parents[lane]), lane), model[lane]);
      ahead.step();
    }
    parents += block_width;
    model += block_width;
    remaining -= block_width;
  }
}

template <class Matrix>
HWY_INLINE void apply_inverse_binds(const SkinBinding& binding, const Matrix* model, Mat3x4* matrices,
                                    Prefetcher& ahead) {
  const Mat3x4* inverse_bind = binding.inverse_binds().data();
  for (const std::uint16_t joint : binding.joints()) {
    store_rows(multiply(load_rows(model[joint]), floats(*inverse_bind++), 4), *matrices++);
    ahead.step();
  }
}

}  // namespace

void build_model(const Skeleton& skeleton, const Pose& pose, Mat3x4* model) {
  const auto load_parent = [model](int parent)
                               HWY_ATTR { return parent < 0 ? load_rows(identity) : load_rows(model[parent]); };
  walk_hierarchy(skeleton, pose, model, load_parent, {model, 0});
}

void build_skin(const SkinBinding& binding, const Mat3x4* model, Mat3x4* matrices) {
  Prefetcher nothing(matrices, 0);
  apply_inverse_binds(binding, model, matrices, nothing);
}

void build_model_and_skin(const SkinMatrixJob& job) {
  PaddedMatrix* model = job.scratch + 1;
  store_rows(load_rows(identity), model[-1]);  // The parent of the roots.
  const auto load_parent = [model](int parent) HWY_ATTR { return load_rows(model[parent]); };
  Mat3x4* matrices = job.matrices;
  walk_hierarchy(job.skeleton, job.pose, model, load_parent, {matrices, sizeof(Mat3x4)});

  Prefetcher upcoming(job.upcoming.blocks().data(), sizeof(Mat3x4));
  for (const std::shared_ptr<const SkinBinding>& binding : job.bindings) {
    apply_inverse_binds(*binding, model, matrices, upcoming);
    matrices += binding->slot_count();
  }
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(build_model);
HWY_EXPORT(build_skin);
HWY_EXPORT(build_model_and_skin);

void kernel::local_to_model(const Skeleton& skeleton, const Pose& pose, Mat3x4* model) {
  HWY_DYNAMIC_DISPATCH(build_model)(skeleton, pose, model);
}

void kernel::skin_matrices(const SkinBinding& binding, const Mat3x4* model, Mat3x4* matrices) {
  HWY_DYNAMIC_DISPATCH(build_skin)(binding, model, matrices);
}

void kernel::pose_to_skin_matrices(const SkinMatrixJob& job) { HWY_DYNAMIC_DISPATCH(build_model_and_skin)(job); }

}  // namespace sinew
#endif
