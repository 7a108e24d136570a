#include "rigs.hpp"
#include "sinew/anim/skin.hpp"

namespace sinew::test {
namespace {

/// Puts the time that has passed into the first joint, and fires an event on every update.
class Timekeeper final : public Controller {
 public:
  void update(float dt, Pose& pose, const Blend& /*blend*/) override {
    time_ += dt;
    pose.set_joint(0, {x_axis * time_});
    output()->add_event({.name = "tick"});
  }
  void save(ByteWriter& writer) const override { writer.write(time_); }
  Result<void> restore(ByteReader& reader) override {
    time_ = reader.read<float>();
    return {};
  }

 private:
  float time_ = 0;
};

Skin timed_skin(int interval, std::uint32_t phase) {
  const auto skeleton = must(Skeleton::create({.joints = {{"hand"}}}));
  Skin skin = must(Skin::create({skeleton, {must(SkinBinding::create({skeleton, {0}}))}}));
  must(skin.attach(std::make_shared<Timekeeper>()));
  must(skin.set_update_interval(interval, phase));
  return skin;
}

float time_shown(const Skin& skin) { return translation_of(skin.matrices()[0]).x; }

TEST(UpdateInterval, SkinsTakeTurnsAndLoseNoTime) {
  std::vector<Skin> skins;
  std::vector<Skin*> crowd(50);
  skins.reserve(crowd.size());
  for (int index = 0; index < 50; ++index) crowd[index] = &skins.emplace_back(timed_skin(1 + index % 4, index));
  std::vector<float> expected(50);
  for (int frame = 0; frame < 12; ++frame) {
    must(update_skins(crowd, 1));
    for (int index = 0; index < 50; ++index) {
      const int interval = 1 + index % 4;
      const bool is_due = frame % interval == index % interval;
      if (is_due) expected[index] = frame + 1.F;
      ASSERT_EQ(time_shown(skins[index]), expected[index]) << index << " in frame " << frame;
      ASSERT_EQ(skins[index].events().size(), is_due ? 1U : 0U);
      must(skins[index].set_update_interval(interval, index));
    }
  }
}

TEST(UpdateInterval, TimeOwedIsSavedAndPaidOnReturningToTheFullRate) {
  Skin skin = timed_skin(8, 7), copy = timed_skin(1, 0);
  for (const float dt : {1.F, 0.F, 2.F}) must(skin.update(dt));
  EXPECT_EQ(time_shown(skin), 0);
  std::vector<std::byte> bytes;
  ByteWriter writer(bytes);
  skin.save(writer);
  ByteReader reader(bytes);
  must(copy.restore(reader));
  must(copy.update(1));
  EXPECT_EQ(time_shown(copy), 0);
  must(copy.set_update_interval(1));
  must(copy.update(1));
  EXPECT_EQ(time_shown(copy), 5);
  for (const int bad : {0, -1, 1025}) {
    EXPECT_TRUE(fails_with(skin.set_update_interval(bad), ErrorCode::invalid_argument, "from 1 to 1024"));
  }
}

}  // namespace
}  // namespace sinew::test
