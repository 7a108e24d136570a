// Making a ragdoll's bodies, sizing them, and moving them in jumps.
#include <algorithm>
#include <utility>

#include "anim/skin_state.hpp"
#include "character/ragdoll_state.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "physics/validation.hpp"

namespace sinew {
namespace {

/// The shapes are made anew once the character's scale is this far from theirs.
constexpr float scale_tolerance = 0.01F;

/// The mean of the matrix's scales, negative if it mirrors.
Result<float> scale_of(const Mat3x4& model_to_world) {
  if (!is_finite(model_to_world) || !(abs(determinant(to_mat3(model_to_world))) > 1e-30F)) {
    return make_error(ErrorCode::invalid_argument, "the ragdoll's model_to_world must be finite and have an inverse");
  }
  SINEW_TRY(check_position("ragdoll's position", translation_of(model_to_world)));
  const Vec3 scale = to_transform(model_to_world).scale;
  const float mean = (abs(scale.x) + scale.y + scale.z) / 3;
  SINEW_TRY(check_range("ragdoll's scale", mean, 1e-6F, 1e6F));
  return (scale.x < 0 ? -1.F : 1.F) * (abs(mean - 1) < 1e-5F ? 1 : mean);
}

MassOverride mass_of(const RigPart& part, float whole_mass, float scale) {
  const Mat3 stretch = diagonal(scaled_by(Vec3{1, 1, 1}, scale));
  const float mass = whole_mass * part.mass;
  return {.mass = mass, .inertia = stretch * part.spread * stretch * mass};
}

Error blame_part(const RagdollPart& part, float scale, const Error& error) {
  return with_context(concatenate("the part \"", part.joint, "\" at a scale of ", scale), error);
}

}  // namespace

// A crowd's hulls stay in the cache only if there is one of each.
Result<std::shared_ptr<const SizedShapes>> RagdollState::share_shapes(float scale) const {
  for (const RagdollRoster::Entry& entry : roster_.lock()->entries) {
    const RagdollState& other = *entry.ragdoll;
    if (other.rig_ == rig_ && other.shapes_ && other.shapes_->scale == scale) return other.shapes_;
  }
  SizedShapes made{scale};
  for (const RagdollPart& part : rig_->description->parts) {
    made.parts.emplace_back();
    for (const RagdollShape& shape : part.shapes) {
      const Result<RagdollShape> sized = scaled_by(shape, scale);
      if (!sized) return blame_part(part, scale, sized.error());
      made.parts.back().push_back(*sized);
    }
  }
  return std::make_shared<const SizedShapes>(std::move(made));
}

Result<std::vector<std::vector<ShapeDef>>> RagdollState::sized_shapes(float scale) {
  SINEW_ASSIGN(shapes_, share_shapes(scale));
  std::vector<std::vector<ShapeDef>> all(parts_.size());
  for (int part = 0; part < part_count(); ++part) {
    for (const RagdollShape& shape : shapes_->parts[part]) {
      all[part].push_back({.shape = shape.shape,
                           .offset = shape.offset,
                           .friction = def_.friction,
                           .group = def_.group,
                           .layers = def_.layers,
                           .mask = def_.mask,
                           .user_value = def_.user_value});
      const Result<void> good = check(all[part].back(), BodyType::dynamic);
      if (!good) return blame_part(rig_->description->parts[part], scale, good.error());
    }
  }
  return all;
}

Result<void> RagdollState::build(World& world, Skin& skin, const RagdollDef& def) {
  SINEW_TRY(check_mode(def.mode));
  SINEW_TRY(check_strength(def.strength));
  SINEW_TRY(check_strength(def.pelvis_strength));
  SINEW_TRY(check_velocity("ragdoll's velocity", def.velocity, BodyType::dynamic));
  SINEW_ASSIGN(whole_.scale, scale_of(def.model_to_world));
  whole_.model_to_world = def.model_to_world;
  whole_.aimed_from = to_rigid_transform(def.model_to_world);
  whole_.pelvis_strength = def.pelvis_strength;

  // A skin that keeps its previous pose says how the limbs were moving.
  const SkinState& posed = SkinState::of(skin);
  const bool is_moving = posed.in_motion && posed.keeps_previous_pose() && posed.pace.is_full();
  for (const Pose* pose : {is_moving ? &posed.previous_and_displayed.front() : &posed.pose, &posed.pose}) {
    measure(*pose);
    for (int part = 0; part < part_count(); ++part) parts_[part].animation.advance(whole_.aimed_from * places_[part]);
  }
  const bool was_cut = std::ranges::any_of(parts_, [this](const PartState& part) {
    return length(part.animation.velocity(whole_.tick).linear) > cut_speed * rig_->size * abs(whole_.scale);
  });
  for (int index = 0; index < part_count(); ++index) {
    PartState& part = parts_[index];
    if (was_cut) part.animation.before = part.animation.now;
    part.animation.before.position -= def.velocity * whole_.tick;
    part.goal = part.animation;
    part.model_position = places_[index].position;
    part.mode = static_cast<std::uint32_t>(def.mode);
    part.strength = def.strength;
  }
  keep_carriage(posed.pose);
  whole_.animated_pelvis = places_[0];

  SINEW_TRY(add_bodies(world));
  set(awaits_pose, !posed.was_posed);
  take_roles(0);
  return {};
}

// All is checked first, since even a body that is made and destroyed changes the ids that come next.
Result<void> RagdollState::add_bodies(World& world) {
  SINEW_ASSIGN(const auto shapes, sized_shapes(whole_.scale));
  if (world.counts().bodies + part_count() > simulation_->def().max_bodies) {
    return make_error(ErrorCode::limit_exceeded, "the ragdoll's ", part_count(),
                      " bodies would take the world past its limit of ", simulation_->def().max_bodies);
  }
  std::vector<BodyDef> defs;
  for (int part = 0; part < part_count(); ++part) {
    const Stride& goal = parts_[part].goal;
    const Screw velocity = goal.velocity(whole_.tick);
    defs.push_back({.type = BodyType::kinematic,
                    .position = goal.now.position,
                    .rotation = goal.now.rotation,
                    .linear_velocity = velocity.linear,
                    .angular_velocity = velocity.angular,
                    .linear_damping = def_.linear_damping,
                    .angular_damping = def_.angular_damping,
                    .mass = mass_of(rig_->parts[part], *def_.mass, whole_.scale),
                    .is_gyroscopic = false,
                    .user_value = def_.user_value});
    SINEW_TRY(check(defs.back()));
  }

  const std::shared_ptr<RagdollRoster> roster = roster_.lock();
  for (int part = 0; part < part_count(); ++part) {
    bodies_[part] = simulation_->add_body(defs[part]);
    for (const ShapeDef& shape : shapes[part]) simulation_->add_collider(body_of(part), shape);
    constexpr std::uint64_t all = ~std::uint64_t{0};
    simulation_->bodies().set_kinship(body_of(part),
                                      {family_of(bodies_[0]), static_cast<std::uint32_t>(part), {all, all, all, all}});
    parts_[part].role = has_body | is_kinematic | is_guided | (part == 0 ? is_in_world : has_joint);
    note_goal_velocity(part);
    if (part == 0) continue;
    fit_joint(part, inverse(parts_[parent_of(part)].goal.now) * parts_[part].goal.now);
    const JointDef joint = joint_def(part);
    joints_[part] = simulation_->joints().add(
        {none, body_of(parent_of(part)), body_of(part), *joint.frames, joint.strength, false, def_.user_value},
        joint.kind);
  }
  // A world that has been rolled back hands out its ids again.
  if (const auto outdated = find_ragdoll_part(world, bodies_[0])) outdated->ragdoll->disown();
  set(in_the_world, true);
  roster->add(*this);
  return {};
}

Result<void> RagdollState::set_model_to_world(const Mat3x4& model_to_world) {
  SINEW_TRY(check_exists());
  if (model_to_world == whole_.model_to_world) return {};
  const StandardFloatMode float_mode;
  SINEW_ASSIGN(const float scale, scale_of(model_to_world));
  if (abs(scale - whole_.scale) > scale_tolerance * abs(whole_.scale)) SINEW_TRY(resize(scale));
  whole_.model_to_world = model_to_world;
  is_settled_ = shows_sleep_ = false;
  return {};
}

// A character that follows its animation grows from the model's origin, and one that lies loose from its pelvis.
Result<void> RagdollState::resize(float scale) {
  SINEW_ASSIGN(const auto shapes, sized_shapes(scale));
  const float growth = scale / std::exchange(whole_.scale, scale);
  Bodies& bodies = simulation_->bodies();
  const bool is_loose = !parts_[0].has(is_guided) && body_exists(0);
  const Vec3 center = is_loose ? bodies.transform(body_of(0)).position : whole_.aimed_from.position;
  const auto grow = [&](RigidTransform& place) { place.position = center + (place.position - center) * abs(growth); };
  for (int index = 0; index < part_count(); ++index) {
    PartState& part = parts_[index];
    for (Stride* stride : {&part.animation, &part.goal}) {
      grow(stride->before);
      grow(stride->now);
    }
    part.anchor *= abs(growth);
    if (!body_exists(index)) continue;
    const std::int32_t body = body_of(index);
    bodies.for_each_collider(body, [&](std::int32_t collider) { simulation_->remove_collider(collider); });
    for (const ShapeDef& shape : shapes[index]) simulation_->add_collider(body, shape);
    fit_friction(index);
    simulation_->set_mass(body, mass_of(rig_->parts[index], *def_.mass, scale));
    RigidTransform place = bodies.transform(body);
    grow(place);
    simulation_->set_transform(body, place);
  }
  for (Carriage* carriage : {&shown_, &held_}) {
    for (Mat3x4& offset : carriage->offsets) offset = to_mat3x4(diagonal(scaled_by(Vec3{1, 1, 1}, growth))) * offset;
  }
  set(knows_motion, false);
  if (growth < 0) set(awaits_pose, true);
  return {};
}

void RagdollState::teleport() {
  set(must_teleport, exists());
  is_settled_ = shows_sleep_ = false;
}

void RagdollState::carry(const RigidTransform& jump) {
  const auto carried = [&jump](const RigidTransform& place) {
    return RigidTransform{transform_point(jump, place.position), normalize(jump.rotation * place.rotation)};
  };
  Bodies& bodies = simulation_->bodies();
  for (int index = 0; index < part_count(); ++index) {
    PartState& part = parts_[index];
    for (Stride* stride : {&part.animation, &part.goal}) *stride = {carried(stride->before), carried(stride->now)};
    part.goal_velocity = rotate(jump.rotation, part.goal_velocity);
    if (part.has(is_in_world)) part.handover.carry(jump);
    if (!part.has(has_body)) continue;
    const Screw velocity = rotate(jump.rotation, velocity_of(index));
    simulation_->set_transform(body_of(index), carried(bodies.transform(body_of(index))));
    bodies.set_velocity(body_of(index), velocity.linear, velocity.angular);
  }
}

Screw RagdollState::velocity_of(int part) const {
  const VelocityRow& row = simulation_->bodies().rows().velocities[body_of(part)];
  return {xyz(row.linear), xyz(row.angular)};
}

}  // namespace sinew
