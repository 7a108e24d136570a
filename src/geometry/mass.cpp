#include "sinew/geometry/mass.hpp"

#include <limits>

#include "core/errors.hpp"
#include "core/float_mode.hpp"

namespace sinew {
namespace {

/// A solid whose principal axes are those of its own space.
struct Solid {
  float volume;
  Vec3 inertia_per_mass;
};

float ball_volume(float radius) { return (4 * pi / 3) * radius * square(radius); }

Solid solid_sphere(const Sphere& sphere) {
  const float moment = 0.4F * square(sphere.radius);
  return {ball_volume(sphere.radius), {moment, moment, moment}};
}

Solid solid_capsule(const Capsule& capsule) {
  const float r = capsule.radius;
  const float h = capsule.half_height;
  const float caps = ball_volume(r);
  const float cylinder = 2 * pi * square(r) * h;
  const float volume = caps + cylinder;
  const float caps_share = caps / volume;
  const float cylinder_share = cylinder / volume;

  // Each cap's centre of mass is 3r/8 beyond the cylinder; the parallel axis theorem gives the terms in h.
  const float across =
      cylinder_share * (square(r) / 4 + square(h) / 3) + caps_share * (0.4F * square(r) + square(h) + 0.75F * h * r);
  const float along = (cylinder_share * 0.5F + caps_share * 0.4F) * square(r);
  return {volume, {across, along, across}};
}

Solid solid_box(const Box& box) {
  const Vec3 half = box.half_extents;
  const Vec3 squares = half * half;
  return {8 * half.x * half.y * half.z, Vec3{squares.y + squares.z, squares.z + squares.x, squares.x + squares.y} / 3};
}

Result<Solid> solid_of(const Shape& shape) {
  SINEW_TRY(validate(shape));
  if (const Sphere* sphere = shape.sphere()) return solid_sphere(*sphere);
  if (const Capsule* capsule = shape.capsule()) return solid_capsule(*capsule);
  if (const Box* box = shape.box()) return solid_box(*box);
  return make_error(ErrorCode::invalid_argument, "a plane is endless, so it has no mass");
}

}  // namespace

Result<MassProperties> mass_properties(const Shape& shape, float density) {
  const StandardFloatMode float_mode;
  SINEW_ASSIGN(const Solid solid, solid_of(shape));
  if (!is_finite(density) || density <= 0) {
    return make_error(ErrorCode::invalid_argument, "density must be positive and finite, not ", density);
  }
  const float mass = solid.volume * density;
  const Vec3 moments = solid.inertia_per_mass * mass;
  constexpr float smallest_invertible = std::numeric_limits<float>::min();
  if (!is_finite(moments) || min(mass, min_component(moments)) < smallest_invertible) {
    return make_error(ErrorCode::invalid_argument, "a density of ", density, " over ", solid.volume,
                      " cubic metres gives a mass or an inertia that a float cannot hold");
  }
  return MassProperties{.mass = mass, .inertia = diagonal(moments)};
}

}  // namespace sinew
