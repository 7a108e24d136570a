#pragma once

#include <optional>

#include "viewer/editor/clip_editor.hpp"
#include "viewer/overlay.hpp"

namespace sinew {

/// Arrows that move a joint, or rings that turn it, the same size on the screen wherever it is. Handles 0 to 2 are the
/// axes of its frame. Handle 3 faces the camera: the outer ring, or the middle of the arrows.
class Gizmo {
 public:
  /// Of an axis's ring and arrow, and of the outer ring, in pixels at a scale of 1.
  static constexpr float radius = 64, outer_radius = 80;

  Gizmo(Tool tool, const RigidTransform& frame, const OrbitCamera& camera, PixelSize size, float scale = 1);

  Tool tool() const { return tool_; }
  std::optional<int> handle_at(Vec2 cursor) const;
  /// In the world, of unit length.
  Vec3 axis(int handle) const;

  /// For arrows: how far a drag takes the joint, in the world.
  Vec3 shift(int handle, Vec2 from, Vec2 to) const;
  /// For rings: how far a drag of less than half a turn takes it about axis(), in radians.
  float angle(int handle, Vec2 from, Vec2 to) const;

  void draw(Overlay& overlay, std::optional<int> lit_handle) const;

 private:
  /// What can be seen of a handle.
  std::vector<Overlay::Line> strokes(int handle) const;
  /// From the middle to where the cursor's ray meets a plane through it.
  std::optional<Vec3> on_plane(Vec3 normal, Vec2 cursor) const;

  Tool tool_;
  RigidTransform frame_;
  OrbitCamera camera_;
  PixelSize size_;
  float scale_;
  Vec3 to_eye_;
  float unit_;  // A pixel at a scale of 1, as a length in the world.
};

/// From `cursor` to a line of the world as the camera sees it, in pixels. Infinite if an end is behind the camera.
float pixels_to_line(Vec2 cursor, Vec3 from, Vec3 to, const OrbitCamera& camera, PixelSize size);

}  // namespace sinew
