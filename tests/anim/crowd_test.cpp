// Skins that are updated together take another path than a skin alone, and must get the same bits from it.
#include <gtest/gtest.h>

#include "anim/skin_stages.hpp"
#include "anim/walk_plan.hpp"
#include "rigs.hpp"
#include "sinew/anim/clip_player.hpp"
#include "sinew/anim/skin.hpp"
#include "support/vector_targets.hpp"

namespace sinew::test {
namespace {

/// Writes a seeded pose. Half turns and mirrors among its joints give zeros of both signs.
class Scramble final : public Controller {
 public:
  explicit Scramble(unsigned seed) : dice_(seed) {}

  void update(float /*dt*/, Pose& pose, const Blend& /*blend*/) override {
    for (int joint = 0; joint < pose.joint_count(); ++joint) {
      const Transform square{{0, -0.0F, 1}, dice_.below(2) == 0 ? Quat{} : Quat{0, -1, 0, 0}, {-1, 1, -1}};
      pose.set_joint(joint, joint < 3 || dice_.below(4) == 0 ? square : dice_.transform());
    }
  }
  void save(ByteWriter& /*writer*/) const override {}
  Result<void> restore(ByteReader& /*reader*/) override { return {}; }

 private:
  Dice dice_;
};

/// Its slots are in no order, and some joints have none or several.
std::shared_ptr<const SkinBinding> shuffled_binding(Dice& dice, const std::shared_ptr<const Skeleton>& skeleton) {
  SkinBindingDef def{.skeleton = skeleton, .joints = {0}, .inverse_binds = {to_mat3x4(Transform{.scale = {1, -1, 1}})}};
  for (int slot = 0; slot < skeleton->joint_count(); ++slot) {
    def.joints.push_back(dice.below(skeleton->joint_count()));
    def.inverse_binds.push_back(to_mat3x4(dice.transform()));
  }
  return must(SkinBinding::create(def));
}

/// Roots, and then a child of each.
std::shared_ptr<const Skeleton> comb(int teeth) {
  SkeletonDef def;
  for (int joint = 0; joint < 2 * teeth; ++joint)
    def.joints.push_back({std::to_string(joint), std::max(joint - teeth, -1)});
  return must(Skeleton::create(def));
}

std::vector<Skin> scrambled_crowd(std::span<const std::shared_ptr<const SkinBinding>> bindings, unsigned count) {
  std::vector<Skin> crowd;
  for (unsigned index = 0; index < count; ++index) {
    const auto& binding = bindings[index % bindings.size()];
    crowd.push_back(must(Skin::create({binding->skeleton(), {binding}})));
    must(crowd.back().attach(std::make_shared<Scramble>(index)));
    keep_previous_pose(crowd.back());
  }
  return crowd;
}

void expect_the_bits_of_single_skins(const std::vector<std::shared_ptr<const SkinBinding>>& bindings, unsigned count) {
  const auto matrix_bytes_after_two_frames = [&](bool together) {
    std::vector<Skin> crowd = scrambled_crowd(bindings, count);
    std::vector<Skin*> list;
    list.reserve(count);
    for (Skin& skin : crowd) list.push_back(&skin);
    std::vector<std::byte> bytes;
    const auto run = [&](std::span<Skin* const> skins, bool between_poses) {
      must(update_skins(skins, 1));
      if (between_poses) {
        pose_skins(skins, 1, nullptr);
        display_skins(skins, 0.3F, nullptr);
      }
      for (const Skin* skin : skins) std::ranges::copy(std::as_bytes(skin->matrices()), std::back_inserter(bytes));
    };
    const std::size_t at_once = together ? count : 1;
    for (const bool between_poses : {false, true}) {
      for (std::size_t first = 0; first < count; first += at_once) run({&list[first], at_once}, between_poses);
    }
    return bytes;
  };
  const std::vector<std::byte> expected = matrix_bytes_after_two_frames(false);
  for_each_vector_target([&] {
    EXPECT_TRUE(matrix_bytes_after_two_frames(true) == expected) << count << " skins together";
    EXPECT_TRUE(matrix_bytes_after_two_frames(false) == expected) << count << " skins alone";
  });
}

TEST(Crowd, HasTheBitsOfSingleSkinsWhateverItsSize) {
  Dice dice(40);
  for (const int joint_count : {1, 4, 17, 70}) {
    const auto binding = shuffled_binding(dice, random_skeleton(dice, joint_count));
    ASSERT_NE(WalkPlan::of(*binding), nullptr);
    for (const unsigned count : {3, 5, 9, 16, 43}) expect_the_bits_of_single_skins({binding}, count);
  }
}

TEST(Crowd, MayMixBindingsAndSkeletons) {
  Dice dice(41);
  const auto skeleton = random_skeleton(dice, 22);
  const auto common = shuffled_binding(dice, skeleton);
  expect_the_bits_of_single_skins(
      {shuffled_binding(dice, skeleton), common, common, common, shuffled_binding(dice, comb(3))}, 50);
}

TEST(Crowd, MayHaveMoreOpenBranchesThanAPlanHasPlaces) {
  Dice dice(42);
  for (const int teeth : {WalkPlan::place_count - 1, WalkPlan::place_count}) {
    const auto binding = shuffled_binding(dice, comb(teeth));
    EXPECT_EQ(WalkPlan::of(*binding) != nullptr, teeth < WalkPlan::place_count);
    expect_the_bits_of_single_skins({binding}, 16);
  }
}

/// Turns, moves or scales a few joints, and holds another property of one at rest.
std::shared_ptr<const Clip> sparse_clip(Dice& dice, const std::shared_ptr<const Skeleton>& skeleton) {
  ClipDef def{.skeleton = skeleton};
  const int property = dice.below(3), first = dice.below(skeleton->joint_count() - 3);
  for (int joint = first; joint < first + 3; ++joint) {
    def.channels.push_back(random_channel(dice, static_cast<ChannelProperty>(property), joint, Interpolation::linear,
                                          even_times(1 + dice.below(3))));
  }
  const Transform rest = skeleton->rest_pose().joint(first);
  const Vec3 held = property == 1 ? rest.scale : rest.translation;
  def.channels.push_back({property == 1 ? ChannelProperty::scale : ChannelProperty::translation,
                          first,
                          Interpolation::linear,
                          {0},
                          {held.x, held.y, held.z}});
  return must(Clip::create(def));
}

// A skin resets, blends and reads only the groups that its clips have moved.
TEST(Crowd, ShowsWhatThePureFunctionsGiveAsClipsComeAndGo) {
  for (const int joint_count : {40, 270}) {
    Dice dice(43);
    const auto skeleton = random_skeleton(dice, joint_count);
    SkinBindingDef slots{.skeleton = skeleton, .inverse_binds = std::vector<Mat3x4>(joint_count)};
    for (int joint = 0; joint < joint_count; ++joint) slots.joints.push_back(joint);
    const auto binding = must(SkinBinding::create(slots));
    std::vector<std::shared_ptr<const Clip>> clips(12);
    for (auto& clip : clips) clip = sparse_clip(dice, skeleton);
    const auto set = must(ClipSet::create(skeleton, clips));

    const std::array weights{1.0F, 0.5F};
    std::vector<Skin> crowd;
    std::vector<std::array<std::shared_ptr<ClipPlayer>, 2>> players(16);
    for (auto& pair : players) {
      Skin& skin = crowd.emplace_back(must(Skin::create({skeleton, {binding}})));
      for (const int layer : {0, 1})
        must(skin.attach(pair[layer] = std::make_shared<ClipPlayer>(set), {.weight = weights[layer]}));
      if (dice.below(2) == 0) keep_previous_pose(skin);
    }
    std::vector<Skin*> list;
    for (Skin& skin : crowd) list.push_back(&skin);

    std::vector<std::byte> saved;
    const auto check_frame = [&](int frame) {
      if (ByteWriter writer(saved); frame == 2) crowd[0].save(writer);
      if (ByteReader reader(saved); frame % 5 == 4) must(crowd[0].restore(reader));
      std::vector<Pose> expected(crowd.size(), skeleton->rest_pose());
      for (std::size_t index = 0; index < crowd.size(); ++index) {
        for (const int layer : {0, 1}) {
          const int clip = frame % 2 == 0 ? dice.below(12) : (frame + layer) % 12;
          must(players[index][layer]->play(clip, {.time = 0.01F, .mode = PlayMode::hold}));
          must(sample(set->clips()[clip], 0.01F, expected[index], {weights[layer]}));
        }
      }
      must(update_skins(list, 0));
      for (std::size_t index = 0; index < crowd.size(); ++index) {
        ASSERT_TRUE(same_pose(crowd[index].pose(), expected[index])) << "frame " << frame;
        ASSERT_TRUE(std::ranges::equal(crowd[index].matrices(), plain_model(*skeleton, expected[index])));
      }
    };
    for_each_vector_target([&] {
      saved.clear();
      for (int frame = 0; frame < 12; ++frame) check_frame(frame);
    });
  }
}

}  // namespace
}  // namespace sinew::test
