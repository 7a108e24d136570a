#include <algorithm>

#include "character/fit_limits.hpp"
#include "character/fit_shapes.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "sinew/anim/kernels.hpp"
#include "sinew/character/ragdoll_fit.hpp"
#include "sinew/collision/shape_queries.hpp"
#include "sinew/geometry/mass.hpp"

namespace sinew {
namespace fitting {
namespace {

constexpr float samples_per_second = 30;
constexpr float most_samples_per_clip = 120;
constexpr std::size_t most_overlap_samples = 64;
constexpr int most_postures = 256;

// A joint is as soft as its lighter body is light.
constexpr float most_neighbor_ratio = 4;
constexpr float most_overall_ratio = 12;

/// Where each part is at one moment, in the model's space.
using Stance = std::vector<RigidTransform>;

Result<Plan> plan_parts(const Flesh& flesh, std::span<const JointRole> roles) {
  const Result<Humanoid> body = find_humanoid(flesh.skeleton, roles);
  std::optional<Plan> plan = body ? plan_humanoid(flesh, *body) : std::nullopt;
  if (plan) return *std::move(plan);
  if (roles.empty()) return plan_creature(flesh);
  if (!body) return body.error();
  return make_error(ErrorCode::mismatch, "with those roles, one of its limbs carries no vertices");
}

struct Motion {
  std::vector<Stance> stances;
  std::vector<Posture> postures;  ///< At fewer moments.
};

Result<Motion> sample_clips(const Prefab& model, const RagdollFitDef& def, const Plan& plan) {
  std::vector<BoundClip> clips(model.clip_set->clips().begin(), model.clip_set->clips().end());
  for (const std::shared_ptr<const Clip>& clip : def.clips) {
    SINEW_ASSIGN(BoundClip bound, BoundClip::create(clip, model.skeleton));
    clips.push_back(std::move(bound));
  }
  Motion motion;
  Posture matrices(model.skeleton->joint_count());
  const int postures_per_clip = 1 + most_postures / (1 + static_cast<int>(clips.size()));
  for (const BoundClip& clip : clips) {
    Pose pose = model.skeleton->rest_pose();
    const float duration = clip.clip()->duration();
    const int count = 1 + static_cast<int>(min(duration * samples_per_second, most_samples_per_clip));
    for (int index = 0; index < count; ++index) {
      SINEW_TRY(sample(clip, duration * (static_cast<float>(index) + 0.5F) / static_cast<float>(count), pose));
      SINEW_TRY(local_to_model(*model.skeleton, pose, matrices));
      if (index * postures_per_clip % count < postures_per_clip) motion.postures.push_back(matrices);
      Stance& stance = motion.stances.emplace_back();
      for (const PlannedPart& part : plan.parts) stance.push_back(to_rigid_transform(matrices[part.joint]));
    }
  }
  return motion;
}

Vec3 bone_of(const Flesh& flesh, const PlannedPart& part) { return normalize(part.tip - flesh.at(part.joint), y_axis); }

RagdollJoint fit_link(const Flesh& flesh, const Plan& plan, std::size_t index, std::span<const Stance> stances) {
  const PlannedPart& part = plan.parts[index];
  const RigidTransform &own = flesh.bind[part.joint], &parent = flesh.bind[plan.parts[part.parent].joint];
  Linkage linkage{bone_of(flesh, part), normalize(own.position - parent.position, bone_of(flesh, part))};
  for (const Stance& stance : stances) {
    const Quat relative = inverse(stance[part.parent].rotation) * stance[index].rotation;
    linkage.turns.push_back(parent.rotation * relative * inverse(own.rotation));
  }
  RagdollJoint link = anatomical_limits(flesh, plan, part, linkage);
  link.axes = normalize(inverse(own.rotation) * link.axes);
  link.parent_axes = normalize(inverse(parent.rotation) * link.parent_axes);
  return link;
}

RagdollShape fit_part_shape(const Flesh& flesh, const Plan& plan, const Cloud& cloud) {
  const PlannedPart& part = plan.parts[cloud.part];
  const bool is_upright =
      part.role == Role::pelvis || part.role == Role::spine || part.role == Role::head || part.role == Role::foot;
  const Quat axes = axes_along(is_upright ? plan.up : bone_of(flesh, part), plan.belly);
  RagdollShape piece = fit_shape(cloud.points, axes, flesh.size);
  piece.offset = inverse(flesh.bind[part.joint]) * piece.offset;
  piece.offset.rotation = normalize(piece.offset.rotation);
  return piece;
}

void add_followers(const Flesh& flesh, const Plan& plan, std::vector<RagdollPart>& parts) {
  for (const int joint : plan.tree.order) {
    const int part = plan.moving[joint], parent = flesh.skeleton.parents()[joint];
    if (plan.parts[part].joint == joint) continue;
    const bool is_led = parent >= 0 && plan.moving[parent] == part;
    if (!is_led) parts[part].followers.push_back(flesh.skeleton.joint_names()[joint]);
  }
}

// By volume, less that of what is only worn or held, and then the lightest are raised.
Result<void> share_mass(const Plan& plan, float size, std::vector<RagdollPart>& parts) {
  for (std::size_t index = 0; index < parts.size(); ++index) {
    RagdollPart& part = parts[index];
    SINEW_ASSIGN(const Shape unit, scaled(part.shapes[0].shape, Vec3{1, 1, 1} / size));
    SINEW_ASSIGN(const MassProperties solid, mass_properties(unit, 1));
    part.mass_share = plan.parts[index].role == Role::prop ? 0 : solid.mass;
  }
  const float least = std::ranges::max(parts, {}, &RagdollPart::mass_share).mass_share / most_overall_ratio;
  const auto raise = [&](RagdollPart& part, const RagdollPart& neighbor) {
    part.mass_share = max(part.mass_share, max(least, neighbor.mass_share / most_neighbor_ratio));
  };
  for (std::size_t index = parts.size() - 1; index > 0; --index) raise(parts[parts[index].parent], parts[index]);
  for (std::size_t index = 1; index < parts.size(); ++index) raise(parts[index], parts[parts[index].parent]);
  float total = 0;
  for (const RagdollPart& part : parts) total += part.mass_share;
  for (RagdollPart& part : parts) part.mass_share /= total;
  return {};
}

bool parts_overlap(const RagdollPart& a, const RigidTransform& at_a, const RagdollPart& b, const RigidTransform& at_b) {
  for (const RagdollShape& first : a.shapes) {
    for (const RagdollShape& second : b.shapes) {
      const Result<bool> found = shapes_overlap(first.shape, at_a * first.offset, second.shape, at_b * second.offset);
      if (found && *found) return true;
    }
  }
  return false;
}

// Those that overlap in the bind pose, and those that the clips keep inside each other for a quarter of the time.
std::vector<std::array<int, 2>> find_ignored_pairs(std::span<const RagdollPart> parts, const Stance& bind,
                                                   std::span<const Stance> stances) {
  const std::size_t count = std::min(stances.size(), most_overlap_samples);
  std::vector<std::array<int, 2>> pairs;
  for (int a = 0; a < static_cast<int>(parts.size()); ++a) {
    for (int b = a + 1; b < static_cast<int>(parts.size()); ++b) {
      if (parts[b].parent == a) continue;
      const auto overlap_in = [&](const Stance& stance) {
        return parts_overlap(parts[a], stance[a], parts[b], stance[b]);
      };
      std::size_t times = 0;
      for (std::size_t i = 0; i < count; ++i) times += overlap_in(stances[i * stances.size() / count]) ? 1 : 0;
      if (overlap_in(bind) || 4 * times > count) pairs.push_back({a, b});
    }
  }
  return pairs;
}

Result<RagdollDescription> fit(const Prefab& model, const RagdollFitDef& def) {
  if (std::ranges::none_of(model.parts, [](const PrefabPart& part) { return part.binding >= 0; })) {
    return make_error(ErrorCode::invalid_argument, "it has no skinned mesh to fit a ragdoll to");
  }
  const Flesh flesh(model);
  if (!(flesh.size > 0) || !is_finite(flesh.whole.area)) {
    return make_error(ErrorCode::invalid_argument, "its skin has no area in the bind pose to fit a ragdoll to");
  }
  SINEW_ASSIGN(const Plan plan, plan_parts(flesh, def.roles));
  SINEW_ASSIGN(const Motion motion, sample_clips(model, def, plan));
  std::vector<Cloud> clouds = gather_clouds(flesh, plan);
  add_postures(flesh, plan, motion.postures, clouds);

  // One that stands on the ground walks along it, however it leans.
  const Vec3 forward = plan.up.y > 0.95F ? normalize(plan.forward * Vec3{1, 0, 1}) : plan.forward;
  RagdollDescription description{.mass = def.mass, .forward = forward, .belly = plan.belly};
  Stance bind;
  for (std::size_t index = 0; index < plan.parts.size(); ++index) {
    const PlannedPart& part = plan.parts[index];
    bind.push_back(flesh.bind[part.joint]);
    description.parts.push_back({.joint = flesh.skeleton.joint_names()[part.joint],
                                 .parent = part.parent,
                                 .link = index == 0 ? RagdollJoint{} : fit_link(flesh, plan, index, motion.stances)});
  }
  for (const Cloud& cloud : clouds) description.parts[cloud.part].shapes.push_back(fit_part_shape(flesh, plan, cloud));
  add_followers(flesh, plan, description.parts);
  SINEW_TRY(share_mass(plan, flesh.size, description.parts));
  description.ignored_pairs = find_ignored_pairs(description.parts, bind, motion.stances);
  SINEW_TRY(validate(description));
  return description;
}

}  // namespace
}  // namespace fitting

Result<RagdollDescription> fit_ragdoll(const Prefab& model, const RagdollFitDef& def) {
  const StandardFloatMode mode;
  SINEW_TRY(validate(model));
  Result<RagdollDescription> description = fitting::fit(model, def);
  if (!description) return with_context(model.name.empty() ? "the model" : model.name, description.error());
  return description;
}

}  // namespace sinew
