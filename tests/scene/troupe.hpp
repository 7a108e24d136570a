// A game that does all that can be done to a scene, at random, and notes all that it can see.
#pragma once

#include "physics/recent.hpp"
#include "stage.hpp"

namespace sinew::test {

/// The game's own state, which a rollback has to take back along with the scene.
struct Director {
  explicit Director(std::uint32_t seed) : dice(seed) {}

  Dice dice;
  Recent<InstanceId> instances;
  Recent<NodeId> nodes;
  Recent<BodyId> bodies;
  Recent<LoadId> loads;
  std::uint64_t seen = 0;            ///< A hash of every event and picture so far.
  std::map<std::string, int> fired;  ///< Counts of the events, landings and kinds of controller that were seen.
};

class Troupe {
 public:
  explicit Troupe(std::uint32_t seed, const SceneDef& def = {}) : director(seed), stage(std::make_unique<Stage>(def)) {}

  Scene& scene() const { return stage->scene; }

  void edit(int frame) {
    for (int left = frame % 100 < 75 ? 3 : 0; left > 0; --left) {
      const Result<Instance> someone = scene().instance(director.instances.any(dice()));
      const int choice = dice().below(someone ? 54 : 4);
      static_cast<void>(choice < 7    ? change_cast(choice)
                        : choice < 13 ? change_nodes(choice - 7, *someone)
                        : choice < 24 ? change_playing(choice - 13, *someone)
                        : choice < 40 ? change_layers(choice - 24, *someone)
                        : choice < 48 ? change_ragdoll(choice - 40, *someone)
                                      : change_walking(choice - 48, *someone));
    }
  }

  /// Frames of none, one and two ticks.
  void step(int frame) {
    stage->finish_loads();
    must(scene().step(frame_time * (frame % 50 == 49 ? 0 : frame % 3 == 0 ? 1.6F : 0.7F)));
    look();
  }

  void play(int from, int to) {
    for (int frame = from; frame < to; ++frame) {
      edit(frame);
      step(frame);
    }
  }

  void look() {
    for (const auto& [instance, at, event] : scene().animation_events()) {
      see(instance, at, event.kind, event.weight, event.clip->content_hash());
      ++director.fired[std::string(event.name)];
    }
    for (const Landing& landing : scene().landings()) {
      see(landing.id, landing.tick, landing.clip ? landing.clip->content_hash() : 0);
      ++director.fired["landing"];
    }
    for (const HitEvent& hit : scene().events().hits) see(hit.a, hit.b, hit.impulse);
    for (const DrawItem& item : scene().draw_items()) {
      see(item.instance, item.node, item.world, hash_bytes(std::as_bytes(item.skin_matrices)));
      const Skin& skin = stage->skin_of(item.instance);
      see(skin.root_motion(), skin.events().size(), must(scene().find_tagged(item.instance, "prop")).nodes.size());
      if (const auto mover = scene().mover(item.instance)) {
        see((*mover)->position(), (*mover)->velocity());
        ++director.fired["mover"];
      }
      for (const auto& controller : skin.controllers()) ++director.fired[std::string(controller->kind())];
    }
    see(scene().one_off_state(director.loads.any(dice())));
    if (const auto shown = scene().displayed_matrix(director.nodes.any(dice()))) see(*shown);
  }

  Director director;
  std::unique_ptr<Stage> stage;

 private:
  template <class... Values>
  void see(const Values&... values) {
    ((director.seen = hash_bytes(std::as_bytes(std::span(&values, 1)), director.seen)), ...);
  }

  Dice& dice() { return director.dice; }
  bool one_in(int count) { return dice().below(count) == 0; }
  Transform place() { return {dice().vector(1) * Vec3{2, 0, 2}, from_rotation_vector(y_axis * dice().between(0, 6))}; }
  Inheritance inheritance() { return static_cast<Inheritance>(dice().below(3)); }

  NodeId any_node() {
    const Result<Instance> owner = scene().instance(director.instances.any(dice()));
    if (!owner || one_in(3)) return director.nodes.any(dice());
    return one_in(3) ? owner->root : one_in(2) ? owner->nodes.back() : owner->nodes[dice().below(owner->nodes.size())];
  }

  NodeDef hanging() {
    NodeDef def{.local = place(), .inherits = inheritance()};
    if (one_in(3)) def.body = director.bodies.any(dice());
    if (!def.body && one_in(3)) def.parent = any_node();
    return def;
  }

  // Each makes room by destroying the oldest of its kind.
  Result<void> change_cast(int choice) {
    if (choice < 2) {
      const auto made = scene().create_instance(
          {must(scene().library().prefab(choice == 0 ? "biped.glb" : "cousin.glb")), hanging()});
      return made ? scene().destroy_instance(director.instances.add(made->id, 6)) : made.error();
    }
    if (choice == 2) {
      const BodyDef def{.position = place().translation + y_axis * 2, .linear_velocity = dice().vector(3)};
      const Result<BodyId> made = scene().world().create_body(def, {.shape = dice().solid(0.2F)});
      return scene().world().destroy_body(director.bodies.add(made, 6));
    }
    if (choice < 5) return scene().destroy_node(director.nodes.add(scene().create_node(hanging()), 8));
    if (choice == 5) return scene().destroy_node(director.nodes.any(dice()));
    return one_in(2) ? scene().destroy_instance(director.instances.any(dice())) : Result<void>();
  }

  Result<void> change_nodes(int choice, const Instance& someone) {
    const NodeId node = any_node();
    const Inheritance inherits = inheritance();
    if (choice < 2) return scene().set_parent(node, any_node(), inherits);
    if (choice == 2) return scene().follow_body(node, director.bodies.any(dice()), inherits);
    if (choice == 3) return scene().set_local_transform(node, place());
    return choice == 4 ? scene().add_tag(someone.id, "prop", node) : scene().remove_tag(someone.id, "prop", node);
  }

  Result<void> change_playing(int choice, const Instance& someone) {
    ClipPlayer& player = *someone.player;
    const FadeDef fade{0.1F * dice().below(4), static_cast<FadeKind>(dice().below(2))};
    const PlayDef play{0, dice().between(-1, 2), static_cast<PlayMode>(dice().below(3))};
    if (choice < 4) return player.play(choice % 2, play, fade);
    if (choice == 4) return player.stop(fade);
    if (choice == 5) return player.seek(play.speed);
    if (choice == 6) return player.set_root_motion({.joint = dice().below(2) - 1});
    if (choice == 7) {
      return scene().replace_clips(someone.id,
                                   *must(scene().library().prefab(one_in(2) ? "gaits.ani.glb" : "cousin.glb")));
    }
    if (choice == 8) return scene().stop_one_off(director.loads.any(dice()));
    OneOffDef def{.clip = {"gestures.ani.glb", one_in(6)     ? "absent"
                                               : choice == 9 ? "wave"
                                                             : "bow"},
                  .mode = static_cast<LayerMode>(dice().below(2))};
    if (one_in(2)) def.load.landing_tick = scene().tick_count() + dice().below(12);
    director.loads.add(scene().play_once(someone.id, def), 4);
    return {};
  }

  LayerDef layer() {
    LayerDef def{.order = dice().below(4),
                 .weight = dice().between(0.5F, 1),
                 .mode = one_in(4) ? LayerMode::additive : LayerMode::override,
                 .fade_in = 0.2F * dice().below(2),
                 .detach_when_finished = one_in(2),
                 .fade_out = 0.1F};
    if (one_in(3)) def.joint_mask.assign(18, dice().between(0, 1));
    return def;
  }

  Result<void> change_layers(int choice, const Instance& someone) {
    Skin& skin = stage->skin_of(someone.id);
    const std::vector<std::shared_ptr<Controller>> all = skin.controllers();
    if (choice < 5 || all.empty()) {
      const auto act = static_cast<Act>(dice().below(static_cast<int>(Act::count)));
      return skin.attach(choice == 0 ? someone.player : make_act(act, *someone.prefab), layer());
    }
    const std::shared_ptr<Controller>& one = all[dice().below(all.size())];
    if (choice == 5) return skin.set_update_interval(1 + dice().below(2) * 2, someone.id.index);
    if (choice == 6) return skin.set_weight(*one, dice().between(0, 1), 0.2F);
    if (choice == 7) return skin.fade_out(*one, 0.1F);
    if (choice == 8) {
      const InstanceId heir = director.instances.any(dice());
      must(skin.detach(*one));
      return scene().contains(heir) ? stage->skin_of(heir).attach(one, layer()) : Result<void>();
    }
    for (const std::shared_ptr<Controller>& each : all) direct(*each, dice());
    return {};
  }

  Result<void> change_ragdoll(int choice, const Instance& someone) {
    const auto mode = static_cast<RagdollMode>(dice().below(3));
    const Result<std::shared_ptr<Ragdoll>> found = scene().ragdoll(someone.id);
    if (!found) {
      if (choice < 4) static_cast<void>(scene().create_ragdoll(someone.id, {.mode = mode}));
      return {};
    }
    Ragdoll& ragdoll = **found;
    const int part = dice().below(ragdoll.bodies().size());
    if (choice < 3) return ragdoll.set_mode(mode, {choice == 0 ? part : 0});
    if (choice == 3) return ragdoll.set_strength(dice().between(0, 2), {part});
    if (choice == 4) return ragdoll.hit({part, dice().vector(30)});
    if (choice == 5) return scene().get_up(someone.id, {.face_up_clip = "walk"});
    if (choice == 6) return scene().world().joints().destroy(ragdoll.joints()[part]);
    one_in(2) ? ragdoll.destroy() : ragdoll.teleport();
    return {};
  }

  Result<void> change_walking(int choice, const Instance& someone) {
    if (choice == 0 && one_in(2))
      static_cast<void>(scene().create_foot_placement(someone.id, {.pelvis = "hips", .legs = biped_legs}));
    if (choice == 1) static_cast<void>(scene().create_spring_bones(someone.id, {.chains = {{"tail_1"}}}));
    if (choice < 2) return {};
    const Result<Mover*> mover = scene().mover(someone.id);
    if (!mover) {
      if (choice < 4) static_cast<void>(scene().create_mover(someone.id));
      return {};
    }
    if (choice == 2) return one_in(4) ? scene().world().destroy_body((*mover)->body()) : (*mover)->jump(3);
    return (*mover)->set_input({.velocity = dice().vector(3), .heading = dice().between(-3, 3)});
  }
};

}  // namespace sinew::test
