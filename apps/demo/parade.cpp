#include "demo/parade.hpp"

#include <random>

#include "demo/crate.hpp"
#include "demo/stacks.hpp"
#include "viewer/failure.hpp"

namespace sinew {
namespace {

// In metres. The crowd is a wedge, so it meets the stacks of a row one after another.
constexpr int files = 15;
constexpr float file_spacing = 1.45F;
constexpr float rank_spacing = 1.55F;
constexpr float wedge_slope = 0.28F;

constexpr int row_count = 5;
constexpr float row_spacing = 10;
constexpr float first_row = 1.2F;
constexpr float lap = row_count * row_spacing;  ///< A whole number of floor tiles.
constexpr float left_behind = 28;

constexpr Vec4 white{1, 1, 1, 1};
constexpr Vec4 outfits[] = {white,
                            {0.30F, 0.58F, 1, 1},
                            {1, 0.50F, 0.42F, 1},
                            white,
                            {0.40F, 0.85F, 0.66F, 1},
                            {1, 0.82F, 0.36F, 1},
                            {0.66F, 0.52F, 1, 1}};

}  // namespace

Parade::Parade(const std::shared_ptr<const Prefab>& model, const Gait& gait, JobSystem* jobs)
    : scene_(or_throw(Scene::create({.world = {.jobs = jobs}}))), speed_(gait.speed) {
  or_throw(scene_.world().create_body({.type = BodyType::static_body}, {.shape = Plane{}}));
  add_walkers(model, gait);
  add_rows();
  leader_ = or_throw(scene_.create_node({.body = walkers_.front()}));
  step(0);
}

void Parade::add_walkers(const std::shared_ptr<const Prefab>& model, const Gait& gait) {
  std::mt19937 engine;  // Its numbers are the same everywhere, unlike those of the standard distributions.
  const auto random = [&engine] { return static_cast<float>(engine() >> 8) / (1 << 24); };
  constexpr float lean = 0.25F;  // Radians. An upright capsule slides a stack along; one that leans tips it over.
  const float radius = clamp(0.4F * gait.extent.x, 0.28F, 0.4F);
  const ShapeDef capsule{.shape = Capsule{radius, person_height / 2 - radius},
                         .offset = {{0, person_height / 2, 0}, to_quat(AxisAngle{x_axis, lean})},
                         .friction = 0.1F};

  for (int walker = 0; walker < walker_count; ++walker) {
    const int rank = walker / files, place = walker % files;
    const int file = (place + 1) / 2 * (place % 2 == 0 ? 1 : -1);  // From the middle outwards.
    const float x = (file + 0.5F * (rank % 2) + 0.36F * (random() - 0.5F)) * max(file_spacing, 1.15F * gait.extent.x);
    const float z = -(rank + 0.4F * random()) * max(rank_spacing, 1.15F * gait.extent.z) - abs(x) * wedge_slope;
    walkers_.push_back(or_throw(scene_.world().create_body(
        {.type = BodyType::kinematic, .position = {x, 0, z}, .linear_velocity = {0, 0, gait.speed}}, capsule)));

    const Vec4 outfit = outfits[engine() % std::size(outfits)];
    const Instance instance = show(model, walkers_.back(), gait.fit, outfit);
    const float phase = random() * model->clips[gait.clip]->duration();
    or_throw(instance.player->play(gait.clip, {.time = phase, .speed = gait.playback}));
  }
}

void Parade::add_rows() {
  const std::shared_ptr<const Prefab> prefab = make_crate(crate_size);
  const ShapeDef box{.shape = Box{Vec3{1, 1, 1} * (crate_size / 2)}, .density = 80};
  for (int number = 0; number < row_count; ++number) {
    Row& row = rows_.emplace_back(Row{first_row + number * row_spacing});
    for (const auto& [place, color] : stack_row(number)) {
      const BodyId body = or_throw(
          scene_.world().create_body({.position = place.position + z_axis * row.z, .rotation = place.rotation}, box));
      row.crates.push_back({body, show(prefab, body, {}, color).root, place});
    }
  }
}

Instance Parade::show(const std::shared_ptr<const Prefab>& prefab, BodyId body, const Transform& local, Vec4 tint) {
  Instance instance = or_throw(scene_.create_instance({.prefab = prefab, .root = {.local = local, .body = body}}));
  tints_.resize(std::max<std::size_t>(tints_.size(), instance.id.index + 1));
  tints_[instance.id.index] = tint;
  return instance;
}

int Parade::step(float dt) {
  // NOLINTNEXTLINE(bugprone-exception-escape): nothing may be thrown through a step, and only a bug could throw here.
  return or_throw(scene_.step(dt, [this]() noexcept { keep_going(); }));
}

void Parade::keep_going() {
  const float leader_z = or_throw(scene_.world().transform(walkers_.front())).position.z;
  for (Row& row : rows_) {
    if (row.z < leader_z - left_behind) restack(row, row.z + lap);
    // In the last metre before it is restacked, a row shrinks away, since the crowd may still be pushing some of it.
    resize(row, min(row.z - (leader_z - left_behind), 1));
  }
  if (leader_z > lap) shift_everything(-lap);  // Floats are finest near the origin.
}

void Parade::restack(Row& row, float z) {
  World& world = scene_.world();
  row.z = z;
  for (const Crate& crate : row.crates) {
    or_throw(world.set_transform(crate.body, {crate.home.position + z_axis * z, crate.home.rotation}));
    or_throw(world.set_linear_velocity(crate.body, {}));
    or_throw(world.set_angular_velocity(crate.body, {}));
  }
}

void Parade::resize(Row& row, float size) {
  if (std::exchange(row.shown_size, size) == size) return;
  for (const Crate& crate : row.crates) or_throw(scene_.set_local_transform(crate.node, {.scale = {size, size, size}}));
}

void Parade::shift_everything(float z) {
  const auto shift = [&world = scene_.world(), z](BodyId body) {
    or_throw(world.set_transform(body, RigidTransform{z_axis * z} * or_throw(world.transform(body))));
  };
  for (const BodyId walker : walkers_) shift(walker);
  for (Row& row : rows_) {
    row.z += z;
    for (const Crate& crate : row.crates) shift(crate.body);
  }
}

// The wedge has to reach the outer stacks, and then they need a second to be well on their way down.
float Parade::best_moment() const { return (first_row + 1.7F) / speed_ + 1.13F; }

int Parade::fallen_crates() const {
  int fallen = 0;
  for (const Row& row : rows_) {
    for (const Crate& crate : row.crates) {
      fallen += or_throw(scene_.world().transform(crate.body)).position.y < crate.home.position.y - 0.9F * crate_size;
    }
  }
  return fallen;
}

OrbitCamera Parade::default_camera() {
  return {.target = {3.6F, 1.3F, -2},
          .distance = 12.5F,
          .yaw = radians(46),
          .pitch = radians(15),
          .field_of_view = radians(34)};
}

Shot Parade::shot(OrbitCamera camera, PixelSize size) {
  camera.target += translation_of(or_throw(scene_.displayed_matrix(leader_)));
  return {.items = scene_.draw_items(),
          .tint =
              [this](const DrawItem& item) {
                return item.material->name == "shell" || item.material->name == "planks" ? tints_[item.instance.index]
                                                                                         : white;
              },
          .camera = camera,
          .stage = {.to_sun = {-0.3F, 0.72F, 0.7F}, .shadow_radius = max(26, camera.distance)},
          .size = size};
}

}  // namespace sinew
