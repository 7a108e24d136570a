#pragma once

#include <optional>
#include <vector>

#include "sinew/geometry/aabb.hpp"
#include "viewer/bone_figure.hpp"
#include "viewer/failure.hpp"

namespace sinew {

/// Morphed, skinned and placed.
std::vector<Vec3> vertices_of(std::span<const DrawItem> items);
std::optional<Aabb> bounds_of_finite(std::span<const Vec3> vertices);

/// One model alone in a scene, to be looked at or measured.
class Exhibit {
 public:
  explicit Exhibit(const std::shared_ptr<const Prefab>& model, float scale = 1);

  const Prefab& model() const { return *instance_.prefab; }
  Scene& scene() { return scene_; }
  const Instance& instance() const { return instance_; }
  Skin& skin() { return *or_throw(scene_.skin(instance_.skin)); }

  /// Freezes the model at `time` seconds into a clip, or at its nearer end.
  void hold(int clip, float time);

  /// Its meshes, or its bones if it has none.
  std::span<const DrawItem> draw_items();
  /// Of their vertices now.
  Aabb bounds();
  /// Of the vertices at several times through a clip, which is left held.
  Aabb bounds_through(int clip);

 private:
  Scene scene_;
  Instance instance_;
  BoneFigure bones_;
};

}  // namespace sinew
