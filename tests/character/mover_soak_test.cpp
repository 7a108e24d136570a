// Movers that run and jump at random through a random level.
#include <gtest/gtest.h>

#include <cstdlib>

#include "mover_course.hpp"
#include "sinew/core/hash.hpp"

namespace sinew::test {
namespace {

constexpr LayerBits level_layer = 2;

class RandomLevel {
 public:
  Course course;

  explicit RandomLevel(std::uint32_t seed, const WorldDef& def = {}) : course(must(World::create(def))), dice_(seed) {
    std::vector<float> heights(25UL * 25);
    for (float& height : heights) height = dice_.between(0, seed % 2 == 0 ? 0.3F : 1.0F);
    fix(must(HeightField::create({.columns = 25, .rows = 25, .heights = heights})), {{-12, 0, -12}});
    for (const Vec3 inward : {x_axis, -x_axis, z_axis, -z_axis}) fix(Plane{inward, -10}, {});
    for (int index = 0; index < 70; ++index) {
      const Vec3 half{dice_.between(0.02F, 1.5F), dice_.between(0.02F, 0.8F), dice_.between(0.1F, 1.5F)};
      const Shape shapes[] = {Box{half}, Soup().cube({}, half).shape(), hull_of_box(half), Cylinder{half.z, half.y},
                              dice_.solid(0.5F)};
      const Quat turn = dice_.below(2) == 0 ? dice_.rotation() : from_rotation_vector(y_axis * dice_.between(0, 3));
      fix(shapes[dice_.below(5)], {somewhere(dice_.between(0, 3)), turn});
    }
    for (int index = 0; index < 15; ++index) {
      add(course.world, {.position = somewhere(6), .mass = {.mass = dice_.between(1, 150)}},
          {.shape = dice_.solid(0.3F)});
    }
    for (int index = 0; index < 8; ++index)
      course.spawn({.position = somewhere(6), .radius = dice_.between(0.2F, 0.45F)});
  }

  void step() {
    for (Mover& mover : course.movers) {
      if (dice_.below(40) == 0)
        must(mover.set_input({.velocity = dice_.vector(dice_.below(4) == 0 ? 1 : 8), .heading = dice_.between(-3, 3)}));
      if (dice_.below(100) == 0) must(mover.jump(dice_.between(2, 8)));
    }
    course.run(frame_time);
  }

  std::vector<std::byte> saved_movers() const {
    std::vector<std::byte> bytes;
    ByteWriter writer(bytes);
    for (const Mover& mover : course.movers) mover.save(writer);
    return bytes;
  }
  std::uint64_t hash() const { return hash_bytes(saved_movers(), course.world.state_hash()); }

 private:
  Vec3 somewhere(float height) { return dice_.vector(9) * Vec3{1, 0, 1} + y_axis * height; }
  void fix(const Shape& shape, const RigidTransform& place) {
    add(course.world, {.type = BodyType::static_body, .position = place.position, .rotation = place.rotation},
        {.shape = shape, .layers = level_layer});
  }

  Dice dice_;
};

TEST(MoverSoak, NeverEndsInsideTheLevelNorLeavesIt) {
  const char* asked = std::getenv("SINEW_SOAK_SEEDS");
  const int seeds = asked != nullptr ? std::stoi(asked) : 4;
  for (int seed = 1; seed <= seeds; ++seed) {
    RandomLevel level(seed);
    float travelled = 0;
    for (int step = 0; step < 900 && !HasFailure(); ++step) {
      level.step();
      for (const Mover& mover : level.course.movers) {
        const bool is_sound = level.course.depth_of(mover, level_layer) == 0 && mover.position().y > 0 &&
                              length(mover.velocity()) < 35 && !mover.is_crushed();
        EXPECT_TRUE(is_sound) << "seed " << seed << ", step " << step << ": "
                              << level.course.depth_of(mover, level_layer) << " deep at " << mover.position()
                              << ", moving at " << mover.velocity();
        travelled += length(mover.velocity()) * frame_time;
      }
    }
    EXPECT_GT(travelled, 8 * 15);
  }
}

TEST(MoverSoak, GivesTheSameBitsWhateverTheThreadsAndTheBroadPhaseAndThroughSaving) {
  ThreadPool pool(3);
  RandomLevel plain(9), other(9, {.jobs = &pool, .broad_phase = SpatialIndexKind::hashed_grid});
  for (int step = 0; step < 400; ++step) {
    plain.step();
    other.step();
    const std::vector<std::byte> bytes = other.saved_movers();
    ByteReader reader(bytes);
    for (Mover& mover : other.course.movers) mover = must(Mover::restore(reader));
  }
  EXPECT_EQ(plain.hash(), other.hash());
}

TEST(MoverSoak, RefusesOrSurvivesDamagedBytes) {
  RandomLevel level(3);
  for (int step = 0; step < 90; ++step) level.step();
  std::vector<std::byte> saved;
  ByteWriter writer(saved);
  level.course.movers[0].save(writer);
  int refused = 0;
  for (std::size_t place = 0; place < saved.size(); ++place) {
    ByteReader cut({saved.data(), place});
    EXPECT_FALSE(Mover::restore(cut));
    std::vector<std::byte> bytes = saved;
    bytes[place] = std::byte{0x7F};
    ByteReader reader(bytes);
    Result<Mover> mover = Mover::restore(reader);
    refused += mover ? 0 : 1;
    if (mover && step_with_movers(level.course.world, {&*mover, 1}, frame_time)) {
      EXPECT_TRUE(is_finite(mover->position()));
    }
  }
  EXPECT_GT(refused, 30);
}

}  // namespace
}  // namespace sinew::test
