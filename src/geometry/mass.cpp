#include "sinew/geometry/mass.hpp"

#include <limits>

#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "geometry/hull_data.hpp"
#include "geometry/inertia.hpp"
#include "geometry/solid.hpp"

namespace sinew {
namespace {

float ball_volume(float radius) { return (4 * pi / 3) * radius * square(radius); }

Solid solid_sphere(const Sphere& sphere) {
  const float moment = 0.4F * square(sphere.radius);
  return {ball_volume(sphere.radius), diagonal({moment, moment, moment})};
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
  return {volume, diagonal({across, along, across})};
}

Solid solid_box(const Box& box) {
  const Vec3 half = box.half_extents;
  const Vec3 squares = half * half;
  return {8 * half.x * half.y * half.z,
          diagonal(Vec3{squares.y + squares.z, squares.z + squares.x, squares.x + squares.y} / 3)};
}

Solid solid_cylinder(const Cylinder& cylinder) {
  const float along = square(cylinder.radius) / 2;
  const float across = along / 2 + square(cylinder.half_height) / 3;
  return {2 * pi * square(cylinder.radius) * cylinder.half_height, diagonal({across, along, across})};
}

Result<Solid> solid_of(const Shape& shape) {
  SINEW_TRY(validate(shape));
  if (const Sphere* sphere = shape.sphere()) return solid_sphere(*sphere);
  if (const Capsule* capsule = shape.capsule()) return solid_capsule(*capsule);
  if (const Box* box = shape.box()) return solid_box(*box);
  if (const Cylinder* cylinder = shape.cylinder()) return solid_cylinder(*cylinder);
  if (const ConvexHull* hull = shape.hull()) return data_of(*hull).solid;
  if (const TriangleMesh* mesh = shape.mesh()) return solid_inside(*mesh, shape.scale());
  if (shape.height_field()) return make_error(ErrorCode::invalid_argument, "a height field is open, so it has no mass");
  return make_error(ErrorCode::invalid_argument, "a plane is endless, so it has no mass");
}

Result<MassProperties> add_part(const MassProperties& whole, const SolidPart& part) {
  const auto& [position, rotation] = part.offset;
  if (!is_finite(position) || max_component(abs(position)) > max_shape_size) {
    return make_error(ErrorCode::invalid_argument, "each part of its offset must be a number from ", -max_shape_size,
                      " to ", max_shape_size);
  }
  if (!is_finite(dot(rotation, rotation)) || dot(rotation, rotation) <= 1e-30F) {
    return make_error(ErrorCode::invalid_argument, "its rotation cannot be normalised");
  }
  SINEW_ASSIGN(const MassProperties own, mass_properties(part.shape, part.density));
  const MassProperties sum = combine(whole, own, {position, normalize(rotation)});
  if (is_finite(sum.mass) && is_finite(sum.inertia)) return sum;
  return make_error(ErrorCode::invalid_argument, "it makes a mass or an inertia that a float cannot hold");
}

}  // namespace

Result<MassProperties> mass_properties(const Shape& shape, float density) {
  const StandardFloatMode float_mode;
  SINEW_ASSIGN(const Solid solid, solid_of(shape));
  if (!is_finite(density) || density <= 0) {
    return make_error(ErrorCode::invalid_argument, "density must be positive and finite, not ", density);
  }
  const float mass = solid.volume * density;
  const Mat3 inertia = solid.inertia_per_mass * mass;
  const Vec3 moments{inertia.columns[0].x, inertia.columns[1].y, inertia.columns[2].z};
  constexpr float smallest_invertible = std::numeric_limits<float>::min();
  if (!is_finite(moments) || min(mass, min_component(moments)) < smallest_invertible) {
    return make_error(ErrorCode::invalid_argument, "a density of ", density, " over ", solid.volume,
                      " cubic metres gives a mass or an inertia that a float cannot hold");
  }
  return MassProperties{mass, solid.center, inertia};
}

Result<MassProperties> mass_properties(std::span<const SolidPart> parts) {
  const StandardFloatMode float_mode;
  if (parts.empty()) return make_error(ErrorCode::invalid_argument, "a compound with no parts has no mass");
  MassProperties whole;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Result<MassProperties> sum = add_part(whole, parts[i]);
    if (!sum) return with_context(concatenate("part ", i), sum.error());
    whole = *sum;
  }
  return whole;
}

}  // namespace sinew
