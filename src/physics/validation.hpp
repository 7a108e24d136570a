// The checks on what a caller hands to a world. `name` is how the message refers to the value.
#pragma once

#include <string_view>

#include "sinew/physics/world.hpp"

namespace sinew {

struct BodyResponse;

Result<void> check_range(std::string_view name, float value, float low, float high);
Result<void> check_position(std::string_view name, Vec3 position);
Result<void> check_velocity(std::string_view name, Vec3 velocity, BodyType type);
Result<void> check_transform(const RigidTransform& transform);
Result<void> check_gravity(Vec3 gravity);

Result<void> check(BodyType type);
Result<void> check(const BodyResponse& response);
Result<void> check(const MassOverride& given);
Result<void> check(const WorldDef& def);
Result<void> check(const BodyDef& def);
Result<void> check(const ShapeDef& def, BodyType type);

}  // namespace sinew
