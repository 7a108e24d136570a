// A rope bridge of particles. Rods make the deck, cables hang it from two hand ropes, and a ball is dropped on it.
#include <array>
#include <cstdio>
#include <cstdlib>

#include "sinew/physics/world.hpp"

using namespace sinew;

namespace {

constexpr int plank_count = 17;
constexpr float spacing = 0.5F;

template <class T>
T take(Result<T> result) {
  if (!result) {
    std::fprintf(stderr, "%s\n", result.error().message.c_str());
    std::abort();
  }
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

/// The two ends of a plank, and the knots of the hand ropes above them.
struct Frame {
  std::array<ParticleId, 2> deck, rope;
};

Frame add_frame(WorldParticles particles, int number) {
  const bool is_post = number == 0 || number == plank_count - 1;
  const int from_middle = number - plank_count / 2;
  const float x = spacing * static_cast<float>(from_middle);
  const float rope_height = 1 + x * x / 16;
  Frame frame;
  for (const int side : {0, 1}) {
    const float z = side == 0 ? -0.3F : 0.3F;
    frame.deck[side] =
        take(particles.create({.position = {x, 0, z}, .mass = 5, .radius = 0.1F, .is_kinematic = is_post}));
    frame.rope[side] = take(particles.create({.position = {x, rope_height, 3 * z}, .is_kinematic = is_post}));
    take(particles.create_link({ParticleLinkKind::cable, frame.deck[side], frame.rope[side]}));
  }
  take(particles.create_link({ParticleLinkKind::rod, frame.deck[0], frame.deck[1]}));
  return frame;
}

void join(WorldParticles particles, const Frame& a, const Frame& b) {
  for (const int side : {0, 1}) {
    take(particles.create_link({ParticleLinkKind::rod, a.deck[side], b.deck[side]}));
    take(particles.create_link({ParticleLinkKind::cable, a.rope[side], b.rope[side]}));
  }
}

void run(World& world, int seconds) {
  for (int step = 0; step < 60 * seconds; ++step) take(world.step(1.0F / 60));
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): results are tested before use.
  World world = take(World::create());
  const WorldParticles particles = world.particles();
  std::array<Frame, plank_count> frames;
  for (int number = 0; number < plank_count; ++number) {
    frames[number] = add_frame(particles, number);
    if (number > 0) join(particles, frames[number - 1], frames[number]);
  }
  const auto sag = [&] { return -take(particles.position(frames[plank_count / 2].deck[0])).y; };

  run(world, 5);
  const float empty_sag = sag();
  const BodyId ball = take(world.create_body({.position = {0.25F, 1, 0}}, {.shape = Sphere{0.45F}, .density = 200}));
  run(world, 10);

  const bool is_held = take(world.transform(ball)).position.y > -sag() && sag() > empty_sag;
  std::printf("The bridge sags %.0f mm empty and %.0f mm under a ball of %.0f kg, which it %s.\n", 1000.0 * empty_sag,
              1000.0 * sag(), static_cast<double>(take(world.mass(ball))), is_held ? "holds" : "has dropped");
  return is_held ? 0 : 1;
}
