// A particle answers an impulse alike in every direction. So a constraint is solved exactly, friction and all, by
// taking its whole impulse out of the velocities and choosing a new one; and since that is kept as a vector, its normal
// can follow the particles from one substep to the next.
#include "physics/particle_kernel.hpp"

#include "physics/limits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particle_kernel.cpp"
#include <hwy/foreach_target.h>

#include "physics/body_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

template <ConstraintKind kind>
class WideConstraints {
 public:
  HWY_INLINE WideConstraints(ParticleBlock& block, int lane, ParticleRows rows)
      : block_(block), lane_(lane), rows_(rows) {
    at_a_ = at_b_ = gather(rows.motion, a(), &ParticleRow::shift);
    const WideVec3 offset = load(block.offset, lane);
    const WideFloat distance = load(block.distance + lane);
    inverse_mass_ = at_a_.w;
    if constexpr (has_b) {
      at_b_ = gather(rows.motion, b(), &ParticleRow::shift);
      const WideVec3 between = offset + (xyz(at_a_) - xyz(at_b_));
      const WideFloat apart = length(between);
      inverse_mass_ = at_a_.w + at_b_.w;
      normal_ = between * (splat(1) / max(apart, splat(1e-12F)));
      gap_ = apart - distance;
    } else {
      normal_ = offset;
      gap_ = dot(offset, xyz(at_a_)) - distance;
    }
    if constexpr (is_link) {
      const WideMask pulls = friction_or_side() < splat(0);
      normal_ = select(pulls, -normal_, normal_);
      gap_ = select(pulls, negate(gap_), gap_);
    }
    mass_ = select(inverse_mass_ > splat(0), splat(1) / max(inverse_mass_, splat(1e-30F)), splat(0));
  }

  HWY_INLINE void warm_start() const { apply(load(block_.impulse, lane_), velocities(rows_.motion), rows_.motion); }

  HWY_INLINE void solve(const Yield& yield, bool is_relaxing) const {
    const Velocities now = velocities(rows_.motion);
    const WideVec3 before = load(block_.impulse, lane_), free = now.a - now.b - before * inverse_mass_;
    const WideFloat opening = dot(free, normal_), zero = splat(0);
    WideMask is_open = gap_ > zero;
    if constexpr (is_link) is_open = hn::AndNot(friction_or_side() == zero, is_open);

    WideFloat excess = opening;
    if (!is_relaxing) {
      const WideFloat steering = is_link ? steer_link(yield) : steer_contact(yield, opening);
      excess = select(is_open, opening + gap_ * splat(1 / yield.duration),
                      (opening + steering) * splat(1 - yield.softness.leak));
    }
    const WideFloat wanted = negate(mass_ * excess);
    WideFloat push = max(wanted, zero);
    if constexpr (is_link) push = select(friction_or_side() == zero, wanted, push);

    WideVec3 impulse = with_friction(push, free, opening);
    // What has yet to touch keeps its speed, which it may need for a bounce.
    if (is_relaxing) impulse = select(is_open, before, impulse);
    store(impulse, block_.impulse, lane_);
    apply(impulse - before, now, rows_.motion);
  }

  /// Newton's law for one contact at a time, which can never add energy.
  HWY_INLINE bool bounce(const Yield& yield) const {
    const Velocities coasting = velocities(rows_.coasting);
    const WideFloat restitution = load(block_.restitution + lane_), closing = dot(coasting.b - coasting.a, normal_);
    const WideMask hits = hn::And(hn::And(closing > splat(min_bounce_speed), gap_ < closing * splat(yield.duration)),
                                  hn::And(restitution > splat(0), mass_ > splat(0)));
    if (!is_any(hits)) return false;

    // A velocity is that of the middle of its substep, and the particles still stand at the start.
    WideVec3 gain = xyz(gather(rows_.coasting, a(), &CoastRow::gain));
    if constexpr (has_b) gain = gain - xyz(gather(rows_.coasting, b(), &CoastRow::gain));
    const WideVec3 velocity = coasting.a - coasting.b - gain * splat(0.5F);
    const WideFloat opening = dot(velocity, normal_);
    const WideFloat push = max(negate(opening), splat(0)) * mass_ * (splat(1) + restitution);
    const WideVec3 impulse = with_friction(push, velocity, opening);
    apply(impulse, coasting, rows_.coasting, hits);
    apply(impulse, velocities(rows_.motion), rows_.motion, hits);
    return true;
  }

 private:
  static constexpr bool has_b = kind != ConstraintKind::wall;
  static constexpr bool is_link = kind == ConstraintKind::link;

  struct Velocities {
    WideVec3 a, b;
  };

  HWY_INLINE const std::int32_t* a() const { return block_.a + lane_; }
  HWY_INLINE const std::int32_t* b() const { return block_.b + lane_; }
  HWY_INLINE WideFloat friction_or_side() const { return load(block_.friction_or_side + lane_); }

  HWY_INLINE WideFloat steer_link(const Yield& yield) const {
    return clamp(gap_ * splat(yield.softness.bias_rate), splat(-yield.max_steering), splat(yield.max_steering));
  }

  /// A contact is a spring only as far as its load compresses it. Any overlap beyond that is taken out by moving the
  /// particles, by their inverse masses, so that it never turns into speed.
  HWY_INLINE WideFloat steer_contact(const Yield& yield, WideFloat opening) const {
    const auto [rate, leak] = yield.softness;
    const WideFloat sag = max(negate(opening), splat(0)) * splat(leak / ((1 - leak) * rate));
    const WideFloat overlap = max(negate(gap_) - sag, splat(0));
    const WideVec3 move =
        normal_ * (min(overlap * splat(rate), splat(yield.max_steering)) * splat(yield.duration) * mass_);
    scatter(moved(at_a_, move), rows_.motion, a(), &ParticleRow::shift);
    if constexpr (has_b) scatter(moved(at_b_, -move), rows_.motion, b(), &ParticleRow::shift);
    return (gap_ + overlap) * splat(rate);
  }

  HWY_INLINE static WideVec4 moved(const WideVec4& at, const WideVec3& move) {
    return {at.x + move.x * at.w, at.y + move.y * at.w, at.z + move.z * at.w, at.w};
  }

  template <class Row>
  HWY_INLINE Velocities velocities(const Row* rows) const {
    return {xyz(gather(rows, a(), &Row::velocity)), has_b ? xyz(gather(rows, b(), &Row::velocity)) : splat(Vec3{})};
  }

  template <class Row>
  HWY_INLINE void apply(const WideVec3& impulse, const Velocities& now, Row* rows,
                        WideMask lanes = hn::FirstN(FloatTag(), lane_count)) const {
    scatter(widen(select(lanes, now.a + impulse * at_a_.w, now.a)), rows, a(), &Row::velocity);
    if constexpr (has_b) scatter(widen(select(lanes, now.b - impulse * at_b_.w, now.b)), rows, b(), &Row::velocity);
  }

  /// `push` along the normal, and as much across it as stops the sliding, within Coulomb's cone.
  HWY_INLINE WideVec3 with_friction(WideFloat push, const WideVec3& velocity, WideFloat opening) const {
    if constexpr (is_link) return normal_ * push;
    const WideVec3 slip = velocity - normal_ * opening;
    const WideFloat grip = min(mass_, friction_or_side() * push / max(length(slip), splat(1e-12F)));
    return normal_ * push - slip * grip;
  }

  ParticleBlock& block_;
  int lane_;
  ParticleRows rows_;
  WideVec3 normal_;
  WideFloat gap_, mass_, inverse_mass_;
  WideVec4 at_a_, at_b_;  ///< As ParticleRow::shift.
};

template <ConstraintKind kind>
HWY_FLATTEN bool resolve(ParticlePass pass, std::span<ParticleBlock> blocks, ParticleRows rows, Yield yield) {
  bool has_bounced = false;
  for (ParticleBlock& block : blocks) {
    for (int lane = 0; lane < block_width; lane += lane_count) {
      if (pass == ParticlePass::bounce && !is_any(load(block.restitution + lane) > splat(0))) continue;
      const WideConstraints<kind> constraints(block, lane, rows);
      if (pass == ParticlePass::warm_start) {
        constraints.warm_start();
      } else if (pass == ParticlePass::bounce) {
        has_bounced = constraints.bounce(yield) || has_bounced;
      } else {
        constraints.solve(yield, pass == ParticlePass::relax);
      }
    }
  }
  return has_bounced;
}

}  // namespace

bool resolve_particle_blocks(ParticlePass pass, ConstraintKind kind, std::span<ParticleBlock> blocks, ParticleRows rows,
                             const Yield& yield) {
  if (kind == ConstraintKind::pair) return resolve<ConstraintKind::pair>(pass, blocks, rows, yield);
  if (kind == ConstraintKind::link) return resolve<ConstraintKind::link>(pass, blocks, rows, yield);
  return resolve<ConstraintKind::wall>(pass, blocks, rows, yield);
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(resolve_particle_blocks);

bool resolve_particle_blocks(ParticlePass pass, ConstraintKind kind, std::span<ParticleBlock> blocks, ParticleRows rows,
                             const Yield& yield) {
  return HWY_DYNAMIC_DISPATCH(resolve_particle_blocks)(pass, kind, blocks, rows, yield);
}

}  // namespace sinew
#endif
