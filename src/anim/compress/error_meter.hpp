#pragma once

#include <span>
#include <vector>

#include "anim/compress/clip_plan.hpp"

namespace sinew {

/// The times of a plan's frames, where rounding errors peak.
std::vector<float> frame_times(const ClipPlan& plan);

/// Those times, and others between them at 120 Hz: at least one to an interval and at most fifteen.
std::vector<float> frame_times_and_between(const ClipPlan& plan);

/// Compares a packed clip, decoded by the kernels that a game runs, with the exact curves at a fixed set of times.
class ErrorMeter {
 public:
  ErrorMeter(const Skeleton& skeleton, std::span<const Curve> curves, std::vector<float> times);

  /// How many joint poses one measurement takes.
  std::size_t cost() const { return times_.size() * decoded_.size(); }

  /// For each joint, the largest displacement of its origin and its probes, which lie to both sides of it.
  std::vector<float> measure(const ClipData& clip, std::span<const Vec3> probes);

 private:
  void pose_exactly(float time, Mat3x4* model);

  const Skeleton* skeleton_;
  std::span<const Curve> curves_;
  std::vector<float> times_;
  Pose pose_;
  std::vector<Mat3x4> decoded_;
  std::vector<Mat3x4> exact_;  // For every time, or if that is too much to keep, for one.
  bool keeps_exact_poses_;
};

}  // namespace sinew
