// A particle answers an impulse alike in every direction. So a constraint is solved exactly, friction and all, by
// taking its whole impulse out of the velocities and choosing a new one; and since that is kept as a vector, its normal
// can follow the particles from one substep to the next.
#include "physics/particle_kernel.hpp"

#include <cmath>

#include "physics/limits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particle_kernel.cpp"
#include <hwy/foreach_target.h>

#include "physics/body_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

/// Runs each phase on all of a block before the next, with a State for each vector. A constraint is one long chain of
/// operations, and this lets the processor work on several at once. A phase may return whether its vector needs the
/// rest, which are left out if none does. Returns whether they all ran.
template <class State, class... Phases>
HWY_INLINE bool in_phases(const Phases&... phases) {
  constexpr int vector_count = block_width / lane_count;
  State states[vector_count];
  const auto run = [&](const auto& phase) HWY_ATTR {
    constexpr bool always_goes_on = std::is_void_v<decltype(phase(states[0], 0))>;
    bool goes_on = always_goes_on;
    HWY_UNROLL(2)
    for (int vector = 0; vector < vector_count; ++vector) {
      if constexpr (always_goes_on) {
        phase(states[vector], vector * lane_count);
      } else {
        goes_on |= phase(states[vector], vector * lane_count);
      }
    }
    return goes_on;
  };
  return (run(phases) && ...);
}

/// One kind of row, at the two ends of a vector of constraints. A wall has only `a`.
template <bool has_b>
struct WideEnds {
  WideVec4 a, b;

  template <class Block>
  HWY_INLINE void read(const ParticleRow* rows, const Block& block, int lane) {
    a = gather(rows, block.a + lane, &ParticleRow::value);
    if constexpr (has_b) b = gather(rows, block.b + lane, &ParticleRow::value);
  }

  /// Stores them, changed by `impulse` as the inverse masses of `velocities` share it.
  template <class Block>
  HWY_INLINE void push(const WideVec3& impulse, const WideEnds& velocities, ParticleRow* rows, const Block& block,
                       int lane) const {
    const auto write = [&](const WideVec3& v, WideFloat w, const std::int32_t* ends) HWY_ATTR {
      scatter({v.x, v.y, v.z, w}, rows, ends + lane, &ParticleRow::value);
    };
    write(xyz(a) + impulse * velocities.a.w, a.w, block.a);
    if constexpr (has_b) write(xyz(b) - impulse * velocities.b.w, b.w, block.b);
  }

  HWY_INLINE WideVec3 difference() const { return has_b ? xyz(a) - xyz(b) : xyz(a); }
  /// Of velocities.
  HWY_INLINE WideFloat inverse_mass() const { return has_b ? a.w + b.w : a.w; }
};

HWY_INLINE WideMask is_nonzero(const WideVec3& v) { return abs(v.x) + abs(v.y) + abs(v.z) > splat(0); }

/// The impulse that a link is to have. `free` is the speed at which its gap would open if it had none.
HWY_INLINE WideFloat link_push(WideFloat free, WideFloat mass, WideFloat bias, WideFloat side, float leak) {
  const WideMask is_rod = side == splat(0);
  const WideFloat share = select(hn::AndNot(is_rod, bias > splat(0)), splat(-1), splat(leak - 1));
  return max((free + bias) * (mass * share), hn::IfThenElseZero(is_rod, splat(-HUGE_VALF)));
}

template <ConstraintKind kind>
class BlockSolver {
 public:
  static constexpr bool has_b = kind != ConstraintKind::wall;
  static constexpr bool is_link = kind == ConstraintKind::link;

  HWY_INLINE BlockSolver(ParticleBlock& block, const ParticleRows& rows, const Yield& yield)
      : block_(block), rows_(rows), yield_(yield) {}

  HWY_INLINE void warm_start() const {
    in_phases<State>(
        [&](State& state, int lane) HWY_ATTR {
          state.change = load(block_.impulse, lane);
          return is_any(is_nonzero(state.change));
        },
        read_velocities(), apply());
  }

  /// To begin with, the whole impulse stands for the normal.
  HWY_INLINE void start_aim(AimedLinks& aim) const {
    std::memcpy(aim.a, block_.a, sizeof aim.a);
    std::memcpy(aim.b, block_.b, sizeof aim.b);
    std::memcpy(aim.normal, block_.impulse, sizeof aim.normal);
    std::memcpy(aim.side, block_.friction_or_side, sizeof aim.side);
    for (float& push : aim.push) push = 1;
  }

  template <bool is_relaxing>
  HWY_INLINE void solve_links(AimedLinks& aim) const {
    const auto solve = [&](State& state, int lane) HWY_ATTR {
      const WideFloat side = load(aim.side + lane), last_push = load(aim.push + lane);
      const WideVec3 before = load(aim.normal, lane) * last_push;
      const WideFloat free = dot(state.now.difference() - before * state.now.inverse_mass(), state.normal);
      const WideMask is_open = hn::AndNot(side == splat(0), state.gap > splat(0));
      if constexpr (is_relaxing) {
        const WideFloat push = link_push(free, state.mass, splat(0), side, 0);
        store(select(is_open, last_push, push), aim.push + lane);
        state.change = select(is_open, splat(Vec3{}), state.normal * push - before);
      } else {
        const WideFloat limit = splat(yield_.max_steering);
        const WideFloat bias = select(is_open, state.gap * splat(1 / yield_.duration),
                                      clamp(state.gap * splat(yield_.softness.bias_rate), negate(limit), limit));
        const WideFloat push = link_push(free, state.mass, bias, side, yield_.softness.leak);
        store(state.normal, aim.normal, lane);
        store(push, aim.push + lane);
        store(bias, aim.bias + lane);
        state.change = state.normal * push - before;
      }
    };
    in_phases<State>(measure(), read_velocities(), solve, apply());
  }

  HWY_INLINE void solve_contacts() const {
    const auto may_act = [&](State& state, int lane) HWY_ATTR {
      find_free_velocity(state, lane);
      state.excess = state.opening + state.gap * splat(1 / yield_.duration);
      return is_any(hn::Or(is_nonzero(load(block_.impulse, lane)), min(state.gap, state.excess) < splat(0)));
    };
    // A contact is a spring only as far as its load compresses it. Any overlap beyond that is taken out by moving the
    // particles, by their inverse masses, so that it never turns into speed.
    const auto solve = [&](State& state, int lane) HWY_ATTR {
      const auto [rate, leak] = yield_.softness;
      const WideFloat sag = max(negate(state.opening), splat(0)) * splat(leak / ((1 - leak) * rate));
      state.overlap = max(negate(state.gap) - sag, splat(0));
      const WideFloat soft_excess = (state.opening + (state.gap + state.overlap) * splat(rate)) * splat(1 - leak);
      replace_impulse(state, lane, stop(state, select(state.gap > splat(0), state.excess, soft_excess), lane));
    };
    const auto overlaps = [](State& state, int /*lane*/) HWY_ATTR { return is_any(state.overlap > splat(0)); };
    const auto separate = [&](State& state, int lane) HWY_ATTR {
      const WideFloat speed = min(state.overlap * splat(yield_.softness.bias_rate), splat(yield_.max_steering));
      state.shifts.push(state.normal * (speed * splat(yield_.duration) * state.mass), state.now, rows_.shifts, block_,
                        lane);
    };
    in_phases<State>(measure(), read_velocities(), may_act, solve, apply(), overlaps, separate);
  }

  /// What has yet to touch keeps its speed, which it may need for a bounce.
  HWY_INLINE void relax_contacts() const {
    const auto touches = [](State& state, int /*lane*/) HWY_ATTR { return is_any(state.gap <= splat(0)); };
    const auto relax = [&](State& state, int lane) HWY_ATTR {
      find_free_velocity(state, lane);
      replace_impulse(state, lane,
                      select(state.gap > splat(0), load(block_.impulse, lane), stop(state, state.opening, lane)));
    };
    in_phases<State>(measure(), touches, read_velocities(), relax, apply());
  }

  /// Newton's law for one contact at a time, which can never add energy.
  HWY_INLINE bool bounce() const {
    struct Bounce : State {
      WideEnds<has_b> coasting;
      WideMask hits;
    };
    const auto is_bouncy = [&](Bounce& state, int lane) HWY_ATTR {
      state.hits = load(block_.restitution + lane) > splat(0);
      return is_any(state.hits);
    };
    const auto hits = [&](Bounce& state, int lane) HWY_ATTR {
      state.coasting.read(rows_.coasting, block_, lane);
      const WideFloat closing = negate(dot(state.coasting.difference(), state.normal));
      state.hits =
          hn::And(state.hits, hn::And(closing > splat(min_bounce_speed), state.gap < closing * splat(yield_.duration)));
      return is_any(state.hits);
    };
    // A velocity is that of the middle of its substep, and the particles still stand at the start.
    const auto reflect = [&](Bounce& state, int lane) HWY_ATTR {
      WideEnds<has_b> gains;
      gains.read(rows_.gains, block_, lane);
      state.free = state.coasting.difference() - gains.difference() * splat(0.5F);
      state.opening = dot(state.free, state.normal);
      const WideFloat excess = state.opening * (splat(1) + load(block_.restitution + lane));
      state.change = select(state.hits, stop(state, excess, lane), splat(Vec3{}));
      state.coasting.push(state.change, state.now, rows_.coasting, block_, lane);
      return is_any(hn::And(state.hits, state.mass > splat(0)));
    };
    return in_phases<Bounce>(is_bouncy, measure(), hits, read_velocities(), reflect, apply());
  }

 private:
  struct State {
    WideEnds<has_b> shifts, now;
    WideVec3 normal;  ///< The way that it can push `a`.
    WideFloat gap, mass;
    WideVec3 free;      ///< The velocity of `a` from `b`, if it had no impulse.
    WideFloat opening;  ///< The part of that along the normal.
    WideFloat excess, overlap;
    WideVec3 change;  ///< In its impulse.
  };

  HWY_INLINE auto measure() const {
    return [this](State& state, int lane) HWY_ATTR {
      state.shifts.read(rows_.shifts, block_, lane);
      const WideVec3 offset = load(block_.offset, lane);
      const WideFloat distance = load(block_.distance + lane);
      if constexpr (has_b) {
        const WideVec3 between = offset + state.shifts.difference();
        const WideFloat apart = length(between);
        WideFloat sign = splat(1);
        if constexpr (is_link) sign = select(load(block_.friction_or_side + lane) < splat(0), splat(-1), sign);
        state.normal = between * (sign / max(apart, splat(1e-12F)));
        state.gap = is_link ? (apart - distance) * sign : apart - distance;
      } else {
        state.normal = offset;
        state.gap = dot(offset, state.shifts.difference()) - distance;
      }
    };
  }

  HWY_INLINE auto read_velocities() const {
    return [this](State& state, int lane) HWY_ATTR {
      state.now.read(rows_.velocities, block_, lane);
      state.mass = reciprocal_or_zero(state.now.inverse_mass());
    };
  }

  HWY_INLINE auto apply() const {
    return [this](State& state, int lane)
               HWY_ATTR { state.now.push(state.change, state.now, rows_.velocities, block_, lane); };
  }

  HWY_INLINE void find_free_velocity(State& state, int lane) const {
    state.free = state.now.difference() - load(block_.impulse, lane) * state.now.inverse_mass();
    state.opening = dot(state.free, state.normal);
  }

  HWY_INLINE void replace_impulse(State& state, int lane, const WideVec3& impulse) const {
    state.change = impulse - load(block_.impulse, lane);
    store(impulse, block_.impulse, lane);
  }

  /// The impulse that takes out `excess` if that is negative, and stops the sliding as far as Coulomb's cone allows.
  HWY_INLINE WideVec3 stop(const State& state, WideFloat excess, int lane) const {
    const WideFloat push = max(negate(state.mass * excess), splat(0));
    if constexpr (is_link) return state.normal * push;
    const WideVec3 slip = state.free - state.normal * state.opening;
    const WideFloat limit = load(block_.friction_or_side + lane) * push;
    return state.normal * push - slip * min(state.mass, limit / max(length(slip), splat(1e-12F)));
  }

  ParticleBlock& block_;
  const ParticleRows& rows_;
  const Yield& yield_;
};

HWY_INLINE void repeat_links(AimedLinks& aim, ParticleRow* velocities, float leak) {
  struct State {
    WideEnds<true> now;
    WideFloat change;
  };
  in_phases<State>([&](State& state, int lane) HWY_ATTR { state.now.read(velocities, aim, lane); },
                   [&](State& state, int lane) HWY_ATTR {
                     const WideFloat before = load(aim.push + lane), inverse_mass = state.now.inverse_mass();
                     const WideFloat free = dot(state.now.difference(), load(aim.normal, lane)) - before * inverse_mass;
                     const WideFloat push = link_push(free, reciprocal_or_zero(inverse_mass), load(aim.bias + lane),
                                                      load(aim.side + lane), leak);
                     store(push, aim.push + lane);
                     state.change = push - before;
                   },
                   [&](State& state, int lane) HWY_ATTR {
                     state.now.push(load(aim.normal, lane) * state.change, state.now, velocities, aim, lane);
                   });
}

/// Starts to fetch the first `size` bytes of the block that is some way after `index`.
template <std::size_t size, class Block>
HWY_INLINE void fetch_ahead(std::span<Block> blocks, std::size_t index) {
  constexpr std::size_t lead = 4;
  if (index + lead < blocks.size()) prefetch(reinterpret_cast<const std::byte(&)[size]>(blocks[index + lead]));
}

template <ConstraintKind kind, ParticlePass pass>
HWY_NOINLINE HWY_FLATTEN bool resolve(ParticleBatch& batch, int grade, const ParticleRows rows, const Yield yield) {
  constexpr bool is_link = kind == ConstraintKind::link;
  constexpr std::size_t used_size = pass == ParticlePass::bounce ? offsetof(ParticleBlock, partner)
                                    : is_link && pass != ParticlePass::warm_start
                                        ? offsetof(ParticleBlock, impulse)
                                        : offsetof(ParticleBlock, restitution);
  const std::span<ParticleBlock> blocks = batch.blocks(grade);
  const std::span<AimedLinks> aims = is_link ? batch.aims(grade) : std::span<AimedLinks>();
  bool has_bounced = false;
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    if constexpr (pass != ParticlePass::repeat) fetch_ahead<used_size>(blocks, index);
    if constexpr (is_link && pass != ParticlePass::bounce) fetch_ahead<sizeof(AimedLinks)>(aims, index);
    const BlockSolver<kind> solver(blocks[index], rows, yield);
    if constexpr (pass == ParticlePass::warm_start) {
      solver.warm_start();
      if constexpr (is_link) solver.start_aim(aims[index]);
    } else if constexpr (pass == ParticlePass::bounce) {
      has_bounced |= solver.bounce();
    } else if constexpr (pass == ParticlePass::repeat) {
      repeat_links(aims[index], rows.velocities, yield.softness.leak);
    } else if constexpr (is_link) {
      solver.template solve_links<pass == ParticlePass::relax>(aims[index]);
    } else {
      pass == ParticlePass::relax ? solver.relax_contacts() : solver.solve_contacts();
    }
  }
  return has_bounced;
}

template <ConstraintKind kind>
bool resolve(ParticlePass pass, ParticleBatch& batch, int grade, ParticleRows rows, const Yield& yield) {
  if (pass == ParticlePass::warm_start) return resolve<kind, ParticlePass::warm_start>(batch, grade, rows, yield);
  if (pass == ParticlePass::bounce) return resolve<kind, ParticlePass::bounce>(batch, grade, rows, yield);
  if (pass == ParticlePass::solve) return resolve<kind, ParticlePass::solve>(batch, grade, rows, yield);
  if (pass == ParticlePass::relax) return resolve<kind, ParticlePass::relax>(batch, grade, rows, yield);
  return resolve<ConstraintKind::link, ParticlePass::repeat>(batch, grade, rows, yield);
}

}  // namespace

bool resolve_particle_blocks(ParticlePass pass, ParticleBatch& batch, int grade, ParticleRows rows,
                             const Yield& yield) {
  if (batch.kind() == ConstraintKind::pair) return resolve<ConstraintKind::pair>(pass, batch, grade, rows, yield);
  if (batch.kind() == ConstraintKind::link) return resolve<ConstraintKind::link>(pass, batch, grade, rows, yield);
  return resolve<ConstraintKind::wall>(pass, batch, grade, rows, yield);
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(resolve_particle_blocks);

bool resolve_particle_blocks(ParticlePass pass, ParticleBatch& batch, int grade, ParticleRows rows,
                             const Yield& yield) {
  return HWY_DYNAMIC_DISPATCH(resolve_particle_blocks)(pass, batch, grade, rows, yield);
}

}  // namespace sinew
#endif
