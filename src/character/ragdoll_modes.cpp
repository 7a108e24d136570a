// What the game asks of a ragdoll: modes, strengths and hits.
#include <algorithm>

#include "anim/checks.hpp"
#include "character/ragdoll_state.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "physics/validation.hpp"

namespace sinew {
namespace {

/// The share of a hit's weakness that passes each joint.
constexpr float weakness_falloff = 0.8F;
/// In m/s: the most that one hit may give the whole body.
constexpr float max_hit_speed = 1000;

}  // namespace

Result<void> check_mode(RagdollMode mode) {
  if (mode <= RagdollMode::limp) return {};
  return make_error(ErrorCode::invalid_argument, "there is no ragdoll mode ", static_cast<int>(mode));
}

Result<void> check_strength(float strength) { return check_range("strength", strength, 0, max_ragdoll_strength); }

bool RagdollState::is_among(int part, RagdollParts parts) const {
  while (part > parts.first && !parts.is_alone) part = parent_of(part);
  return part == parts.first;
}

Result<void> RagdollState::set_mode(RagdollMode mode, RagdollParts parts, float fade) {
  const StandardFloatMode float_mode;
  SINEW_TRY(check_part(parts.first));
  SINEW_TRY(check_mode(mode));
  SINEW_TRY(check_seconds(fade, "the fade"));
  for (int part = 0; part < part_count(); ++part) {
    if (is_among(part, parts)) parts_[part].mode = static_cast<std::uint32_t>(mode);
  }
  take_roles(fade);
  return {};
}

Result<RagdollMode> RagdollState::mode(int part) const {
  SINEW_TRY(check_part(part));
  return parts_[part].set_mode();
}

Result<void> RagdollState::set_strength(float strength, RagdollParts parts) {
  const StandardFloatMode float_mode;
  SINEW_TRY(check_part(parts.first));
  SINEW_TRY(check_strength(strength));
  for (int part = 0; part < part_count(); ++part) {
    if (is_among(part, parts)) parts_[part].strength = strength;
  }
  take_roles(standard_blend_time);
  return {};
}

Result<float> RagdollState::strength(int part) const {
  SINEW_TRY(check_part(part));
  return parts_[part].strength;
}

Result<void> RagdollState::set_pelvis_strength(float strength) {
  const StandardFloatMode float_mode;
  SINEW_TRY(check_exists());
  SINEW_TRY(check_strength(strength));
  whole_.pelvis_strength = strength;
  take_roles(standard_blend_time);
  return {};
}

Result<void> RagdollState::hit(const RagdollHit& hit) {
  const StandardFloatMode float_mode;
  SINEW_TRY(check_part(hit.part));
  SINEW_TRY(check_range("hit's weakness", hit.weakness, 0, 1));
  SINEW_TRY(check_seconds(hit.recovery, "the recovery"));
  SINEW_TRY(check_range("size of the hit's impulse", length(hit.impulse), 0, *def_.mass * max_hit_speed));
  if (hit.point) SINEW_TRY(check_position("hit's point", *hit.point));
  if (!body_exists(hit.part)) return make_error(ErrorCode::stale_id, "the body of part ", hit.part, " was destroyed");

  for (int part = 0; part < part_count(); ++part) {
    float weakness = hit.weakness;
    for (int a = part, b = hit.part; a != b; weakness *= weakness_falloff) (a > b ? a : b) = parent_of(std::max(a, b));
    if (weakness < parts_[part].present_weakness()) continue;
    parts_[part].weakness = weakness;
    parts_[part].recovery = {hit.recovery};
  }
  whole_.reeling = {max(max(hit.recovery, whole_.tick), whole_.reeling.seconds - whole_.reeling.elapsed)};
  take_roles(standard_blend_time);
  strike(hit);
  return {};
}

// A light part would leave at many times the speed of the blow, and its joint would open before it could pass the
// impulse on. So what would take it past a brisk speed goes to its parents at once.
void RagdollState::strike(const RagdollHit& hit) {
  constexpr float brisk_speed = 8;
  Bodies& bodies = simulation_->bodies();
  const float size = length(hit.impulse);
  float left = size;
  for (int part = hit.part; left > 0; part = parent_of(part)) {
    const std::int32_t body = body_of(part);
    const float share = parts_[part].has(has_joint) ? min(left, bodies[body].mass * brisk_speed) : left;
    const Vec3 impulse = hit.impulse * (share / size);
    Vec3 arm = hit.point && part == hit.part ? *hit.point - bodies.pose(body).position : Vec3{};
    if (const float most = 2 * bodies[body].reach; length(arm) > most) arm = normalize(arm) * most;
    const VelocityRow after = bodies.velocity_after(body, impulse, cross(arm, impulse));
    simulation_->wake(body);
    bodies.set_velocity(body, xyz(after.linear), xyz(after.angular));
    left -= share;
  }
}

bool RagdollState::is_recovering() const {
  const auto is_easing = [](const PartState& part) { return !part.is_slack() && !part.handover.clock.is_over(); };
  return exists() && (!whole_.reeling.is_over() || std::ranges::any_of(parts_, is_easing));
}

}  // namespace sinew
