// Which joints get parts, before those have shapes or limits.
#pragma once

#include <optional>
#include <vector>

#include "character/fit_tree.hpp"
#include "sinew/anim/humanoid.hpp"

namespace sinew::fitting {

enum class Role { other, pelvis, spine, head, upper_arm, lower_arm, hand, upper_leg, lower_leg, foot, prop };

struct PlannedPart {
  int joint = 0;
  int parent = -1;  ///< An earlier part.
  Role role = Role::other;
  Vec3 tip;  ///< Where its bone ends, in the bind pose and the model's space.
};

struct Plan {
  BodyTree tree;
  std::vector<PlannedPart> parts;
  /// For each joint, the part whose shape is to cover its patch; or -1, as for a cape.
  std::vector<int> covering;
  /// For each joint, the part that moves it; or -1.
  std::vector<int> moving;
  // Unit directions. `up` runs along a humanoid's trunk.
  Vec3 forward = z_axis;
  Vec3 belly = z_axis;
  Vec3 up = y_axis;
};

/// Nothing if the limbs that were recognised are not the ones that carry the surface.
std::optional<Plan> plan_humanoid(const Flesh& flesh, const Humanoid& body);
Plan plan_creature(const Flesh& flesh);

/// Of the joints that are `allowed`, those whose bones are at least `least_length` long once the shorter ones below
/// have been merged into them. Twist joints and controls are never picked.
std::vector<int> pick_long_bones(const Flesh& flesh, const BodyTree& tree, const std::vector<bool>& allowed,
                                 float least_length);

/// Makes a part of each joint that has a role, as the tree's top must. Each bone ends at the next part, or else at the
/// far side of what it carries.
Plan make_plan(const Flesh& flesh, BodyTree tree, std::span<const std::optional<Role>> roles);

}  // namespace sinew::fitting
