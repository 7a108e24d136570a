#include "anim/compress/error_meter.hpp"

#include <algorithm>

#include "anim/pose_kernels.hpp"

namespace sinew {
namespace {

constexpr std::size_t most_kept_matrices = (std::size_t{128} << 20) / sizeof(Mat3x4);

float squared_displacement(const Mat3x4& decoded, const Mat3x4& exact, Vec3 probes) {
  const Vec4 x = decoded.rows[0] - exact.rows[0], y = decoded.rows[1] - exact.rows[1],
             z = decoded.rows[2] - exact.rows[2];
  const Vec3 origin{x.w, y.w, z.w};
  // |origin + offset|^2 on the worse side, for each of the three axes at once.
  const Vec3 dx = xyz(x) * probes, dy = xyz(y) * probes, dz = xyz(z) * probes;
  const Vec3 along = dx * origin.x + dy * origin.y + dz * origin.z;
  return length_squared(origin) + max_component(dx * dx + dy * dy + dz * dz + abs(along) * 2);
}

}  // namespace

std::vector<float> frame_times(const ClipPlan& plan) {
  std::vector<float> times{0};
  std::size_t longest_reel = 1;
  for (const ReelPlan& reel : plan.reels) {
    times.insert(times.end(), reel.times.begin(), reel.times.end());
    longest_reel = std::max(longest_reel, reel.times.size());
  }
  std::sort(times.begin(), times.end());
  times.erase(std::unique(times.begin(), times.end()), times.end());

  // Hundreds of reels that share no times would cost their number squared. By then an even choice among the times is
  // several times as dense as any one reel.
  const std::size_t stride = (times.size() - 1) / (16 * longest_reel) + 1;
  std::vector<float> chosen;
  for (std::size_t index = 0; index + 1 < times.size(); index += stride) chosen.push_back(times[index]);
  chosen.push_back(times.back());
  return chosen;
}

std::vector<float> frame_times_and_between(const ClipPlan& plan) {
  const std::vector<float> frames = frame_times(plan);
  std::vector<float> times{frames.front()};
  for (std::size_t frame = 1; frame < frames.size(); ++frame) {
    const float begin = frames[frame - 1], end = frames[frame];
    const int parts = static_cast<int>(clamp((end - begin) * 120 + 0.9F, 2, 16));
    for (int part = 1; part < parts; ++part) {
      times.push_back(lerp(begin, end, static_cast<float>(part) / static_cast<float>(parts)));
    }
    times.push_back(end);
  }
  // The near side of each jump.
  for (const ReelPlan& reel : plan.reels) {
    for (std::size_t frame = 1; frame < reel.times.size(); ++frame) {
      const float time = reel.times[frame];
      const bool is_chosen = std::binary_search(frames.begin(), frames.end(), time);
      if (time == reel.times[frame - 1] && is_chosen) times.push_back(time * (1 - 0x1p-23F));
    }
  }
  std::sort(times.begin(), times.end());
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

ErrorMeter::ErrorMeter(const Skeleton& skeleton, std::span<const Curve> curves, std::vector<float> times)
    : skeleton_(&skeleton),
      curves_(curves),
      times_(std::move(times)),
      pose_(skeleton.rest_pose()),
      decoded_(skeleton.joint_count()),
      keeps_exact_poses_(cost() <= most_kept_matrices) {
  exact_.resize(keeps_exact_poses_ ? cost() : decoded_.size());
  if (!keeps_exact_poses_) return;
  for (std::size_t index = 0; index < times_.size(); ++index) {
    pose_exactly(times_[index], exact_.data() + index * decoded_.size());
  }
}

// The curves and the clip write the same properties, so what is left of `pose_` is always at rest.
void ErrorMeter::pose_exactly(float time, Mat3x4* model) {
  for (const Curve& curve : curves_) write_value(curve, curve.at(time), pose_);
  kernel::local_to_model(*skeleton_, pose_, model);
}

std::vector<float> ErrorMeter::measure(const ClipData& clip, std::span<const Vec3> probes) {
  std::vector<float> errors(decoded_.size());
  for (std::size_t index = 0; index < times_.size(); ++index) {
    if (!keeps_exact_poses_) pose_exactly(times_[index], exact_.data());
    const Mat3x4* exact = exact_.data() + (keeps_exact_poses_ ? index * decoded_.size() : 0);
    kernel::sample({&clip, nullptr, times_[index], &pose_, {}});
    kernel::local_to_model(*skeleton_, pose_, decoded_.data());
    for (std::size_t joint = 0; joint < decoded_.size(); ++joint) {
      errors[joint] = max(squared_displacement(decoded_[joint], exact[joint], probes[joint]), errors[joint]);
    }
  }
  for (float& error : errors) error = sqrt(error);
  return errors;
}

}  // namespace sinew
