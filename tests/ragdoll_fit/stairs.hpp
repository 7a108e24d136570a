// A model, scaled to 1.8 m, goes limp at the top of ten steps.
#pragma once

#include <algorithm>
#include <functional>
#include <random>

#include "posed_mesh.hpp"
#include "sinew/character/ragdoll.hpp"
#include "sinew/character/ragdoll_fit.hpp"
#include "sinew/collision/shape_queries.hpp"

namespace sinew::test {

inline constexpr float figure_size = 1.8F, step_rise = 0.18F, step_run = 0.25F;
inline constexpr int step_count = 10;

/// The landing lies behind z = 0, and the steps go down from there.
inline std::vector<Aabb> stair_blocks() {
  std::vector<Aabb> blocks;
  for (int step = 0; step < step_count; ++step) {
    const auto down = static_cast<float>(step);
    blocks.push_back({{-6, -1, -4}, {6, (step_count - down) * step_rise, down * step_run}});
  }
  return blocks;
}

struct Push {
  float heading = 0;  ///< Of the character, from facing down the stairs.
  Vec3 velocity{0, 0, 2.5F};
  int clip = -1;  ///< It stands as in this clip, at this fraction of its length; or else at rest.
  float phase = 0;
};

/// Any heading, at 2 to 4 m/s, from a moment of any clip.
inline Push random_push(const Prefab& model, std::uint32_t seed) {
  std::mt19937 bits(seed);
  const auto between = [&](float low, float high) { return lerp(low, high, static_cast<float>(bits() % 1000) / 1000); };
  return {between(-pi, pi),
          {between(-0.5F, 0.5F), between(0, 1), between(2, 4)},
          static_cast<int>(bits() % (model.clips.size() + 1)) - 1,
          between(0, 1)};
}

/// The worst over all parts, in metres and radians.
struct Faults {
  float gap = 0;
  float past_limit = 0;
  float under_floor = 0;  ///< Of the shapes, below the floor or inside a step.
};

struct FallReport {
  float seconds = 0;  ///< Until it slept, or 8.
  bool is_asleep = false;
  Faults falling;        ///< The worst after any step.
  Faults lying;          ///< At the end. So are the rest.
  float descent = 0;     ///< Of the first part.
  float skin_depth = 0;  ///< Of the lowest vertex of any mesh, below the floor or inside a step.
  float stretch = 0;     ///< Of an edge of the mesh.
};

/// How far a swing-twist is outside its limits.
inline float past_limits(const RagdollJoint& link, Vec3 angles) {
  const float y = angles.y / (angles.y < 0 ? link.swing_y.low : link.swing_y.high);
  const float z = angles.z / (angles.z < 0 ? link.swing_z.low : link.swing_z.high);
  const float swing = length(Vec2{angles.y, angles.z}) * (1 - 1 / max(length(Vec2{y, z}), 1));
  return max(swing, max(link.twist.low - angles.x, angles.x - link.twist.high));
}

class StairFall {
 public:
  StairFall(const Prefab& model, const RagdollDescription& description, const Push& push = {}, const WorldDef& def = {})
      : model_(model), world(must(World::create(def))), skin(must(Skin::create({model.skeleton, model.bindings}))) {
    must(world.create_body({.type = BodyType::static_body}, {.shape = Plane{}}));
    for (const Aabb& block : blocks_) {
      must(world.create_body({.type = BodyType::static_body, .position = center_of(block)},
                             {.shape = Box{half_extents_of(block)}}));
    }
    if (push.clip >= 0) {
      const auto player = std::make_shared<ClipPlayer>(model.clip_set);
      must(skin.attach(player));
      must(player->play(push.clip));
      must(player->seek(push.phase * player->playing()->duration()));
      must(player->set_speed(0));
    }
    must(skin.update(0));
    ragdoll = must(Ragdoll::create(world, skin,
                                   {.description = std::make_shared<RagdollDescription>(description),
                                    .model_to_world = place_at_top(description, push.heading),
                                    .velocity = push.velocity,
                                    .mode = RagdollMode::limp}));
  }

  FallReport run(const std::function<void()>& after_step = {}) {
    FallReport report{.descent = place_of(0).position.y};
    const std::vector<Vec3> start = vertices();
    Skin* const skins[] = {&skin};
    constexpr float dt = 1.0F / 60;
    for (int tick = 1; tick <= 8 * 60 && !report.is_asleep; ++tick) {
      must(update_before_physics(world, skins, dt));
      must(world.step(dt));
      must(update_after_physics(world, skins, dt));
      report.seconds = static_cast<float>(tick) * dt;
      report.is_asleep =
          std::ranges::all_of(ragdoll->bodies(), [&](BodyId body) { return must(world.is_asleep(body)); });
      const Faults now = report.lying = measure(), worst = report.falling;
      report.falling = {max(worst.gap, now.gap), max(worst.past_limit, now.past_limit),
                        max(worst.under_floor, now.under_floor)};
      if (after_step) after_step();
    }
    report.descent -= place_of(0).position.y;
    const std::vector<Vec3> end = vertices();
    report.skin_depth = depth_of(std::ranges::max(end, {}, [&](Vec3 point) { return depth_of(point); }));
    report.stretch = most_stretch(model_, start, end);
    return report;
  }

  RigidTransform place_of(std::size_t part) const { return must(world.transform(ragdoll->bodies()[part])); }
  /// Of the part's shapes, below the floor or inside a step.
  float depth_of(std::size_t part) const {
    float depth = 0;
    for (const ShapeId shape : must(world.shapes_of(ragdoll->bodies()[part]))) {
      const ShapeDef def = must(world.shape_def(shape));
      const RigidTransform place = place_of(part) * def.offset;
      const Aabb box = bounds_of(def.shape, place);
      depth = max(depth, -box.lower.y);
      for (const Aabb& block : blocks_) {
        if (!overlaps(box, block)) continue;
        const auto hit = must(cast_shape(Box{half_extents_of(block)}, {center_of(block)}, {def.shape, place, {}}));
        if (hit) depth = max(depth, hit->depth);
      }
    }
    return depth;
  }
  float depth_of(Vec3 point) const {
    float depth = -point.y;
    for (const Aabb& block : blocks_) depth = max(depth, min_component(min(block.upper - point, point - block.lower)));
    return depth;
  }
  std::vector<Vec3> vertices() const { return posed_vertices(model_, skin.pose(), ragdoll->model_to_world()); }

 private:
  // Its height, or a quadruped's length, becomes 1.8 m.
  Mat3x4 place_at_top(const RagdollDescription& description, float heading) const {
    const Vec3 half = half_extents_of(bounds_of_points(posed_vertices(model_, model_.skeleton->bind_pose(), {})));
    const float scale = figure_size / 2 / max(half.y, abs(dot(half, description.forward)));
    const float yaw = heading - atan2(description.forward.x, description.forward.z);
    Transform placement{{}, to_quat(AxisAngle{y_axis, yaw}), {scale, scale, scale}};
    const Aabb box = bounds_of_points(posed_vertices(model_, skin.pose(), to_mat3x4(placement)));
    const std::vector<Mat3x4> joints = model_matrices(*model_.skeleton, skin.pose());
    float lowest = box.lower.y;
    for (const RagdollPart& part : description.parts) {
      const RigidTransform place = to_rigid_transform(joints[*model_.skeleton->find_joint(part.joint)]);
      for (const auto& [shape, offset] : part.shapes)
        lowest = min(lowest, scale * bounds_of(shape, place * offset).lower.y);
    }
    placement.translation = Vec3{0, step_count * step_rise + 0.03F - lowest, -center_of(box).z};
    return to_mat3x4(placement);
  }

  Faults measure() const {
    Faults faults;
    for (std::size_t part = 0; part < ragdoll->bodies().size(); ++part) {
      faults.under_floor = max(faults.under_floor, depth_of(part));
      if (part == 0) continue;
      const JointState state = must(world.joints().state(ragdoll->joints()[part]));
      faults.gap = max(faults.gap, length(state.transform.position));
      faults.past_limit = max(faults.past_limit, past_limits(ragdoll->description().parts[part].link, state.angles));
    }
    return faults;
  }

  const Prefab& model_;
  std::vector<Aabb> blocks_ = stair_blocks();

 public:
  World world;
  Skin skin;
  std::shared_ptr<Ragdoll> ragdoll;
};

}  // namespace sinew::test
