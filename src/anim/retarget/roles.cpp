#include "anim/retarget/roles.hpp"

#include <algorithm>

#include "anim/retarget/joint_tree.hpp"
#include "core/errors.hpp"
#include "core/nearest_names.hpp"
#include "sinew/anim/masks.hpp"

namespace sinew::retarget {

std::vector<RoleSlot> role_slots(Humanoid& body) {
  std::vector<RoleSlot> slots;
  for (HumanSide& side : body.sides) {
    const std::string prefix = &side == body.sides.data() ? "left_" : "right_";
    slots.insert(slots.end(), {{prefix + "upper_leg", &side.leg.upper, true},
                               {prefix + "lower_leg", &side.leg.lower, true},
                               {prefix + "foot", &side.leg.end, true},
                               {prefix + "toes", &side.toes, false},
                               {prefix + "shoulder", &side.shoulder, false},
                               {prefix + "upper_arm", &side.arm.upper, true},
                               {prefix + "lower_arm", &side.arm.lower, true},
                               {prefix + "hand", &side.arm.end, true}});
  }
  slots.insert(slots.end(), {{"hips", &body.hips, true}, {"head", &body.head, false}, {"root", &body.root, false}});
  return slots;
}

Result<void> check_role(std::string_view role) {
  Humanoid body;
  std::vector<std::string> names;
  for (RoleSlot& slot : role_slots(body)) names.push_back(std::move(slot.name));
  if (std::ranges::find(names, role) != names.end()) return {};
  return make_error(ErrorCode::not_found, "there is no role \"", role, "\"", did_you_mean(role, names));
}

Result<Humanoid> assign_roles(const Skeleton& skeleton, std::span<const JointRole> roles) {
  Humanoid body;
  const std::vector<RoleSlot> slots = role_slots(body);
  for (const JointRole& given : roles) {
    SINEW_TRY(check_role(given.role));
    SINEW_ASSIGN(*std::ranges::find(slots, given.role, &RoleSlot::name)->joint, joint_named(skeleton, given.joint));
  }
  return body;
}

}  // namespace sinew::retarget
