// A saved mover is a version byte and then the fields below, in their order. An optional one follows a byte that says
// whether it is there.
#include "character/mover_checks.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "physics/limits.hpp"

namespace sinew {
namespace {

constexpr std::uint8_t mover_version = 1;

struct MoverWriter {
  ByteWriter& bytes;

  template <class... Values>
  void operator()(const Values&... values) {
    (bytes.write(values), ...);
  }
  void flag(bool value) { bytes.write(static_cast<std::uint8_t>(value)); }
  template <class T>
  const T* optional(const std::optional<T>& value) {
    flag(value.has_value());
    return value ? &*value : nullptr;
  }
};

struct MoverReader {
  ByteReader& bytes;
  bool is_sound = true;

  template <class... Values>
  void operator()(Values&... values) {
    ((values = bytes.read<Values>()), ...);
  }
  void flag(bool& value) {
    const auto byte = bytes.read<std::uint8_t>();
    is_sound = is_sound && byte <= 1;
    value = byte != 0;
  }
  template <class T>
  T* optional(std::optional<T>& value) {
    bool is_there = false;
    flag(is_there);
    return is_there ? &value.emplace() : nullptr;
  }
};

bool is_within(Vec3 v, float limit) { return is_finite(v) && max_component(abs(v)) <= limit; }

bool is_place(const RigidTransform& place) {
  return is_within(place.position, 2 * max_coordinate) && abs(dot(place.rotation, place.rotation) - 1) < 0.01F;
}

}  // namespace

struct MoverFields {
  template <class SomeMover, class Fields>
  static void list(SomeMover& mover, Fields& fields) {
    auto& def = mover.def_;
    fields(def.position, def.heading, def.radius, def.height, def.mass, def.max_slope, def.step_height,
           def.snap_distance, def.acceleration, def.air_acceleration, def.turn_speed, def.push_force, def.gravity_scale,
           def.jump_grace, def.group, def.layers, def.mask, def.user_value, mover.body_, mover.shape_);
    fields(mover.input_.velocity);
    if (auto* heading = fields.optional(mover.input_.heading)) fields(*heading);
    fields.flag(mover.input_.is_flying);
    if (auto* motion = fields.optional(mover.root_motion_)) fields(motion->translation, motion->yaw);
    fields(mover.jump_speed_, mover.jump_patience_, mover.air_patience_, mover.place_, mover.body_velocity_,
           mover.heading_, mover.own_velocity_, mover.carried_velocity_, mover.travel_velocity_, mover.resistance_,
           mover.shove_, mover.ground_place_, mover.belt_velocity_);
    if (auto* ground = fields.optional(mover.ground_)) {
      fields(ground->shape, ground->body, ground->shape_value, ground->body_value, ground->point, ground->normal,
             ground->velocity);
    }
    fields.flag(mover.is_placed_);
    fields.flag(mover.is_crushed_);
  }

  static void forget_user_values(Mover& mover) {
    mover.def_.user_value = 0;
    if (mover.ground_) mover.ground_->shape_value = mover.ground_->body_value = 0;
  }

  static bool is_sound(const Mover& mover) {
    const RootMotion travel = mover.root_motion_.value_or(RootMotion{});
    const MoverGround ground = mover.ground_.value_or(MoverGround{});
    bool is_sound = check(mover.def_) && is_place(mover.place_) && is_place(mover.ground_place_) &&
                    is_within(ground.point, 2 * max_coordinate) && is_within(ground.normal, 2) &&
                    ground.normal.y > 0.01F && is_within(mover.resistance_, 2) && is_finite(mover.travel_velocity_);
    for (const Vec3 velocity : {mover.input_.velocity, travel.translation, mover.body_velocity_, mover.own_velocity_,
                                mover.carried_velocity_, mover.belt_velocity_, ground.velocity}) {
      is_sound = is_sound && is_within(velocity, max_speed);
    }
    for (const float amount : {mover.jump_speed_, mover.jump_patience_, mover.air_patience_, mover.shove_}) {
      is_sound = is_sound && amount >= 0 && amount <= max_speed;
    }
    for (const float angle : {mover.heading_, mover.input_.heading.value_or(0), travel.yaw}) {
      is_sound = is_sound && abs(angle) <= 2 * pi;
    }
    return is_sound;
  }
};

Mover without_user_values(Mover mover) {
  MoverFields::forget_user_values(mover);
  return mover;
}

void Mover::save(ByteWriter& writer) const {
  writer.write(mover_version);
  MoverWriter fields{writer};
  MoverFields::list(*this, fields);
}

Result<Mover> Mover::restore(ByteReader& reader) {
  const StandardFloatMode mode;
  if (const auto version = reader.read<std::uint8_t>(); version > mover_version) {
    return make_error(ErrorCode::unsupported, "the saved mover is of version ", version, ", from a later release");
  }
  Mover mover;
  MoverReader fields{reader};
  MoverFields::list(mover, fields);
  if (reader.ok() && fields.is_sound && MoverFields::is_sound(mover)) return mover;
  return make_error(ErrorCode::malformed, "the saved state of a mover is damaged or cut short");
}

}  // namespace sinew
