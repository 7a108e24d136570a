#include "sinew/physics/forces.hpp"

#include "collision/query_checks.hpp"
#include "core/float_mode.hpp"
#include "physics/limits.hpp"
#include "physics/lookup.hpp"
#include "physics/validation.hpp"

namespace sinew {
namespace {

constexpr float max_coefficient = 1e15F;
constexpr float max_rate = 1e6F;

template <class Def>
Result<void> check_hooke(const Def& def) {
  SINEW_TRY(check_range("rest length", def.rest_length, 0, max_coordinate));
  SINEW_TRY(check_range("stiffness", def.stiffness, 0, max_coefficient));
  return check_range("damping", def.damping, 0, max_coefficient);
}

Result<void> check_numbers(const SpringDef& def) { return check_hooke(def); }
Result<void> check_numbers(const BungeeDef& def) { return check_hooke(def); }
Result<void> check_numbers(const GravityDef& def) { return check_gravity(def.acceleration); }

Result<void> check_numbers(const DragDef& def) {
  SINEW_TRY(check_range("linear drag", def.linear, 0, max_coefficient));
  SINEW_TRY(check_range("quadratic drag", def.quadratic, 0, max_coefficient));
  return check_components("wind", def.wind, max_speed);
}

Result<void> check_numbers(const StiffSpringDef& def) {
  SINEW_TRY(check_range("rest length", def.rest_length, 0, max_coordinate));
  SINEW_TRY(check_range("frequency", def.frequency, 0, max_rate));
  return check_range("damping ratio", def.damping_ratio, 0, max_rate);
}

Result<void> check_numbers(const BuoyancyDef& def) {
  SINEW_TRY(validate(def.surface));
  SINEW_TRY(check_range("water's density", def.density, 0, max_rate));
  SINEW_TRY(check_range("linear drag", def.linear_drag, 0, max_rate));
  SINEW_TRY(check_range("angular drag", def.angular_drag, 0, max_rate));
  return check_components("current", def.current, max_speed);
}

Result<void> check_numbers(const CustomForceDef& def) {
  if (def.generator != nullptr) return {};
  return make_error(ErrorCode::invalid_argument, "a custom force needs a generator, but its pointer is null");
}

Result<void> check_force_target(const ForceTarget& target, bool is_spring_end, const Simulation& simulation) {
  if (target.point) SINEW_TRY(check_position("target's point", *target.point));
  switch (target.kind) {
    case ForceTarget::Kind::body:
      SINEW_TRY(find(simulation, target.body));
      return {};
    case ForceTarget::Kind::particle:
      SINEW_TRY(find(simulation.particles().store().ids(), target.particle, "particle"));
      return {};
    case ForceTarget::Kind::anchor:
      if (is_spring_end && target.point) return {};
      return make_error(ErrorCode::invalid_argument, "an anchor must have a point, and be the end of a spring");
    case ForceTarget::Kind::everything:
      if (!is_spring_end) return {};
      return make_error(ErrorCode::invalid_argument, "the end of a spring must be one body, particle or anchor");
  }
  return make_error(ErrorCode::invalid_argument, "there is no kind of target ", static_cast<int>(target.kind));
}

bool are_one_thing(const ForceTarget& a, const ForceTarget& b) {
  if (a.kind != b.kind) return false;
  if (a.kind == ForceTarget::Kind::anchor) return true;
  return a.kind == ForceTarget::Kind::body ? a.body == b.body : a.particle == b.particle;
}

Result<void> check_id(ForceId force, const Simulation& simulation) {
  if (simulation.generators().contains(force)) return {};
  return make_error(ErrorCode::stale_id, "force ", force.index, " of generation ", force.generation,
                    " or its target has been destroyed, or it was never in this world");
}

}  // namespace

Result<void> check_generator(const ForceDef& def, const Simulation& simulation) {
  const auto [first, second] = targets_of(def);
  SINEW_TRY(check_force_target(*first, second != nullptr, simulation));
  if (second != nullptr) {
    SINEW_TRY(check_force_target(*second, true, simulation));
    if (are_one_thing(*first, *second)) {
      return make_error(ErrorCode::invalid_argument, "both ends of the spring are fixed to the same thing");
    }
  }
  return std::visit([](const auto& kind) { return check_numbers(kind); }, def);
}

ForceGenerator::ForceGenerator() : whereabouts_(std::make_shared<ForceGenerator*>(this)) {}
ForceGenerator::ForceGenerator(const ForceGenerator& /*other*/) : ForceGenerator() {}
// NOLINTNEXTLINE(bugprone-unhandled-self-assignment): nothing is assigned.
ForceGenerator& ForceGenerator::operator=(const ForceGenerator& /*other*/) { return *this; }
ForceGenerator::~ForceGenerator() { *whereabouts_ = nullptr; }

WorldForces World::forces() { return WorldForces(*state_); }

Result<ForceId> WorldForces::create(const ForceDef& def) const {
  const StandardFloatMode mode;
  SINEW_TRY(check_generator(def, *simulation_));
  return simulation_->generators().add(def);
}

Result<void> WorldForces::set_def(ForceId force, const ForceDef& def) const {
  const StandardFloatMode mode;
  SINEW_TRY(check_id(force, *simulation_));
  SINEW_TRY(check_generator(def, *simulation_));
  simulation_->generators().set(force, def);
  return {};
}

Result<void> WorldForces::destroy(ForceId force) const {
  SINEW_TRY(check_id(force, *simulation_));
  simulation_->generators().remove(force);
  return {};
}

bool WorldForces::contains(ForceId force) const { return simulation_->generators().contains(force); }

Result<ForceDef> WorldForces::def(ForceId force) const {
  SINEW_TRY(check_id(force, *simulation_));
  return simulation_->generators().def(force);
}

}  // namespace sinew
