#include "demo/crate.hpp"

#include "viewer/failure.hpp"

namespace sinew {
namespace {

/// The brightness at (u, v): planks and a diagonal brace, sunk in a frame.
float crate_shade(float u, float v) {
  constexpr float frame = 0.12F, brace = 0.085F;
  const float from_edge = min(min(u, 1 - u), min(v, 1 - v));
  const auto grain = [](float along, float across) {
    return 0.02F * sin(140 * across + 2.5F * sin(7 * along + 31 * across));
  };
  if (from_edge < 0.018F) return 0.72F;
  if (from_edge < frame) return 0.97F + (min(u, 1 - u) < frame ? grain(v, u) : grain(u, v));

  const float from_brace = abs(u - v) - brace;
  if (from_brace < 0) return (from_edge < frame + 0.012F ? 0.65F : 0.93F) + grain(u + v, u - v);

  const float plank = 4 * (v - frame) / (1 - 2 * frame);
  const bool in_joint = abs(plank - floor(plank + 0.5F)) < 0.04F;
  const float shadow = lerp(0.62F, 1, min(min(from_edge - frame, from_brace) / 0.04F, 1));
  return shadow * (in_joint ? 0.6F : 0.85F + grain(u, v));
}

std::shared_ptr<const Texture> make_planks() {
  constexpr int side = 128;
  Texture texture{side, side};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const auto grey = static_cast<std::uint8_t>(255 * crate_shade((x + 0.5F) / side, (y + 0.5F) / side));
      texture.pixels.insert(texture.pixels.end(), {grey, grey, grey, 255});
    }
  }
  return std::make_shared<const Texture>(std::move(texture));
}

std::shared_ptr<const Mesh> make_cube(float size) {
  MeshDef cube{.name = "crate"};
  for (const Vec3 normal : {x_axis, -x_axis, y_axis, -y_axis, z_axis, -z_axis}) {
    const Vec3 up = normal.y == 0 ? y_axis : z_axis;
    const Vec3 right = cross(up, normal);
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) cube.indices.push_back(cube.positions.size() + corner);
    for (const Vec2 corner : {Vec2{0, 0}, Vec2{1, 0}, Vec2{1, 1}, Vec2{0, 1}}) {
      cube.positions.push_back((normal * 0.5F + right * (corner.x - 0.5F) + up * (corner.y - 0.5F)) * size);
      cube.normals.push_back(normal);
      cube.texture_coordinates.push_back(corner);
    }
  }
  return or_throw(Mesh::create(std::move(cube)));
}

}  // namespace

std::shared_ptr<const Prefab> make_crate(float size) {
  const auto skeleton = or_throw(Skeleton::create({}));
  return std::make_shared<const Prefab>(Prefab{.name = "crate",
                                               .skeleton = skeleton,
                                               .clip_set = or_throw(ClipSet::create(skeleton, {})),
                                               .materials = {{.name = "planks", .base_color_texture = make_planks()}},
                                               .nodes = {{.name = "crate"}},
                                               .parts = {{.mesh = make_cube(size)}}});
}

}  // namespace sinew
