// What a script asks its host to show, and the input that it gets back. All plain data. Lengths are in metres, angles
// in radians, and colours are sRGB, as 0xRRGGBB. Later releases add fields.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sinew/geometry/ray.hpp"
#include "sinew/geometry/shape.hpp"
#include "sinew/scene/instance.hpp"

namespace sinew {

/// Looks at a target from a distance.
struct LuaCamera {
  Vec3 target;
  float distance = 5;
  float yaw = 0;               ///< About +Y. At zero the camera is on the target's +Z side.
  float pitch = 0.3F;          ///< Above the horizon.
  float field_of_view = 0.8F;  ///< From top to bottom.
};

/// The sun, and an endless tiled floor, which is only drawn.
struct LuaStage {
  Vec3 to_sun{-0.45F, 0.75F, 0.55F};  ///< Of any length but zero.
  float shadow_radius = 20;           ///< Shadows fall within this distance of the camera's target.
  float floor_height = 0;
  float tile_size = 1;
  std::uint32_t floor_color = 0xaca8a2;
};

enum class LuaPattern : std::uint8_t { plain, crate, bricks };

/// A shape that is only drawn.
struct LuaFigure {
  Shape shape;
  NodeId node;      ///< If there is one, `local` is in its space as displayed; otherwise in the world's.
  Transform local;  ///< The rotation is of unit length.
  std::uint32_t color = 0xffffff;
  float opacity = 1;  ///< From 0 to 1.
  LuaPattern pattern = LuaPattern::plain;
};

/// A factor on an instance's colours. Of several for one mesh, the last counts.
struct LuaTint {
  InstanceId instance;
  std::uint32_t color = 0xffffff;
  std::optional<std::string> material;  ///< The name of the only one to tint.
};

struct LuaText {
  std::string text;  ///< Meant to be UTF-8. A tab in a line starts a second column.
  Vec2 anchor;       ///< Its place on the screen, from (0, 0) in the top left corner to (1, 1) in the bottom right.
  std::optional<Vec3> position;  ///< Or the point in the world that it stands on.
  std::uint32_t color = 0xffffff;
};

/// Which of the lines of World::draw() to show. `moving` leaves out static shapes and sensors.
enum class LuaOutlines : std::uint8_t { none, moving, all };

/// All that is shown besides the scene's instances. Its ids are the scene's, and its numbers are finite.
struct LuaFrame {
  std::string title = "Sinew";
  std::optional<LuaCamera> camera;  ///< If there is none, the host chooses.
  LuaStage stage;
  std::vector<LuaFigure> figures;
  std::vector<LuaTint> tints;
  std::vector<LuaText> texts;
  LuaOutlines outlines = LuaOutlines::none;
};

/// What the user did since the last frame. docs/lua.md has the names of keys and buttons.
struct LuaInput {
  float seconds = 1.F / 60;
  bool has_window = false;
  bool wants_to_close = false;       ///< The user has closed the window, so this frame was the last.
  std::vector<std::string> held;     ///< That are down now.
  std::vector<std::string> pressed;  ///< That went down.
  Vec2 cursor;                       ///< As LuaText::anchor.
  std::optional<Ray> cursor_ray;     ///< From the eye through the cursor, as far as the camera sees.
  Vec2 drag;                         ///< With any button, in heights of the window, rightwards and downwards.
  float wheel = 0;                   ///< Notches away from the user.
};

}  // namespace sinew
