#include "sinew/anim/skin.hpp"

#include <gtest/gtest.h>

#include <cfenv>

#include "anim/skin_stages.hpp"
#include "rigs.hpp"
#include "sinew/anim/clip_player.hpp"
#include "sinew/core/hash.hpp"
#include "support/counting_allocator.hpp"
#include "support/vector_targets.hpp"

namespace sinew::test {
namespace {

/// A user's own controller: lifts joint 0 by the time that it has run.
class Lift : public Controller {
 public:
  void update(float dt, Pose& pose, const Blend& blend) override {
    Transform joint = pose.joint(0);
    joint.translation.y += (height += dt) * blend.weight;
    pose.set_joint(0, joint);
    ++updates;
  }
  bool is_idle() const override { return idle; }
  void save(ByteWriter& writer) const override { writer.write(height); }
  Result<void> restore(ByteReader& reader) override {
    const auto saved = reader.read<float>();
    if (!reader.ok()) return Error{ErrorCode::malformed, "no height"};
    height = saved;
    return {};
  }

  float height = 0;
  int updates = 0;
  bool idle = false;
};

class BatchedLift final : public Lift {
 public:
  BatchUpdate batch_update() const override {
    return [](std::span<const ControllerTask> tasks, float dt) {
      for (const ControllerTask& task : tasks) {
        auto& lift = static_cast<BatchedLift&>(*task.controller);
        lift.update(dt, *task.pose, task.blend);
        lift.batch_size = tasks.size();
      }
    };
  }

  std::size_t batch_size = 0;
};

class SkinTest : public testing::Test {
 protected:
  std::shared_ptr<const ClipSet> clips_named(const std::vector<std::string>& names,
                                             const std::shared_ptr<const Skeleton>& rig) {
    std::vector<std::shared_ptr<const Clip>> made;
    made.reserve(names.size());
    for (const std::string& name : names) made.push_back(must(Clip::create(random_clip_def(dice, rig, false, name))));
    return must(ClipSet::create(rig, made));
  }

  std::shared_ptr<const SkinBinding> binding_of(const std::shared_ptr<const Skeleton>& rig, int slot_count) {
    SkinBindingDef def{.skeleton = rig};
    for (int slot = 0; slot < slot_count; ++slot) {
      def.joints.push_back(rig->joint_count() - 1 - slot);
      def.inverse_binds.push_back(to_mat3x4(dice.transform()));
    }
    return must(SkinBinding::create(def));
  }

  Skin new_skin(Allocator* allocator = nullptr) { return must(Skin::create({skeleton, {binding}, allocator})); }

  std::shared_ptr<ClipPlayer> playing(Skin& target, const char* name, const PlayDef& def = {},
                                      const LayerDef& layer = {}) {
    auto player = std::make_shared<ClipPlayer>(clips);
    must(player->play(name, def));
    must(target.attach(player, layer));
    return player;
  }

  static void expect_matrices(const Skin& target, int index, const SkinBinding& of, const Pose& pose) {
    std::vector<Mat3x4> expected(of.slot_count());
    must(skin_matrices(of, plain_model(*of.skeleton(), pose), expected));
    EXPECT_THAT(target.matrices(index), testing::ElementsAreArray(expected));
  }

  static std::vector<std::byte> saved(const Skin& target) {
    std::vector<std::byte> bytes;
    ByteWriter writer(bytes);
    target.save(writer);
    return bytes;
  }

  Dice dice{30};
  std::shared_ptr<const Skeleton> skeleton = random_skeleton(dice, 21, 2);
  std::shared_ptr<const SkinBinding> binding = binding_of(skeleton, 21);
  std::shared_ptr<const ClipSet> clips = clips_named({"walk", "run"}, skeleton);  // Half a second each.
  Skin skin = new_skin();
};

TEST_F(SkinTest, OnePoseFeedsEveryBindingOfASmallOrALargeSkeleton) {
  for (const int joint_count : {5, 255, 256, 300}) {
    const auto rig = random_skeleton(dice, joint_count);
    const auto body = binding_of(rig, joint_count), cloth = binding_of(rig, 3);
    Skin dressed = must(Skin::create({rig, {body, cloth}}));
    expect_matrices(dressed, 0, *body, rig->rest_pose());
    must(dressed.attach(std::make_shared<Lift>()));
    must(dressed.update(1));
    EXPECT_EQ(dressed.pose().joint(0).translation.y, rig->rest_pose().joint(0).translation.y + 1);
    expect_matrices(dressed, 0, *body, dressed.pose());
    expect_matrices(dressed, 1, *cloth, dressed.pose());
    EXPECT_TRUE(dressed.matrices(2).empty());
  }
}

TEST_F(SkinTest, ControllersWriteInOrderWithTheirWeightsAndMasks) {
  std::vector<float> upper_body(21);
  std::fill(upper_body.begin() + 10, upper_body.end(), 1.0F);
  const auto run = playing(skin, "run", {}, {.order = 1, .weight = 0.5F, .joint_mask = upper_body});
  const auto walk = playing(skin, "walk");
  must(skin.update(0.25F));
  Pose expected = sampled(clips->clips()[0], 0.25F);
  must(sample(clips->clips()[1], 0.25F, expected, {0.5F, upper_body}));
  EXPECT_TRUE(same_pose(skin.pose(), expected));

  must(skin.set_weight(*run, 0));
  must(skin.update(0));
  EXPECT_TRUE(same_pose(skin.pose(), sampled(clips->clips()[0], 0.25F)));
  must(skin.detach(*walk));
  must(skin.update(0));
  EXPECT_TRUE(same_pose(skin.pose(), skeleton->rest_pose()));
}

TEST_F(SkinTest, AClipsRestValuesAreWrittenOverALowerLayerAndOverAnotherRestPose) {
  SkeletonDef rig{.joints = {{"hips", -1, {{0, 1, 0}}}}};
  const auto own = must(Skeleton::create(rig));
  rig.joints[0].rest.translation.y = 2;
  const auto taller = must(Skeleton::create(rig));
  const auto stand = must(Clip::create(
      {.skeleton = own, .channels = {{ChannelProperty::translation, 0, Interpolation::linear, {0}, {0, 1, 0}}}}));

  for (const auto& [driven, lifted] : {std::pair{own, false}, {own, true}, {taller, false}}) {
    Skin standing = must(Skin::create({driven}));
    const auto player = std::make_shared<ClipPlayer>(must(ClipSet::create(driven, {&stand, 1})));
    must(player->play(0));
    if (lifted) must(standing.attach(std::make_shared<Lift>()));
    must(standing.attach(player));
    must(standing.update(1));
    EXPECT_EQ(standing.pose().joint(0).translation.y, 1);
  }
}

TEST_F(SkinTest, APlayerLoopsHoldsSeeksAndRunsBackwards) {
  const auto player = playing(skin, "walk");
  must(skin.update(1.125F));
  EXPECT_EQ(player->time(), 0.125F);
  must(player->play("walk", {.speed = -2}));
  must(skin.update(0.0625F));
  EXPECT_EQ(player->time(), 0.375F);
  must(player->seek(0.75F));
  EXPECT_EQ(player->time(), 0.25F);
  must(player->play("run", {.mode = PlayMode::hold}));
  EXPECT_FALSE(player->is_idle());
  must(skin.update(9));
  EXPECT_TRUE(same_pose(skin.pose(), sampled(clips->clips()[1], 0.5F)));
  EXPECT_TRUE(player->is_idle());
  player->stop();
  must(skin.update(0));
  EXPECT_TRUE(same_pose(skin.pose(), skeleton->rest_pose()));
}

TEST_F(SkinTest, NewClipsReplaceTheOldAndAFailureLeavesThemPlaying) {
  const auto player = playing(skin, "walk", {.time = 0.25F});
  const Clip* old_walk = player->playing();
  EXPECT_TRUE(
      fails_with(player->set_clips(clips_named({"walk"}, random_skeleton(dice, 4))), ErrorCode::mismatch, "skeleton"));
  EXPECT_TRUE(fails_with(player->play("rnu"), ErrorCode::not_found, R"(did you mean "run" or "walk"?)"));
  EXPECT_TRUE(fails_with(player->play(2), ErrorCode::not_found, "no clip 2"));
  EXPECT_TRUE(fails_with(player->play("run", {.speed = std::nanf("")}), ErrorCode::invalid_argument, "speed"));
  EXPECT_EQ(player->playing(), old_walk);

  const auto others = clips_named({"jump", "walk"}, skeleton);
  must(player->set_clips(others));
  must(skin.update(0));
  EXPECT_TRUE(same_pose(skin.pose(), sampled(others->clips()[1], 0.25F)));
  must(player->set_clips(clips_named({"bow"}, skeleton)));
  EXPECT_EQ(player->playing(), nullptr);
}

TEST_F(SkinTest, MisuseIsRefused) {
  const auto player = playing(skin, "walk");
  Skin stranger = must(Skin::create({random_skeleton(dice, 4)}));
  EXPECT_TRUE(fails_with(stranger.attach(player), ErrorCode::invalid_argument, "already drives"));
  EXPECT_TRUE(fails_with(stranger.detach(*player), ErrorCode::not_found, "not attached"));
  EXPECT_TRUE(fails_with(stranger.attach(std::make_shared<ClipPlayer>(clips)), ErrorCode::mismatch, "skeleton"));
  EXPECT_TRUE(fails_with(Skin::create({stranger.skeleton(), {binding}}), ErrorCode::mismatch, "binding"));
  EXPECT_TRUE(fails_with(skin.set_weight(*player, 2), ErrorCode::invalid_argument, "weight"));
  EXPECT_TRUE(fails_with(skin.update(-1), ErrorCode::invalid_argument, "time step"));
  skin = new_skin();
  EXPECT_TRUE(skin.attach(player).ok()) << "a skin that goes lets go of its controllers";
}

// NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
TEST_F(SkinTest, WhatWasMovedFromIsRefused) {
  BoundClip clip = clips->clips()[0];
  Pose pose = skeleton->rest_pose();
  Pose taken_pose = std::move(pose);
  const BoundClip taken_clip = std::move(clip);
  const Skin taken_skin = std::move(skin);
  Skin* const list[] = {&skin};
  EXPECT_TRUE(fails_with(sample(clip, 0, taken_pose), ErrorCode::invalid_argument, "moved from"));
  EXPECT_TRUE(fails_with(sample(taken_clip, 0, pose), ErrorCode::mismatch, "0 joints"));
  EXPECT_TRUE(fails_with(update_skins(list, 0), ErrorCode::invalid_argument, "moved from"));
  pose = std::move(taken_pose);
  EXPECT_EQ(taken_pose.joint_count(), 0);
}
// NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move)

TEST_F(SkinTest, APlayersTimeIsTheSameInAnyRoundingMode) {
  const auto player = playing(skin, "walk", {.speed = 0.7F});
  must(skin.update(0.3F));
  const float expected = player->time();
  for (const int mode : {FE_UPWARD, FE_DOWNWARD}) {
    std::fesetround(mode);
    const float time = player->time();
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(time, expected);
  }
}

TEST_F(SkinTest, AFailedRestoreChangesNothingEvenInAPoseThatIsNotFinite) {
  const auto player = playing(skin, "walk");
  const auto lift = std::make_shared<Lift>();
  must(skin.attach(lift));
  std::vector<std::byte> state = saved(skin);
  state.pop_back();
  lift->height = std::nanf("");
  must(skin.update(0.25F));
  const std::vector<std::byte> before = saved(skin);
  ByteReader reader(state);
  EXPECT_TRUE(fails_with(skin.restore(reader), ErrorCode::malformed, "no height"));
  EXPECT_TRUE(saved(skin) == before);
}

TEST_F(SkinTest, TheDisplayedPoseStaysUntilTheNextDisplay) {
  must(skin.attach(std::make_shared<Lift>()));
  keep_previous_pose(skin);
  must(skin.update(1));
  Skin* const list[] = {&skin};
  pose_skins(list, 1, nullptr);
  expect_matrices(skin, 0, *binding, displayed_pose(skin));
}

TEST_F(SkinTest, ControllersOfOneKindAreUpdatedTogetherAndIdleSkinsNotAtAll) {
  std::vector<Skin> crowd;
  std::vector<Skin*> list;
  std::vector<std::shared_ptr<Lift>> lifts;
  crowd.reserve(6);
  for (int index = 0; index < 6; ++index) {
    lifts.push_back(index % 2 == 0 ? std::make_shared<BatchedLift>() : std::make_shared<Lift>());
    list.push_back(&crowd.emplace_back(new_skin()));
    must(list.back()->attach(lifts.back()));
  }
  must(update_skins(list, 1));
  EXPECT_EQ(static_cast<BatchedLift&>(*lifts[0]).batch_size, 3U);
  lifts[2]->idle = true;
  must(update_skins(list, 1));
  for (int index = 0; index < 6; ++index) EXPECT_EQ(lifts[index]->updates, index == 2 ? 1 : 2);
}

TEST_F(SkinTest, RestoredStateGoesOnWithTheSameBits) {
  playing(skin, "run", {.time = 0.1F, .speed = 0.7F});
  must(skin.attach(std::make_shared<Lift>(), {.weight = 0.3F}));
  must(skin.update(0.37F));
  const std::vector<std::byte> state = saved(skin);

  Skin twin = new_skin();
  playing(twin, "walk");
  must(twin.attach(std::make_shared<Lift>()));
  const std::vector<std::byte> before = saved(twin);
  for (std::size_t size = 0; size < state.size(); ++size) {
    ByteReader cut_short({state.data(), size});
    ASSERT_FALSE(twin.restore(cut_short).ok());
    ASSERT_TRUE(saved(twin) == before);
  }

  ByteReader reader(state);
  must(twin.restore(reader));
  expect_matrices(twin, 0, *binding, skin.pose());
  must(skin.update(0.11F));
  must(twin.update(0.11F));
  EXPECT_EQ(twin.state_hash(), skin.state_hash());

  ByteReader again(state);
  EXPECT_TRUE(fails_with(new_skin().restore(again), ErrorCode::mismatch, "2 controllers"));
}

TEST_F(SkinTest, ACrowdHasTheSameBitsOnAnyThreadsAndTargetsAndAllocatesNothing) {
  const auto hash_after_300_frames = [&](JobSystem* jobs, float dt) {
    CountingAllocator allocator;
    std::vector<Skin> crowd;
    std::vector<Skin*> list;
    crowd.reserve(70);
    for (int index = 0; index < 70; ++index) {
      list.push_back(&crowd.emplace_back(new_skin(&allocator)));
      playing(crowd.back(), "walk", {.time = static_cast<float>(index) / 70});
      if (index % 3 == 0) playing(crowd.back(), "run", {}, {.weight = 0.4F});
    }
    const std::size_t allocations = allocator.allocations();
    for (int frame = 0; frame < 300; ++frame) must(update_skins(list, dt, jobs));
    EXPECT_EQ(allocator.allocations(), allocations);
    std::uint64_t hash = 0;
    for (const Skin& each : crowd) hash = hash_bytes(std::as_bytes(each.matrices()), hash ^ each.state_hash());
    return hash;
  };
  const std::uint64_t expected = hash_after_300_frames(nullptr, 1.0F / 60);
  EXPECT_NE(hash_after_300_frames(nullptr, 1.0F / 61), expected);
  ThreadPool pool(4);
  for_each_vector_target([&] { EXPECT_EQ(hash_after_300_frames(&pool, 1.0F / 60), expected); });
}

TEST_F(SkinTest, DisplayLiesBetweenTheLastTwoPosesAndFeedsNothingBack) {
  const auto lift = std::make_shared<Lift>();
  must(skin.attach(lift));
  keep_previous_pose(skin);
  Skin* const list[] = {&skin};
  const auto displayed_height = [&] {
    display_skins(list, 0.25F, nullptr);
    expect_matrices(skin, 0, *binding, displayed_pose(skin));
    return displayed_pose(skin).joint(0).translation.y - skeleton->rest_pose().joint(0).translation.y;
  };
  pose_skins(list, 1, nullptr);
  EXPECT_NEAR(displayed_height(), 1, 1e-6F);
  pose_skins(list, 1, nullptr);
  const std::uint64_t hash = skin.state_hash();
  EXPECT_NEAR(displayed_height(), 1.25F, 1e-6F);
  EXPECT_EQ(skin.state_hash(), hash);
  lift->idle = true;
  pose_skins(list, 1, nullptr);
  EXPECT_NEAR(displayed_height(), 2, 1e-6F);
}

}  // namespace
}  // namespace sinew::test
