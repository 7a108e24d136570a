// A scene on a floor, with the bipeds' files in its library and one of each kind of controller to be had.
#pragma once

#include "biped_files.hpp"
#include "sinew/anim/state_machine.hpp"
#include "sinew/scene/scene.hpp"
#include "support/memory_files.hpp"

namespace sinew::test {

/// A game's own controller: it turns a joint to and fro.
class Wobble final : public Controller {
 public:
  explicit Wobble(std::uint8_t joint) : joint_(joint) {}

  static Result<std::shared_ptr<Controller>> remake(InstanceId /*instance*/, const ControllerRecipe& recipe) {
    const auto joint = ByteReader(recipe.bytes).read<std::uint8_t>();
    if (recipe.kind == "wobble" && joint < recipe.skeleton->joint_count()) return std::make_shared<Wobble>(joint);
    return Error{ErrorCode::malformed, "it is no wobble"};
  }

  void update(float dt, Pose& pose, const Blend& blend) override {
    time += dt;
    Transform local = pose.joint(joint_);
    local.rotation = local.rotation * from_rotation_vector(x_axis * (0.3F * blend.weight * sin(9 * time)));
    pose.set_joint(joint_, local);
  }
  void save(ByteWriter& writer) const override { writer.write(time); }
  Result<void> restore(ByteReader& reader) override {
    const auto saved_time = reader.read<float>();
    if (!(saved_time >= 0 && saved_time < 1000)) return Error{ErrorCode::malformed, "it has wobbled for too long"};
    time = saved_time;
    return {};
  }
  std::string_view kind() const override { return "wobble"; }
  void describe(ControllerDescription& description) const override { ByteWriter(description.bytes).write(joint_); }

  float time = 0;

 private:
  std::uint8_t joint_;
};

inline std::optional<GroundHit> sloping_ground(Vec3 from, Vec3 /*to*/) {
  return GroundHit{{from.x, from.x / 32, from.z}, {-1, 32, 0}};
}

inline const SceneRestoreDef stage_help{.make_controller = Wobble::remake, .ground = sloping_ground};

inline const std::vector<LimbDef> biped_legs{{"left_thigh", "left_shin", "left_foot"},
                                             {"right_thigh", "right_shin", "right_foot"}};

enum class Act { state_machine, blend_space, clip_player, two_bone_ik, aim_ik, chain_ik, feet, wobble, count };

/// `model` is a biped's.
inline std::shared_ptr<Controller> make_act(Act act, const Prefab& model) {
  const std::vector<BlendSampleDef> samples{{"walk"}, {"run", {1, 0}}};
  switch (act) {
    case Act::state_machine:
      return must(StateMachine::create(must(
          StateGraph::create(model.clip_set, {.parameters = {{"pace"}, {"trip", 0, true}},
                                              .states = {{.name = "move", .samples = samples, .x_parameter = "pace"},
                                                         {.name = "stumble", .clip = "run", .mode = PlayMode::hold}},
                                              .transitions = {{.to = "stumble", .conditions = {{"trip"}}},
                                                              {.from = "stumble", .to = "move", .exit_time = 0.4F}},
                                              .root_joint = "hips"}))));
    case Act::blend_space:
      return must(BlendSpacePlayer::create(must(BlendSpace::create(model.clip_set, {samples}))));
    case Act::clip_player: {
      auto player = std::make_shared<ClipPlayer>(model.clip_set);
      must(player->play("run", {.mode = PlayMode::hold}));
      return player;
    }
    case Act::two_bone_ik:
      return must(make_two_bone_ik({model.skeleton, biped_legs[0]}));
    case Act::aim_ik:
      return must(make_aim_ik({model.skeleton, {"chest", "head"}}));
    case Act::chain_ik:
      return must(make_chain_ik({model.skeleton, "tail_1", "tail_3", 2}));
    case Act::feet:
      return must(FootPlacement::create({model.skeleton, "hips", biped_legs, sloping_ground}));
    default:
      return std::make_shared<Wobble>(2);
  }
}

/// Gives any controller something to do.
inline void direct(Controller& controller, Dice& dice) {
  const Vec3 place = dice.vector(1);
  if (auto* machine = dynamic_cast<StateMachine*>(&controller)) {
    must(place.y > 0 ? machine->set("trip") : machine->set("pace", place.x));
  } else if (auto* blend = dynamic_cast<BlendSpacePlayer*>(&controller)) {
    must(blend->set_position({place.x, 0}));
  } else if (auto* ik = dynamic_cast<IkController*>(&controller)) {
    place.y < -0.7F ? ik->clear_goal() : must(ik->set_goal({place, z_axis}));
  } else if (auto* feet = dynamic_cast<FootPlacement*>(&controller)) {
    must(feet->set_model_to_world(to_mat3x4(Transform{.translation = x_axis * (4 * place.x)})));
  }
}

struct Stage {
  explicit Stage(SceneDef def = {}, const StoredFiles& assets = biped_files()) : scene(create(std::move(def), assets)) {
    add(scene.world(), static_body, {.shape = Plane{}});
  }

  Scene create(SceneDef def, const StoredFiles& assets) {
    for (const auto& [path, content] : assets) {
      const std::span<const std::byte> bytes = std::as_bytes(std::span(content));
      files->put(path, Bytes(bytes.begin(), bytes.end()));
    }
    def.library = {files.get(), def.library.clip_budget, false};
    return must(Scene::create(def));
  }

  Instance add_walker(const NodeDef& root = {}, const char* model = "biped.glb") {
    Instance walker = must(scene.create_instance({must(scene.library().prefab(model)), root}));
    must(walker.player->play("walk"));
    return walker;
  }

  Skin& skin_of(InstanceId id) { return *must(scene.skin(must(scene.instance(id)).skin)); }

  void finish_loads() {
    while (scene.library().work()) continue;
  }

  /// Returns the hash at the end.
  std::uint64_t play(int ticks) {
    for (; ticks > 0; --ticks) {
      finish_loads();
      must(scene.step(frame_time));
    }
    return scene.state_hash();
  }

  std::unique_ptr<MemoryFiles> files = std::make_unique<MemoryFiles>();
  Scene scene;
};

}  // namespace sinew::test
