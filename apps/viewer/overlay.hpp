#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sinew/core/function_ref.hpp"
#include "sinew/physics/debug_draw.hpp"
#include "viewer/camera.hpp"

namespace sinew {

class World;

/// Lines, dots and text at places in the world, shown in front of everything at a fixed size.
struct Overlay {
  struct Line {
    Vec3 from, to;
    Pixel color;
    float width = 1;  ///< Times the usual.
  };
  struct Dot {
    Vec3 position;
    Pixel color;
    float size = 1;  ///< Times the usual.
  };
  struct Label {
    Vec3 position;
    std::string text;
  };

  std::vector<Line> lines;
  std::vector<Dot> dots;
  std::vector<Label> labels;  ///< One that would cover an earlier one is left out.

  /// X in red, Y in green and Z in blue.
  void add_axes(const RigidTransform& frame, float length);
  /// What World::draw() gives, in a colour for each kind.
  void add_world(const World& world, FunctionRef<bool(DebugItem)> wants);
};

/// During a frame of a Ui: draws it behind the panels, as `camera` sees it in `view`.
void draw_overlay(const Overlay& overlay, const OrbitCamera& camera, PixelRect view);

}  // namespace sinew
