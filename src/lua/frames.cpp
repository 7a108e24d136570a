// `world:show`, and what else a script can ask of the picture.

#include <lua.hpp>

#include "lua/api.hpp"
#include "sinew/anim/kernels.hpp"

namespace sinew::lua {

using ScriptCamera = LuaCamera;
using ScriptStage = LuaStage;
using Pattern = LuaPattern;
using ScriptFigure = LuaFigure;
using ScriptTint = LuaTint;
using ScriptText = LuaText;
using Outlines = LuaOutlines;
using ScriptFrame = LuaFrame;

/// `{w = true, shift = true}`.
struct NameSet {
  std::vector<std::string> names;
};

struct ScriptInput {
  LuaInput rest;
  NameSet held, pressed;
  float cursor_x = 0, cursor_y = 0, drag_x = 0, drag_y = 0;
};

namespace {

void push_name_set(const Type& /*type*/, Call& call, const void* value) {
  lua_newtable(call.lua());
  for (const std::string& name : static_cast<const NameSet*>(value)->names) {
    lua_pushboolean(call.lua(), 1);
    lua_setfield(call.lua(), -2, name.c_str());
  }
}

}  // namespace

SINEW_LUA_TYPE(NameSet, {.name = "table<string,boolean>", .push = push_name_set})
SINEW_LUA_CHOICE(Pattern, "plain", "crate", "bricks")
SINEW_LUA_CHOICE(Outlines, "none", "moving", "all")
SINEW_LUA_RECORD(ScriptCamera, it.target, it.distance, it.yaw, it.pitch, it.field_of_view)
SINEW_LUA_RECORD(ScriptStage, it.to_sun, it.shadow_radius, it.floor_height, it.tile_size, it.floor_color)
SINEW_LUA_RECORD(ScriptFigure, it.shape, it.node, it.local.translation, it.local.rotation, it.local.scale, it.color,
                 it.opacity, it.pattern)
SINEW_LUA_RECORD(ScriptTint, it.instance, it.color, it.material)
SINEW_LUA_RECORD(ScriptText, it.text, it.anchor, it.position, it.color)
SINEW_LUA_RECORD(ScriptFrame, it.title, it.camera, it.stage, it.figures, it.tints, it.texts, it.outlines)
SINEW_LUA_RECORD(ScriptInput, it.rest.seconds, it.rest.has_window, it.rest.wants_to_close, it.held, it.pressed,
                 it.cursor_x, it.cursor_y, it.rest.cursor_ray, it.drag_x, it.drag_y, it.rest.wheel)
SINEW_LUA_RECORD(Aabb, it.lower, it.upper)

namespace {

Result<void> check_within(std::string_view name, float value, float least, float most) {
  if (value >= least && value <= most) return {};
  return make_error(ErrorCode::invalid_argument, name, " must be from ", least, " to ", most);
}

Result<void> check_color(std::uint32_t color) {
  if (color <= 0xffffff) return {};
  return Error{ErrorCode::invalid_argument, "a color is from 0x000000 to 0xffffff"};
}

Result<void> check_camera(const LuaCamera& camera) {
  SINEW_TRY(check_within("camera: distance", camera.distance, min_shape_size, max_shape_size));
  SINEW_TRY(check_within("camera: yaw", camera.yaw, -1e6F, 1e6F));
  SINEW_TRY(check_within("camera: pitch", camera.pitch, -1e6F, 1e6F));
  return check_within("camera: field_of_view", camera.field_of_view, 0.001F, 3);
}

Result<void> check_stage(const LuaStage& stage) {
  if (stage.to_sun == Vec3{}) return Error{ErrorCode::invalid_argument, "stage: to_sun must have a length"};
  SINEW_TRY(check_within("stage: shadow_radius", stage.shadow_radius, min_shape_size, max_shape_size));
  SINEW_TRY(check_within("stage: floor_height", stage.floor_height, -max_shape_size, max_shape_size));
  SINEW_TRY(check_within("stage: tile_size", stage.tile_size, min_shape_size, max_shape_size));
  return check_color(stage.floor_color);
}

Result<void> check_frame(const LuaFrame& frame) {
  if (frame.camera) SINEW_TRY(check_camera(*frame.camera));
  for (const LuaFigure& figure : frame.figures) {
    SINEW_TRY(check_within("figures: opacity", figure.opacity, 0, 1));
    SINEW_TRY(check_color(figure.color));
  }
  for (const LuaTint& tint : frame.tints) {
    if (!tint.instance) return Error{ErrorCode::invalid_argument, "tints: each needs an instance"};
    SINEW_TRY(check_color(tint.color));
  }
  for (const LuaText& text : frame.texts) {
    for (const float part : {text.anchor.x, text.anchor.y}) SINEW_TRY(check_within("texts: anchor", part, 0, 1));
    SINEW_TRY(check_color(text.color));
  }
  return check_stage(frame.stage);
}

Result<ScriptInput> show_frame(Call& call, LuaFrame frame) {
  SINEW_TRY(call.session().check_between_steps());
  SINEW_TRY(check_frame(frame));
  for (LuaFigure& figure : frame.figures) figure.local.rotation = normalize(figure.local.rotation);
  LuaHost* host = host_of(call);
  SINEW_ASSIGN(const LuaInput input, host != nullptr ? host->show(call.lua(), scene_of(call), frame) : LuaInput());
  return ScriptInput{input, {input.held}, {input.pressed}, input.cursor.x, input.cursor.y, input.drag.x, input.drag.y};
}

Result<std::optional<Aabb>> displayed_bounds(Call& call, InstanceId instance) {
  SINEW_TRY(call.session().check_between_steps());
  std::optional<Aabb> bounds;
  for (const DrawItem& item : scene_of(call).draw_items()) {
    if (item.instance != instance) continue;
    std::vector<Vec3> vertices(item.mesh->vertex_count());
    SINEW_TRY(skin_mesh(*item.mesh, item.skin_matrices, item.morph_weights, {.positions = vertices}));
    for (const Vec3 vertex : vertices) {
      const Vec3 point = transform_point(item.world, vertex);
      if (is_finite(point)) bounds = merge(bounds.value_or(Aabb{point, point}), {point, point});
    }
  }
  return bounds;
}

}  // namespace

void add_frames(Api& api) {
  api.add<WorldRef>(
      {{"show(frame?)", "Under `sinew run`, draws its instances and `frame`. Gives the input since the last time.",
        show_frame}});
  api.add<InstanceId>({{"bounds()", "Around its meshes as they are displayed, if it has any. It skins every vertex.",
                        displayed_bounds}});
}

}  // namespace sinew::lua
