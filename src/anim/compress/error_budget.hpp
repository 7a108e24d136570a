#pragma once

#include <span>
#include <vector>

#include "anim/compress/curve.hpp"

namespace sinew {

/// What a CompressionDef means for one clip on one skeleton, in model units.
class ErrorBudget {
 public:
  ErrorBudget(const ClipDef& def, std::span<const Curve> curves);

  /// The largest displacement allowed.
  float bound() const { return bound_; }
  /// A displacement as metres on a rig of the standard size.
  float standardize(float displacement) const;

  /// For each joint, how far along each of its own axes lie the points that the reported error is measured at.
  std::span<const Vec3> probes() const { return probes_; }
  /// The same for the points that are held to the bound, which lie further out on a joint that carries much.
  std::span<const Vec3> wide_probes() const { return wide_probes_; }

  /// At most how far any of those points moves for each unit of error in `curve`.
  float lever(const Curve& curve) const;

  /// The error that `curve` may have near `value` whatever the displacement. Morph weights are held by this alone, and
  /// a scale is held relative to its size, so that what is scaled away stays away.
  float local_limit(const Curve& curve, Vec4 value) const;

 private:
  struct Leverage {
    float parent_scale = 1;
    float scale = 1;
    float longest_offset = 0;
    float reach = 0;  // In the joint's own space, of its probes and all below it.
  };

  void measure_extremes(const Skeleton& skeleton, std::span<const Curve> curves);
  void place_probes(const CompressionDef& def, std::span<const Mat3x4> rest);

  float rig_size_ = 0;
  float bound_ = 0;
  std::vector<Leverage> joints_;
  std::vector<Vec3> probes_;
  std::vector<Vec3> wide_probes_;
};

}  // namespace sinew
