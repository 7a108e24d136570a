// The code for worlds in docs/snapshots.md.
#include <array>

#include "physics/worlds.hpp"

namespace {

using History = std::array<sinew::Snapshot, 8>;

sinew::Result<void> play_frame(sinew::World& world, History& history, int frame, sinew::BodyId ball, sinew::Vec3 push) {
  if (auto saved = world.save(history[frame % history.size()]); !saved) return saved;
  if (auto pushed = world.apply_force(ball, push); !pushed) return pushed;
  return world.step(1.0F / 60);
}

sinew::Result<void> correct(sinew::World& world, History& history, int wrong_frame, sinew::BodyId ball,
                            std::span<const sinew::Vec3> pushes) {
  if (auto restored = world.restore(history[wrong_frame % history.size()]); !restored) return restored;
  for (int frame = wrong_frame; frame < std::ssize(pushes); ++frame) {
    if (auto played = play_frame(world, history, frame, ball, pushes[frame]); !played) return played;
  }
  return {};
}

TEST(Manual, ALateInputIsCorrected) {
  using namespace sinew::test;
  std::vector<sinew::Vec3> pushes(20, {900, 0, 0});
  pushes[14] = {0, 0, 5000};
  const auto final_hash = [&](bool is_late) {
    sinew::World world = grounded_world();
    const sinew::BodyId ball = add(world, {.position = {0, 0.5F, 0}}, {.shape = sinew::Sphere{0.5F}});
    History history;
    for (int frame = 0; frame < 20; ++frame) must(play_frame(world, history, frame, ball, pushes[is_late ? 0 : frame]));
    if (is_late) must(correct(world, history, 14, ball, pushes));
    return world.state_hash();
  };
  EXPECT_EQ(final_hash(true), final_hash(false));
}

}  // namespace
