#pragma once

#include <optional>

#include "sinew/geometry/ray.hpp"

namespace sinew {

/// What is left of a ray as half-spaces cut it down (Cyrus and Beck).
class RayInterval {
 public:
  explicit RayInterval(const Ray& ray) : ray_(ray), exit_(is_finite(ray) ? 1.0F : -1.0F) {}

  /// Keeps the part where dot(normal, point) <= offset.
  void keep_below(Vec3 normal, float offset) {
    const float room = offset - dot(normal, ray_.origin), rate = dot(normal, ray_.displacement);
    if (rate > 0) {
      exit_ = min(exit_, room / rate);
    } else if (rate < 0) {
      entry_ = max(room / rate, entry_);
    } else if (room < 0) {
      exit_ = -1;
    }
  }

  void keep_between(Vec3 normal, float lower, float upper) {
    keep_below(normal, upper);
    keep_below(-normal, -lower);
  }

  bool is_empty() const { return !(entry_ <= exit_); }
  std::optional<float> entry() const { return is_empty() ? std::nullopt : std::optional(entry_); }

 private:
  Ray ray_;
  float entry_ = 0;
  float exit_;
};

}  // namespace sinew
