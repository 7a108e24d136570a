// Prints a hash for each of three scenes, once for every vector target, on one thread and on three.
// Usage: recorded_scenes FOLDER, where the mannequin and its clips have been compiled.
//
// This file may be built with -ffast-math, so it does no arithmetic that rounds: its numbers are whole sixteenths.
#include <cinttypes>
#include <cstdio>
#include <cstdlib>

#include "sinew/core/hash.hpp"
#include "sinew/core/vector_target.hpp"
#include "sinew/geometry/convex_hull.hpp"
#include "sinew/geometry/height_field.hpp"
#include "sinew/scene/scene.hpp"

namespace {

using namespace sinew;

template <class T>
T must(Result<T> result) {
  if (!result) {
    std::fprintf(stderr, "%s\n", result.error().message.c_str());
    std::exit(1);
  }
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

constexpr float sixteenths(int count) { return static_cast<float>(count) * 0.0625F; }
constexpr Vec3 sixteenths(int x, int y, int z) { return {sixteenths(x), sixteenths(y), sixteenths(z)}; }

using Model = std::shared_ptr<const Prefab>;

Model load_mannequin(const std::filesystem::path& folder) {
  Prefab model = must(load_prefab(folder / "mannequin.glb"));
  model.clips = must(load_prefab(folder / "mannequin.ani.glb")).clips;
  model.clip_set = must(ClipSet::create(model.skeleton, model.clips));
  return std::make_shared<const Prefab>(std::move(model));
}

void add_hills(World& world) {
  constexpr int side = 24;
  std::vector<float> heights(side * side);
  for (int index = 0; index < side * side; ++index) heights[index] = sixteenths(index * index % 7);
  const auto field = must(HeightField::create({.columns = side, .rows = side, .heights = heights}));
  must(world.create_body({.type = BodyType::static_body, .position = {-8, -0.5F, -8}}, {.shape = field}));
}

Instance add_character(Scene& scene, const Model& model, int index) {
  const Transform place{sixteenths(index % 4 * 24, 0, index / 4 * 24)};
  Instance made = must(scene.create_instance({.prefab = model, .root = {.local = place}}));
  must(made.player->play(index % 2 == 0 ? "walk" : "run", {.time = sixteenths(index % 8)}));
  return made;
}

void run(Scene& scene, int frames) {
  for (int frame = 0; frame < frames; ++frame) must(scene.step(1.0F / 60));
}

std::uint64_t hash_of(Scene& scene) {
  std::uint64_t hash = scene.state_hash();
  for (const DrawItem& item : scene.draw_items()) hash = hash_bytes(std::as_bytes(item.skin_matrices), hash);
  return hash;
}

/// Both kinds of fade, an additive layer, and feet placed by IK.
void animation(Scene& scene, const Model& model) {
  std::vector<Instance> crowd(19);
  for (int index = 0; index < 19; ++index) crowd[index] = add_character(scene, model, index);
  run(scene, 20);
  for (int index = 0; index < 19; ++index) {
    const FadeKind kind = index % 2 == 0 ? FadeKind::cross_fade : FadeKind::inertial;
    if (index % 3 == 0) must(crowd[index].player->play("idle", {}, {0.5F, kind}));
    if (index % 4 == 0) must(scene.create_foot_placement(crowd[index].id));
    if (index % 5 != 0) continue;
    const auto layer = std::make_shared<ClipPlayer>(model->clip_set);
    must(layer->play("run"));
    must(
        must(scene.skin(crowd[index].skin))->attach(layer, {.order = 1, .weight = 0.25F, .mode = LayerMode::additive}));
  }
  run(scene, 20);
}

/// A rain of every solid and of particles, a bullet, and a chain of every kind of joint with a weight on its end.
void physics(Scene& scene, const Model& /*model*/) {
  World& world = scene.world();
  const Vec3 corners[] = {{-0.25F, 0, 0}, {0.25F, 0, 0.125F}, {0, 0.375F, 0}, {0, 0, -0.25F}, {0, -0.25F, 0.125F}};
  const Shape solids[] = {Sphere{0.25F}, Box{sixteenths(4, 3, 5)}, Capsule{0.125F, 0.25F}, Cylinder{0.25F, 0.125F},
                          must(ConvexHull::create(corners))};
  for (int index = 0; index < 75; ++index) {
    must(world.create_body({.position = sixteenths(index % 4 * 11, 8 + index / 16 * 13, index / 4 % 4 * 11 + index % 3),
                            .angular_velocity = sixteenths(index, 7, -20)},
                           {.shape = solids[index % 5], .restitution = sixteenths(index % 3 * 4)}));
    must(world.particles().create({.position = sixteenths(index % 5 * 3, 80 + index, index % 7), .radius = 0.125F}));
  }
  must(world.create_body({.position = {-7, 1, 1}, .linear_velocity = {150, 0, 0}, .is_continuous = true},
                         {.shape = Sphere{0.125F}}));

  const JointKind kinds[] = {BallJoint{},
                             HingeJoint{{-1, 1}},
                             SwingTwistJoint{},
                             FixedJoint{},
                             DistanceJoint{JointLimit{0, 0.25F}},
                             SliderJoint{{-0.125F, 0.125F}},
                             WheelJoint{},
                             SixDofJoint{}};
  BodyId last;
  for (int link = 0; link < 8; ++link) {
    const BodyId next = must(world.create_body({.position = sixteenths(link * 8 + 4, 64, -48)},
                                               {.shape = solids[1], .density = link == 2 ? 50000.0F : 1000.0F}));
    must(world.joints().create(
        {.body_a = last, .body_b = next, .anchor = sixteenths(link * 8, 64, -48), .kind = kinds[link]}));
    last = next;
  }
  run(scene, 120);
}

/// Fitted, powered, hit and let fall.
void ragdolls(Scene& scene, const Model& model) {
  std::shared_ptr<Ragdoll> dolls[5];
  for (int index = 0; index < 5; ++index)
    dolls[index] = must(scene.create_ragdoll(add_character(scene, model, index).id, {.mode = RagdollMode::powered}));
  run(scene, 20);
  for (int index = 0; index < 5; ++index) {
    if (index > 0) must(dolls[index]->set_mode(RagdollMode::limp));
    must(dolls[index]->hit({.part = index, .impulse = {40, 0, 60}}));
  }
  run(scene, 80);
}

}  // namespace

int main(int argument_count, char** arguments) {  // NOLINT(bugprone-exception-escape): results are tested before use.
  if (argument_count != 2) return 2;
  const Model model = load_mannequin(arguments[1]);
  ThreadPool pool(3);
  for (const std::string_view target : supported_vector_targets()) {
    must(use_vector_target(target));
    for (JobSystem* jobs : std::initializer_list<JobSystem*>{nullptr, &pool}) {
      std::printf("%s/%d", std::string(target).c_str(), jobs != nullptr ? jobs->thread_count() : 1);
      for (const auto play : {animation, physics, ragdolls}) {
        Scene scene = must(Scene::create({.world = {.jobs = jobs}}));
        add_hills(scene.world());
        play(scene, model);
        std::printf(" %016" PRIx64, hash_of(scene));
      }
      std::puts("");
    }
  }
}
