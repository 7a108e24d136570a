#include "sinew/anim/foot_placement.hpp"

#include <utility>

#include "anim/ik/goal_seeker.hpp"
#include "anim/ik/limb.hpp"
#include "anim/ik/rig_checks.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"

namespace sinew {

// The friend that may derive from FootPlacement. The class that computes stays local, so the linker never shares it.
class FootPlacer : public FootPlacement {};

namespace {

constexpr float longest_setting = 1e6F;

// How the ground under one foot differs from the model's floor.
struct Footing {
  float height = 0;  // Metres.
  Vec3 tilt;         // A rotation vector in the world's space.
};

// As saved. The last is followed by the rise.
enum SavedFooting : std::uint8_t { no_footing, level_footing, risen_footing };

struct Leg {
  ik::Limb limb;
  Footing footing;  // Smoothed.
  // As animated, in the model's space. Scratch.
  Vec3 ankle;
  Mat3 foot_axes;
};

class GroundFitter final : public FootPlacer {
 public:
  GroundFitter(const FootPlacementDef& def, int pelvis, std::span<const Leg> legs, Allocator* allocator)
      : skeleton_(def.skeleton),
        ground_(def.ground),
        legs_(legs.begin(), legs.end(), allocator),
        pelvis_(pelvis),
        settings_{def.max_rise, def.max_drop, def.ankle_height, def.max_tilt, def.smoothing, def.ground_moves},
        description_(def) {}

  Result<void> set_model_to_world(const Mat3x4& model_to_world) override {
    const StandardFloatMode float_mode;
    if (model_to_world == model_to_world_) return {};
    if (!ik::inverse_if_any(model_to_world)) {
      return make_error(ErrorCode::invalid_argument, "the model-to-world matrix must be finite and have an inverse");
    }
    const float rise = dot(translation_of(model_to_world) - translation_of(model_to_world_), normalize(upward()));
    rise_ = abs(rise_ + rise) < longest_setting ? rise_ + rise : 0;
    model_to_world_ = model_to_world;
    is_settled_ = false;
    return {};
  }

  void snap() override { has_footing_ = is_settled_ = false; }

  void update(float dt, Pose& pose, const Blend& blend) override {
    if (!ik::fits(*skeleton_, pose, blend)) return;
    if (!(blend.weight > 0)) {
      has_footing_ = false;
      is_settled_ = true;
      return;
    }
    const StandardFloatMode float_mode;
    ik::Figure figure(*skeleton_, pose);
    feel_ground(figure, dt);
    const bool pelvis_moved = move_pelvis(figure, blend.joint_weight(pelvis_));
    for (const Leg& leg : legs_) {
      const float weight = blend.joint_weight(leg.limb.end);
      const bool is_level = leg.footing.height == 0 && leg.footing.tilt == Vec3{};
      if (weight > 0 && (pelvis_moved || !is_level)) place_foot(figure, leg, weight);
    }
  }

  Result<void> check_fit(const Skeleton& skeleton) const override {
    return ik::check_same_joints(*skeleton_, skeleton);
  }

  bool is_idle() const override { return is_settled_ && !settings_.ground_moves; }

  void save(ByteWriter& writer) const override {
    writer.write(model_to_world_);
    const std::uint8_t stance = !has_footing_ ? no_footing : rise_ == 0 ? level_footing : risen_footing;
    writer.write(stance);
    if (stance == risen_footing) writer.write(rise_);
    writer.write(static_cast<std::uint32_t>(legs_.size()));
    for (const Leg& leg : legs_) writer.write(leg.footing);
  }

  Result<void> restore(ByteReader& reader) override {
    const StandardFloatMode float_mode;
    const auto model_to_world = reader.read<Mat3x4>();
    const auto stance = reader.read<std::uint8_t>();
    const float rise = stance == risen_footing ? reader.read<float>() : 0;
    const auto leg_count = reader.read<std::uint32_t>();
    ByteReader footings(reader.read_bytes(leg_count * sizeof(Footing)));
    bool is_sound =
        reader.ok() && stance <= risen_footing && abs(rise) < longest_setting && ik::inverse_if_any(model_to_world);
    for (ByteReader each = footings; each.remaining() > 0;) {
      const auto footing = each.read<Footing>();
      is_sound = is_sound && abs(footing.height) <= longest_setting && length(footing.tilt) <= pi / 2;
    }
    if (!is_sound) return make_error(ErrorCode::malformed, "the saved state of foot placement is damaged or cut short");
    if (leg_count != legs_.size()) {
      return make_error(ErrorCode::mismatch, "the saved state has ", leg_count, " legs, not ", legs_.size());
    }
    for (Leg& leg : legs_) leg.footing = footings.read<Footing>();
    model_to_world_ = model_to_world;
    has_footing_ = stance != no_footing;
    rise_ = rise;
    is_settled_ = false;
    return {};
  }

  std::string_view kind() const override { return foot_placement_kind; }
  void describe(ControllerDescription& description) const override { description_.describe(description); }
  std::uint64_t description_hash() const override { return description_.hash(); }

 private:
  struct Settings {
    float max_rise, max_drop, ankle_height, max_tilt, smoothing;
    bool ground_moves;
  };

  // One unit of the model's height, in the world.
  Vec3 upward() const { return transform_direction(model_to_world_, y_axis); }

  Footing probe(Vec3 ankle) const {
    const Vec3 floor = transform_point(model_to_world_, {ankle.x, 0, ankle.z}), up = normalize(upward());
    if (!is_finite(floor)) return {};
    const std::optional<GroundHit> hit = ground_(floor + up * settings_.max_rise, floor - up * settings_.max_drop);
    if (!hit || !is_finite(hit->point) || !is_finite(hit->normal)) return {};
    const AxisAngle slope = to_axis_angle(rotation_between(up, hit->normal));
    return {clamp(dot(hit->point - floor, up), -settings_.max_drop, settings_.max_rise),
            slope.axis * min(slope.angle, settings_.max_tilt)};
  }

  void feel_ground(const ik::Figure& figure, float dt) {
    const float step = dt > 0 ? min(dt, longest_setting) : 0;
    const float part = has_footing_ && settings_.smoothing > 0 ? step / (settings_.smoothing + step) : 1;
    const float rise = std::exchange(rise_, 0);
    has_footing_ = is_settled_ = true;
    for (Leg& leg : legs_) {
      leg.ankle = translation_of(figure.matrix(leg.limb.end));
      leg.foot_axes = figure.axes(leg.limb.end);
      const Footing found = probe(leg.ankle);
      // A stair stays behind as the model rises, and a lift goes with it. Neither is a change in the ground.
      const float unchanged =
          leg.footing.height + clamp(found.height - leg.footing.height, min(-rise, 0), max(-rise, 0));
      const Footing eased{lerp(unchanged, found.height, part), lerp(leg.footing.tilt, found.tilt, part)};
      const bool has_arrived = abs(eased.height - found.height) < 1e-4F && distance(eased.tilt, found.tilt) < 1e-3F;
      leg.footing = has_arrived ? found : eased;
      is_settled_ = is_settled_ && has_arrived;
    }
  }

  // Going with the lowest foot, it asks no leg to be longer than it is in the animation.
  bool move_pelvis(ik::Figure& figure, float weight) const {
    float lowest = legs_.front().footing.height;
    for (const Leg& leg : legs_) lowest = min(lowest, leg.footing.height);
    if (lowest * weight == 0) return false;
    const Vec3 offset = y_axis * (lowest * weight / length(upward()));
    figure.shift(pelvis_, offset);
    for (const Leg& leg : legs_) {
      if (!leg.limb.end_is_loose) continue;
      figure.shift(leg.limb.end, leg.ankle + offset - translation_of(figure.matrix(leg.limb.end)));
    }
    return true;
  }

  void place_foot(ik::Figure& figure, const Leg& leg, float weight) const {
    const float unit = length(upward()), lift = leg.ankle.y * unit;
    const float planted = clamp(1.5F - lift / (2 * settings_.ankle_height), 0, 1);
    const Vec3 tilt = leg.footing.tilt * (planted * weight);
    // A tilted sole is as far from the ankle as before, so straight down the ground must be further.
    const float slope_room = clamp(lift, 0, settings_.ankle_height) * (1 / cos(length(tilt)) - 1);
    float roll = 0;
    solve_limb(figure, leg.limb, {leg.ankle + y_axis * ((leg.footing.height * weight + slope_room) / unit)}, roll);

    const Mat3 outward = to_mat3(model_to_world_);
    figure.set_axes(leg.limb.end, inverse(outward) * to_mat3(from_rotation_vector(tilt)) * outward * leg.foot_axes);
  }

  std::shared_ptr<const Skeleton> skeleton_;
  GroundQuery ground_;
  std::pmr::vector<Leg> legs_;
  int pelvis_;
  Settings settings_;
  Mat3x4 model_to_world_;
  float rise_ = 0;  // Of the model, in metres, since the ground was last felt.
  bool has_footing_ = false;
  bool is_settled_ = false;
  ik::Description description_;
};

Result<void> check_settings(const FootPlacementDef& def) {
  SINEW_TRY(ik::check_has_skeleton(def.skeleton));
  if (!def.ground) return make_error(ErrorCode::invalid_argument, "foot placement needs a ground query");
  if (def.legs.empty()) return make_error(ErrorCode::invalid_argument, "foot placement needs at least one leg");
  SINEW_TRY(ik::check_range("max_rise", def.max_rise, 0, longest_setting));
  SINEW_TRY(ik::check_range("max_drop", def.max_drop, 0, longest_setting));
  SINEW_TRY(ik::check_range("ankle_height", def.ankle_height, 1e-6F, longest_setting));
  SINEW_TRY(ik::check_range("max_tilt", def.max_tilt, 0, 1.5F));
  return ik::check_range("smoothing", def.smoothing, 0, longest_setting);
}

}  // namespace

Result<std::shared_ptr<FootPlacement>> FootPlacement::create(const FootPlacementDef& def) {
  const StandardFloatMode float_mode;
  SINEW_TRY(check_settings(def));
  SINEW_ASSIGN(const int pelvis, ik::joint_below(*def.skeleton, def.pelvis, ik::model_space));
  std::vector<Leg> legs;
  for (const LimbDef& leg : def.legs) {
    SINEW_ASSIGN(const ik::Limb limb, ik::find_limb(*def.skeleton, leg));
    SINEW_TRY(ik::check_below(*def.skeleton, limb.upper, pelvis));
    legs.push_back({.limb = limb});
  }
  return ik::make_in<GroundFitter>(def.allocator, def, pelvis, legs);
}

}  // namespace sinew
