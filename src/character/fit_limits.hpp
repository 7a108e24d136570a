#pragma once

#include <optional>
#include <span>
#include <vector>

#include "character/fit_plan.hpp"
#include "sinew/asset/ragdoll_description.hpp"

namespace sinew::fitting {

/// Two parts that are joined, and what the clips do to them. All is in the model's space, with the parent held in its
/// bind pose; so are the axes of the joints that are made from it.
struct Linkage {
  Vec3 bone;                ///< The part's, of unit length.
  Vec3 parent_bone;         ///< Likewise, from the parent's joint to the part's.
  std::vector<Quat> turns;  ///< Of the part from its bind pose, at each sampled moment.
};

/// The frame whose X is `x`, and whose Y is nearest to `y`.
Quat axes_along(Vec3 x, Vec3 y);

/// The twist and the two swings of a joint once its part has turned.
Vec3 angles_of(const RagdollJoint& joint, Quat turn);

/// The axis about which the clips fold the part towards its parent, if they do so far and always the same way.
std::optional<Vec3> find_fold_axis(const Linkage& linkage);

/// A hinge about `axis` whose twist is zero where the two bones are in line. It has no limits yet.
RagdollJoint straight_hinge(const Linkage& linkage, Vec3 axis);

/// Widens the limits to take in the bind pose.
void allow_bind_pose(RagdollJoint& joint);

/// Limits a little wider than all that the clips do, or a modest cone if they do nothing.
RagdollJoint limits_from_clips(const Linkage& linkage);

/// The limits of a person's joint, for a part that has a role.
RagdollJoint anatomical_limits(const Flesh& flesh, const Plan& plan, const PlannedPart& part, const Linkage& linkage);

}  // namespace sinew::fitting
