// The parts of a Humanoid that people can name.
#pragma once

#include <string>
#include <vector>

#include "sinew/anim/humanoid.hpp"

namespace sinew::retarget {

struct RoleSlot {
  std::string name;
  int* joint;
  bool required;
};

/// They point into `body`.
std::vector<RoleSlot> role_slots(Humanoid& body);

/// The error offers the nearest roles.
Result<void> check_role(std::string_view role);

/// A body with only these parts.
Result<Humanoid> assign_roles(const Skeleton& skeleton, std::span<const JointRole> roles);

}  // namespace sinew::retarget
