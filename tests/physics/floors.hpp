// One flat floor at y = 0, from -16 to 16 m along x and -2 to 2 m along z, put together in many ways.
#pragma once

#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "physics/worlds.hpp"
#include "sinew/geometry/convex_hull.hpp"
#include "sinew/geometry/height_field.hpp"
#include "sinew/geometry/triangle_mesh.hpp"

namespace sinew::test {

/// Triangles that share no indices.
struct Soup {
  std::vector<Vec3> corners;

  /// Counter-clockwise from the front.
  Soup& quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    corners.insert(corners.end(), {a, b, c, a, c, d});
    return *this;
  }
  Soup& level(Vec2 from, Vec2 to, float height = 0) {
    return quad({from.x, height, from.y}, {from.x, height, to.y}, {to.x, height, to.y}, {to.x, height, from.y});
  }
  Soup& cube(Vec3 center, Vec3 half) {
    for (int face = 0; face < 6; ++face) {
      Vec3 out, u, v;
      out[face / 2] = u[(face / 2 + 1) % 3] = face % 2 == 0 ? 1 : -1;
      v[(face / 2 + 2) % 3] = 1;
      quad(center + (out + u + v) * half, center + (out - u + v) * half, center + (out - u - v) * half,
           center + (out + u - v) * half);
    }
    return *this;
  }
  Shape shape() const {
    std::vector<std::uint32_t> indices(corners.size());
    for (std::uint32_t index = 0; index < indices.size(); ++index) indices[index] = index;
    return must(TriangleMesh::create(corners, indices));
  }
};

inline Shape hull_of_box(Vec3 half) { return must(ConvexHull::create(Soup().cube({}, half).corners)); }

inline Shape level_field(int columns, int rows) {
  const std::vector<float> heights(static_cast<std::size_t>(columns) * rows);
  return must(HeightField::create({.columns = columns, .rows = rows, .heights = heights}));
}

/// Calls `lay` with the middle of the top of each square metre.
inline void for_each_tile(const std::function<void(Vec3 top, int number)>& lay) {
  for (int number = 0; number < 32 * 4; ++number) {
    const int column = number / 4, row = number % 4;
    lay({column - 15.5F, 0, row - 1.5F}, column + row);
  }
}

inline constexpr Vec3 tile_half{0.5F, 0.25F, 0.5F};
inline constexpr Vec3 under_top{0, -0.25F, 0};

struct Floor {
  std::string name;
  std::function<void(World&)> build;

  friend std::ostream& operator<<(std::ostream& out, const Floor& floor) { return out << floor.name; }
};

inline void put(World& world, const Shape& shape, Vec3 position = {}, Quat rotation = {}) {
  add(world, {.type = BodyType::static_body, .position = position, .rotation = rotation}, {.shape = shape});
}

inline Floor tiled(std::string name, const std::function<void(World&, Vec3, int)>& lay) {
  return {std::move(name), [lay](World& world) { for_each_tile([&](Vec3 top, int i) { lay(world, top, i); }); }};
}

inline Floor meshed(std::string name, const std::function<void(Soup&, Vec3, int)>& lay) {
  return {std::move(name), [lay](World& world) {
            Soup soup;
            for_each_tile([&](Vec3 top, int number) { lay(soup, top, number); });
            put(world, soup.shape());
          }};
}

inline void lay_any_tile(World& world, Vec3 top, int number) {
  switch (number % 5) {
    case 0:
      return put(world, Box{tile_half}, top + under_top, from_rotation_vector(y_axis * (pi / 2)));
    case 1:
      return put(world, Soup().level({-0.5F, -0.5F}, {0.5F, 0.5F}).shape(), top);
    case 2:
      return put(world, hull_of_box(tile_half), top + under_top);
    case 3:
      return put(world, level_field(2, 2), top - Vec3{0.5F, 0, 0.5F});
    default:
      return put(world, Soup().cube({}, tile_half).shape(), top + under_top);
  }
}

inline std::vector<Floor> all_floors() {
  const auto square = [](Soup& soup, Vec3 top, float half) {
    soup.level({top.x - half, top.z - half}, {top.x + half, top.z + half});
  };
  return {
      meshed("Mesh", [=](Soup& soup, Vec3 top, int) { square(soup, top, 0.5F); }),
      meshed("MeshWithCracks", [=](Soup& soup, Vec3 top, int) { square(soup, top, 0.4995F); }),
      meshed("MeshWithOverlaps", [=](Soup& soup, Vec3 top, int) { square(soup, top, 0.6F); }),
      meshed("MeshWithTJunctions",
             [=](Soup& soup, Vec3 top, int number) {
               if (number % 2 == 0) return square(soup, top, 0.5F);
               for (const Vec3 quarter : {Vec3{1, 0, 1}, Vec3{1, 0, -1}, Vec3{-1, 0, 1}, Vec3{-1, 0, -1}}) {
                 square(soup, top + quarter / 4, 0.25F);
               }
             }),
      meshed("MeshOfCubes", [](Soup& soup, Vec3 top, int) { soup.cube(top + under_top, tile_half); }),
      {"HeightField",
       [](World& world) {
         put(world, level_field(33, 5), {-16, 0, -2});
       }},
      tiled("Boxes", [](World& world, Vec3 top, int) { put(world, Box{tile_half}, top + under_top); }),
      tiled("BoxesWithCracks",
            [](World& world, Vec3 top, int) {
              put(world, Box{{0.4995F, 0.25F, 0.4995F}}, top + under_top);
            }),
      tiled("TurnedOverlappingBoxes",
            [](World& world, Vec3 top, int number) {
              put(world, Box{{0.75F, 0.25F, 0.75F}}, top + under_top, from_rotation_vector(y_axis * (number * 0.7F)));
            }),
      tiled("Hulls", [](World& world, Vec3 top, int) { put(world, hull_of_box(tile_half), top + under_top); }),
      tiled("OverlappingCylinders",
            [](World& world, Vec3 top, int) {
              put(world, Cylinder{0.75F, 0.25F}, top + under_top);
            }),
      tiled("OneOfEach", lay_any_tile),
      {"BoxesSunkInAPlane",
       [](World& world) {
         put(world, Plane{});
         for (int x = -15; x < 16; x += 2) put(world, Box{{0.4F, 0.25F, 2}}, Vec3{x * 1.0F, 0, 0} + under_top);
       }},
      {"OneKinematicBodyOfBoxes",
       [](World& world) {
         const BodyId deck = must(world.create_body({.type = BodyType::kinematic}));
         for_each_tile([&](Vec3 top, int) {
           must(world.create_shape(deck, {.shape = Box{tile_half}, .offset = {top + under_top, {}}}));
         });
       }},
  };
}

}  // namespace sinew::test
