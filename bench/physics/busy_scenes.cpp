#include "busy_scenes.hpp"

#include <cmath>

namespace sinew::bench {
namespace {

/// Every loose body fits in a cube of twice this size, in metres.
constexpr float half_size = 0.25F;
constexpr float pitch = 2.4F * half_size;
constexpr int loose_shape_count = 3;

int side_for(int count, double dimensions) { return static_cast<int>(std::ceil(std::pow(count, 1 / dimensions))); }

Vec3 lattice_point(int index, int side) {
  const int column = index % side, row = index / side % side, layer = index / side / side;
  return {static_cast<float>(column), static_cast<float>(layer), static_cast<float>(row)};
}

Scene make_empty_scene(const char* name) {
  constexpr float ball = 4 * pi / 3 * half_size * half_size * half_size;
  return {.name = name,
          .gravity = {0, -9.81F, 0},
          .dt = 1.0F / 60,
          .sleep = true,
          .shapes = {{.type = SceneShape::Type::box,
                      .half_extents = {half_size, half_size, half_size},
                      .volume = 8 * half_size * half_size * half_size},
                     {.type = SceneShape::Type::sphere, .radius = half_size, .volume = ball},
                     {.type = SceneShape::Type::capsule,
                      .radius = half_size / 2,
                      .half_height = half_size / 2,
                      .volume = ball * 5 / 16}}};
}

void add_loose_body(Scene& scene, int shape, const BodyState& start) {
  scene.bodies.push_back({.shape = shape, .dynamic = true, .start = start, .density = 1000, .friction = 0.6F});
}

int add_shape(Scene& scene, const SceneShape& shape) {
  scene.shapes.push_back(shape);
  return static_cast<int>(scene.shapes.size()) - 1;
}

/// Its top is at y = 0, and it reaches a little beyond the square from the origin to `width` along x and z.
void add_floor(Scene& scene, float width) {
  const int shape =
      add_shape(scene, {.type = SceneShape::Type::box, .half_extents = {width / 2 + 5, 1, width / 2 + 5}});
  scene.bodies.push_back({.shape = shape, .start = {.position = {width / 2, -1, width / 2}}, .friction = 0.6F});
}

/// Six slabs turn about the z axis through their common origin, which is high above the floor.
void add_tumbler(Scene& scene, int bodies) {
  const int side = side_for(bodies, 3);
  const float inner = 0.6F * pitch * static_cast<float>(side), outer = inner + 1;
  const Vec3 center{0, 2 * outer, 0};
  for (int face = 0; face < 6; ++face) {
    SceneShape slab{.type = SceneShape::Type::hull};
    for (int corner = 0; corner < 8; ++corner) {
      Vec3 point = (lattice_point(corner, 2) * 2 - Vec3{1, 1, 1}) * outer;
      point[face / 2] = (point[face / 2] > 0 ? outer : inner) * (face % 2 == 0 ? 1.0F : -1.0F);
      slab.points.push_back(point);
    }
    scene.bodies.push_back({.shape = add_shape(scene, slab),
                            .kinematic = true,
                            .start = {.position = center, .angular_velocity = {0, 0, 0.5F}},
                            .friction = 0.6F});
  }
  const Vec3 first = center - Vec3{1, 1, 1} * (pitch * static_cast<float>(side - 1) / 2);
  for (int index = 0; index < bodies; ++index) {
    add_loose_body(scene, index % loose_shape_count, {.position = first + lattice_point(index, side) * pitch});
  }
}

}  // namespace

Scene make_tumbler_scene(int bodies) {
  Scene scene = make_empty_scene("tumbler");
  add_tumbler(scene, bodies);
  return scene;
}

Scene make_churn_scene(int bodies) {
  Scene scene = make_empty_scene("churn");
  scene.replaced_per_step = bodies / 20 * 2;
  const int side = side_for(bodies / 2 + 1, 2);
  for (int index = 0; index < bodies; ++index) {
    const Vec3 height{0, index % 2 == 0 ? 1.5F * half_size : 4 * half_size, 0};
    add_loose_body(scene, index % loose_shape_count,
                   {.position = lattice_point(index / 2, side) * pitch + height, .velocity = {0, -3, 0}});
  }
  add_floor(scene, pitch * static_cast<float>(side));
  return scene;
}

Scene make_drowsy_scene(int bodies) {
  constexpr int stack_height = 4;
  Scene scene = make_empty_scene("drowsy");
  add_tumbler(scene, bodies / 20);
  const int sleepers = bodies - bodies / 20, side = side_for(sleepers / stack_height + 1, 2);
  for (int index = 0; index < sleepers; ++index) {
    const Vec3 height{0, static_cast<float>(2 * (index % stack_height) + 1) * half_size, 0};
    add_loose_body(scene, 0,
                   {.position = lattice_point(index / stack_height, side) * (2 * pitch) + height + x_axis * 5});
  }
  add_floor(scene, 2 * pitch * static_cast<float>(side) + 5);
  return scene;
}

Scene side_by_side(Scene scene, int copies) {
  float farthest = 0;
  for (const SceneBody& body : scene.bodies) farthest = max(farthest, abs(body.start.position.z));
  const std::size_t count = scene.bodies.size();
  for (std::size_t index = count; index < count * copies; ++index) {
    SceneBody body = scene.bodies[index - count];
    body.start.position.z += 3 * farthest + 20;
    scene.bodies.push_back(body);
  }
  scene.replaced_per_step *= copies;
  return scene;
}

}  // namespace sinew::bench
