#include "physics/generators.hpp"

#include <type_traits>

#include "physics/force_fields.hpp"
#include "sinew/physics/debug_draw.hpp"

namespace sinew {
namespace {

constexpr int recipients_per_piece = 128;

/// A spring wakes a sleeping end when the other has been moved this far, in metres, or is a particle this fast, in m/s.
constexpr float waking_distance = 0.001F;
constexpr float waking_speed = 0.05F;

template <class Def>
concept IsSpring = requires(Def def) {
  def.rest_length;
};

/// Calls whichever of `visits` takes the kind of generator that `def` holds, if any does.
template <class... Visits>
void visit_kind(const ForceDef& def, const Visits&... visits) {
  struct Overloads : Visits... {
    using Visits::operator()...;
  };
  std::visit(
      [&]<class Def>(const Def& kind) {
        if constexpr (std::is_invocable_v<Overloads, const Def&>) Overloads{visits...}(kind);
      },
      def);
}

}  // namespace

ForceTargets targets_of(const ForceDef& def) {
  return std::visit(
      []<class Def>(const Def& kind) -> ForceTargets {
        if constexpr (IsSpring<Def>) {
          return {&kind.a, &kind.b};
        } else {
          return {&kind.target};
        }
      },
      def);
}

Generators::Generators(Bodies& bodies, ParticleStore& particles, Sleep& sleep, Allocator* allocator)
    : bodies_(bodies), particles_(particles), sleep_(sleep), generators_(allocator), stiff_springs_(allocator) {}

ForceId Generators::add(const ForceDef& def) {
  wake_targets(def);
  return generators_.insert({def});
}

void Generators::set(ForceId id, const ForceDef& def) {
  wake_targets(generators_[id.index].def);
  wake_targets(def);
  generators_[id.index] = {def};
}

void Generators::remove(ForceId id) {
  wake_targets(def(id));
  generators_.erase(id);
}

bool Generators::is_live(const ForceTarget& target) const {
  if (target.kind == ForceTarget::Kind::body) return bodies_.ids().contains(target.body);
  return target.kind != ForceTarget::Kind::particle || particles_.ids().contains(target.particle);
}

bool Generators::is_live(const ForceDef& def) const {
  const auto [first, second] = targets_of(def);
  return is_live(*first) && (second == nullptr || is_live(*second));
}

void Generators::for_each_custom(FunctionRef<void(ForceId, ForceGenerator&)> visit) const {
  for (std::uint32_t index = 0; index < generators_.slot_count(); ++index) {
    const ForceId id = generators_.id_at(index);
    if (!contains(id)) continue;
    if (const auto* custom = std::get_if<CustomForceDef>(&def(id))) visit(id, *custom->generator);
  }
}

void Generators::wake(const ForceTarget& target) {
  if (target.kind == ForceTarget::Kind::everything) sleep_.wake_all();
  if (target.kind == ForceTarget::Kind::body && is_live(target))
    sleep_.wake(static_cast<std::int32_t>(target.body.index));
}

void Generators::wake_targets(const ForceDef& def) {
  const auto [first, second] = targets_of(def);
  wake(*first);
  if (second != nullptr) wake(*second);
}

template <class Visit>
void Generators::for_each_generator(const Visit& visit) {
  for (std::uint32_t index = 0; index < generators_.slot_count(); ++index) {
    if (generators_.is_live(index)) visit(generators_.id_at(index), generators_[index]);
  }
}

/// Visits those that can be moved, on the team's threads if there is one.
template <class Visit>
void Generators::for_each_recipient(const ForceTarget& target, const Recipients& recipients, Team* team,
                                    const Visit& visit) {
  const auto offer = [&](const Recipient& recipient) {
    if (recipient.inverse_mass > 0) visit(recipient);
  };
  if (target.kind != ForceTarget::Kind::everything) return offer(recipients.of(target));

  const std::span<const std::int32_t> moving = bodies_.moving();
  const int body_count = static_cast<int>(moving.size()), count = body_count + particles_.size();
  const auto loop = [&](int begin, int end, int /*member*/) {
    for (int place = begin; place < end; ++place) {
      if (place >= body_count) {
        offer(recipients.of_particle(static_cast<std::int32_t>(particles_.columns().ids[place - body_count].index)));
      } else if (moving[place] != nobody) {
        offer(recipients.of_body(moving[place]));
      }
    }
  };
  team != nullptr ? team->parallel_for(count, recipients_per_piece, loop) : loop(0, count, 0);
}

// Drag, buoyancy and stiff springs answer the forces that come before them.
void Generators::apply(Vec3 gravity, int substeps, float dt, Team& team) {
  if (generators_.size() > 0) bodies_.rows().loads.start();
  const Recipients recipients(bodies_, particles_, gravity, substeps, dt);
  prepare(recipients);
  for_each_generator([&](ForceId, const Generator& generator) {
    visit_kind(
        generator.def, [&](const GravityDef& def) { apply_gravity(def, recipients, team); },
        [&](const CustomForceDef& def) { apply_custom(def, recipients, dt); },
        [&](const IsSpring auto& def) { apply_spring(def, recipients, dt); });
  });
  for_each_generator([&](ForceId, const Generator& generator) {
    visit_kind(
        generator.def, [&](const DragDef& def) { apply_drag(def, recipients, dt, team); },
        [&](const BuoyancyDef& def) { apply_buoyancy(def, recipients, gravity, dt, team); });
  });
  apply_stiff_springs(stiff_springs_, recipients, dt);
  stiff_springs_.clear();
}

// All waking is done before any force is found, so that a body never gets only some of its forces. It runs along a
// chain of springs in one sweep or the next, which goes the other way.
void Generators::prepare(const Recipients& recipients) {
  const std::uint32_t count = generators_.slot_count();
  int sleepers = -1;
  for (bool is_backwards = false; sleepers != bodies_.sleeping_count(); is_backwards = !is_backwards) {
    sleepers = bodies_.sleeping_count();
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t index = is_backwards ? count - 1 - i : i;
      if (!generators_.is_live(index)) continue;
      Generator& generator = generators_[index];
      if (is_live(generator.def)) {
        visit_kind(generator.def, [&](const IsSpring auto& def) { wake_ends(generator, def, recipients); });
      } else {
        remove(generators_.id_at(index));
      }
    }
  }
}

bool Generators::is_restless(const Recipient& end, const Recipients& recipients) const {
  if (end.body != none) return sleep_.is_restless(end.body);
  return length(end.linear_velocity) > waking_speed || recipients.load(end).force != Vec3{};
}

// Springs join no islands. A restless end keeps the other awake, so the two come to be still together. If merely being
// awake did that, two that fall asleep at different times would wake each other for ever.
template <class Def>
void Generators::wake_ends(Generator& generator, const Def& def, const Recipients& recipients) {
  const Recipient a = recipients.of(def.a), b = recipients.of(def.b);
  const Vec3 span = span_between(a, b);
  const bool is_taut =
      is_enabled(a) && is_enabled(b) && (!std::is_same_v<Def, BungeeDef> || length(span) > def.rest_length);
  const bool has_changed =
      is_taut != generator.was_taut || (is_taut && distance(span, generator.span) > waking_distance);
  const bool is_lively = is_taut && (is_restless(a, recipients) || is_restless(b, recipients));
  if (!has_changed && !is_lively) return;

  for (const std::int32_t body : {a.body, b.body}) {
    if (body == none || bodies_[body].type != BodyType::dynamic) continue;
    if (is_lively || bodies_.is_asleep(body)) sleep_.wake(body);
  }
  generator.span = span;
  generator.was_taut = is_taut;
}

template <class Def>
void Generators::apply_spring(const Def& def, const Recipients& recipients, float dt) {
  const Recipient a = recipients.of(def.a), b = recipients.of(def.b);
  if (a.inverse_mass + b.inverse_mass == 0 || !is_enabled(a) || !is_enabled(b)) return;
  if constexpr (std::is_same_v<Def, StiffSpringDef>) {
    const float mass = 1 / (inverse_mass_awake(a) + inverse_mass_awake(b));
    stiff_springs_.push_back({a, b, mass, def.rest_length, def.frequency, def.damping_ratio});
  } else {
    pull_together(a, b, spring_force(a, b, def, dt), recipients);
  }
}

void Generators::apply_gravity(const GravityDef& def, const Recipients& recipients, Team& team) {
  for_each_recipient(def.target, recipients, &team, [&](const Recipient& recipient) {
    recipients.add(recipient, {def.acceleration / recipient.inverse_mass, {}});
  });
}

void Generators::apply_custom(const CustomForceDef& def, const Recipients& recipients, float dt) {
  for_each_recipient(def.target, recipients, nullptr, [&](const Recipient& recipient) {
    ForceSubject subject{.transform = recipient.pose,
                         .center = recipient.pose.position,
                         .linear_velocity = recipient.linear_velocity,
                         .angular_velocity = recipient.angular_velocity};
    if (recipient.body != none) {
      subject.body = bodies_.ids().id_at(recipient.body);
      subject.transform = recipient.pose * inverse(bodies_[recipient.body].mass_frame);
      subject.mass = bodies_[recipient.body].mass;
    } else {
      subject.particle = particles_.ids().id_at(recipient.particle);
      subject.mass = particles_.traits(recipient.particle).mass;
    }
    recipients.add(recipient, def.generator->generate(subject, dt));
  });
}

void Generators::apply_drag(const DragDef& def, const Recipients& recipients, float dt, Team& team) {
  for_each_recipient(def.target, recipients, &team, [&](const Recipient& recipient) {
    recipients.add(recipient, drag_on(recipient, recipients.load(recipient), def, dt));
  });
}

void Generators::apply_buoyancy(const BuoyancyDef& def, const Recipients& recipients, Vec3 gravity, float dt,
                                Team& team) {
  for_each_recipient(def.target, recipients, &team, [&](const Recipient& recipient) {
    const Displacement displacement =
        recipient.body != none ? displacement_of_body(recipient, bodies_, def.surface)
                               : displacement_of_ball(recipient, particles_.radius(recipient.particle), def.surface);
    if (displacement.volume == 0) return;
    const Vec3 momentum = recipient.body != none ? bodies_.spin_momentum(recipient.body) : Vec3{};
    recipients.add(recipient,
                   buoyancy_on(recipient, recipients.load(recipient), displacement, momentum, def, gravity, dt));
  });
}

void Generators::draw(DebugDraw& drawer) const {
  if (!drawer.wants(DebugItem::force)) return;
  const Recipients recipients(bodies_, particles_, {}, 1, 0);
  for (std::uint32_t index = 0; index < generators_.slot_count(); ++index) {
    if (!contains(generators_.id_at(index))) continue;
    const auto [a, b] = targets_of(generators_[index].def);
    if (b != nullptr) drawer.line(recipients.of(*a).point(), recipients.of(*b).point(), DebugItem::force);
  }
}

}  // namespace sinew
