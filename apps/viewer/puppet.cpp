#include "viewer/puppet.hpp"

#include <algorithm>

namespace sinew {

void Puppet::set(const PuppetSettings& settings) {
  let_go();
  if (settings.mode && !ragdoll_) ragdoll_ = or_throw(exhibit_.scene().create_ragdoll(exhibit_.instance().id));
  if (!settings.mode && ragdoll_) {
    or_throw(exhibit_.skin().detach(*ragdoll_));
    std::exchange(ragdoll_, nullptr)->destroy();
  }
  settings_ = settings;
  set_floor(floor_height_);
  apply();
}

void Puppet::apply() {
  if (!ragdoll_) return;
  const RagdollMode mode = grip_ && settings_.mode == RagdollMode::animated ? RagdollMode::powered : *settings_.mode;
  const Result<int> limp_part = ragdoll_->find_part(settings_.limp_joint);
  if (!limp_part) settings_.limp_joint.clear();

  // Part by part, so that one which keeps its mode is not disturbed.
  const std::vector<RagdollPart>& parts = ragdoll_->description().parts;
  std::vector<bool> hangs(parts.size());
  for (int part = 0; part < std::ssize(parts); ++part) {
    hangs[part] = (limp_part && part == *limp_part) || (part > 0 && hangs[parts[part].parent]);
    const RagdollMode wanted = hangs[part] ? RagdollMode::limp : mode;
    if (or_throw(ragdoll_->mode(part)) != wanted) or_throw(ragdoll_->set_mode(wanted, {part, true}));
  }
  or_throw(ragdoll_->set_strength(settings_.strength));
  or_throw(ragdoll_->set_pelvis_strength(settings_.pelvis_strength));
  or_throw(exhibit_.skin().set_weight(*ragdoll_, settings_.weight));
}

void Puppet::set_floor(float height) {
  floor_height_ = height;
  if (!ragdoll_) return;
  if (!floor_) floor_ = or_throw(world().create_body({.type = BodyType::static_body}, {.shape = Plane{}}));
  or_throw(world().set_transform(floor_, {.position = {0, height, 0}}));
}

void Puppet::push(Vec3 direction) {
  if (!ragdoll_) return;
  const std::vector<RagdollPart>& parts = ragdoll_->description().parts;
  const auto heaviest = std::max_element(parts.begin(), parts.end(), [](const RagdollPart& a, const RagdollPart& b) {
    return a.mass_share < b.mass_share;
  });
  or_throw(ragdoll_->hit({.part = static_cast<int>(heaviest - parts.begin()), .impulse = normalize(direction) * 60}));
}

bool Puppet::grab(const Ray& ray) {
  let_go();
  if (!ragdoll_) return false;
  const auto is_part = [this](const ShapeRef& shape) { return find_ragdoll_part(world(), shape.body).has_value(); };
  const auto cast = world().queries().cast_ray(ray, {.accept = is_part});
  if (!cast || !*cast) return false;  // A camera that is far enough out makes a ray too long to cast.

  const QueryHit& hit = **cast;
  const RigidTransform hand{hit.point, {}};
  const JointFrames frames{hand, inverse(or_throw(world().transform(hit.body))) * hand};
  const float mass = ragdoll_->description().mass;
  const JointAxis spring{
      .motor = {.mode = MotorMode::position, .spring = {.frequency = 3, .mass = mass / 2}, .max_force = 25 * mass}};
  const JointDef def{.body_b = hit.body, .frames = frames, .kind = SixDofJoint{.x = spring, .y = spring, .z = spring}};
  grip_ = {or_throw(world().joints().create(def)), hit.body, frames, hit.fraction};
  apply();
  return true;
}

void Puppet::drag(const Ray& ray) {
  if (!grip_) return;
  Vec3& hand = grip_->frames.on_a.position;
  hand = point_at(ray, grip_->fraction);
  hand.y = max(hand.y, floor_height_);
  if (!world().joints().set_frames(grip_->joint, grip_->frames)) let_go();
}

void Puppet::let_go() {
  if (!grip_) return;
  const JointId joint = std::exchange(grip_, std::nullopt)->joint;
  if (world().contains(joint)) or_throw(world().joints().destroy(joint));
  apply();
}

std::pair<Vec3, Vec3> Puppet::pull() const {
  return {transform_point(or_throw(world().transform(grip_->body)), grip_->frames.on_b.position),
          grip_->frames.on_a.position};
}

}  // namespace sinew
