#include "sinew/asset/library.hpp"

#include <random>
#include <thread>

#include "sample_prefab.hpp"
#include "sinew/asset/pieces.hpp"
#include "support/memory_files.hpp"

namespace sinew::test {
namespace {

using HeldClip = std::shared_ptr<const Clip>;

class Libraries : public testing::Test {
 protected:
  static constexpr int move_count = 40;

  Libraries() {
    files_.put("arm.glb", arm_prefab());
    std::vector<HeldClip> moves;
    moves.reserve(move_count);
    for (int index = 0; index < move_count; ++index) moves.push_back(arm_clip(arm_skeleton(), move(index).name));
    files_.put_clips("moves", moves);
    clip_size_ = moves[0]->size_in_bytes();
  }

  static ClipAddress move(int index) { return {"moves", "move" + std::to_string(10 + index)}; }

  Library make_library(std::size_t room_for = 0, bool own_thread = false) {
    return Library({.files = &files_, .clip_budget = room_for * clip_size_, .own_thread = own_thread});
  }

  static std::vector<Landing> reload(Library& library) {
    library.reload_changed();
    library.reload_changed();
    EXPECT_TRUE(library.work());
    EXPECT_FALSE(library.work());
    return library.land(0);
  }

  MemoryFiles files_;
  std::size_t clip_size_ = 0;
};

TEST_F(Libraries, EveryPlainLoaderReadsAnArchive) {
  EXPECT_EQ(must(load_prefab("arm.glb", &files_)).parts.size(), 3U);
  EXPECT_TRUE(load_prefab("arm.glb/mesh.prefab", &files_));
  EXPECT_TRUE(load_clip("arm.glb/wave.clip", &files_));
  EXPECT_TRUE(load_skeleton("arm.glb/rig.skeleton", &files_));
  EXPECT_TRUE(load_binding("arm.glb/skin.binding", &files_));
  EXPECT_TRUE(load_mesh("arm.glb/ring.mesh", &files_));
  EXPECT_TRUE(load_texture("arm.glb/cloth.texture", &files_));
  EXPECT_TRUE(load_collider("arm.glb/shape.collider", &files_));
  EXPECT_TRUE(fails_with(load_prefab("leg.glb", &files_), ErrorCode::not_found, "mesh.prefab: it is not in the"));
}

TEST_F(Libraries, AllWhoAskGetOneCopyHoweverTheySpellIt) {
  Library library = make_library();
  auto arm = must(library.prefab("arm.glb"));
  const int reads = files_.reads();
  for (const char* path : {"arm.glb", "arm.glb/", "./arm.glb/mesh.prefab", "moves/../arm.glb"}) {
    EXPECT_EQ(must(library.prefab(path)), arm);
  }
  EXPECT_EQ(must(library.clip({"arm.glb/wave.clip"})), arm->clips[1]);
  EXPECT_EQ(files_.reads(), reads);
  EXPECT_EQ(must(library.clip({"arm.glb", "wave"})), arm->clips[1]);

  const HeldClip first = must(library.clip(move(0)));
  const int reads_with_first = files_.reads();
  EXPECT_EQ(must(library.clip(move(1)))->skeleton(), first->skeleton());
  EXPECT_EQ(files_.reads(), reads_with_first + 1);

  arm.reset();
  EXPECT_EQ(library.usage().clip_count, 1U);
  EXPECT_EQ(library.usage().clip_bytes, first->size_in_bytes());
  library = make_library();
  EXPECT_EQ(first->name(), "move10");
}

TEST_F(Libraries, AClipIsRetargetedOnceForEachSkeletonAsItLoads) {
  Library library = make_library();
  const ClipAddress longer{"arm.glb", "wave", arm_skeleton(3)};
  library.request_clip(longer);
  library.work();
  const HeldClip clip = library.land(0).at(0).clip;
  ASSERT_TRUE(clip && clip->name() == "wave");
  EXPECT_EQ(clip->skeleton(), longer.retarget_to);
  EXPECT_EQ(library.usage().clip_bytes, clip->size_in_bytes()) << "its source has gone";
  EXPECT_EQ(must(library.clip({"arm.glb/wave.clip", "", arm_skeleton(3)})), clip);
  EXPECT_NE(must(library.clip({"arm.glb", "wave", arm_skeleton(4)})), clip);
  EXPECT_NE(must(library.clip({"arm.glb", "wave"})), clip);
  EXPECT_TRUE(reload(library).empty());

  const auto stranger = must(Skeleton::create({.joints = {{.name = "wheel"}}}));
  EXPECT_THAT(library.clip({"arm.glb", "wave", stranger}).error().message, testing::HasSubstr("wave.clip: "));
}

TEST_F(Libraries, AWrongAddressIsExplained) {
  Library library = make_library();
  EXPECT_TRUE(fails_with(library.clip({"arm.glb", "wove"}), ErrorCode::not_found, "did you mean \"wave\""));
  EXPECT_TRUE(fails_with(library.clip({"arm.glb/bend.clip", "wave"}), ErrorCode::not_found, "\"bend\""));
  EXPECT_TRUE(fails_with(library.clip({"arm.glb"}), ErrorCode::not_found, "it has 2 clips, so name one"));
  EXPECT_TRUE(fails_with(library.clip({"arm.glb/ring.mesh"}), ErrorCode::mismatch, "it is a compiled mesh"));
  EXPECT_TRUE(fails_with(library.clip({}), ErrorCode::not_found, "not in the archive"));
  files_.put_clips("nod", {arm_clip(arm_skeleton(), "only")});
  EXPECT_EQ(must(library.clip({"nod"}))->name(), "only");
}

TEST_F(Libraries, TheBudgetEvictsTheOldestUnusedAndNeverWhatIsHeld) {
  Library library = make_library(3);
  const HeldClip held = must(library.clip(move(0)));
  const std::weak_ptr<const Clip> older = must(library.clip(move(1))), newer = must(library.clip(move(2)));
  must(library.clip(move(1)));
  const HeldClip third = must(library.clip(move(3)));
  EXPECT_FALSE(older.expired());
  EXPECT_TRUE(newer.expired());

  HeldClip fourth = must(library.clip(move(4)));
  EXPECT_TRUE(fails_with(library.clip(move(5)), ErrorCode::limit_exceeded, "move15.clip: it needs"));
  EXPECT_TRUE(fails_with(library.prefab("arm.glb"), ErrorCode::limit_exceeded, "clips in use fill"));
  fourth.reset();
  EXPECT_EQ(library.usage().clip_count, 3U);
  library.evict_unused();
  EXPECT_EQ(library.usage().clip_bytes, 2 * clip_size_);
  EXPECT_EQ(library.usage().peak_clip_bytes, 3 * clip_size_);
  EXPECT_TRUE(fails_with(Library({&files_, 10}).clip(move(0)), ErrorCode::limit_exceeded, "the whole budget"));
}

TEST_F(Libraries, LoadsLandInOrderOnTheTickThatFindsThemDone) {
  Library library = make_library();
  const LoadId clip = library.request_clip(move(0)), dropped = library.request_clip(move(1));
  const LoadId missing = library.request_clip({"nothing"}), prefab = library.request_prefab("arm.glb");
  const LoadId dropped_late = library.request_clip(move(2));
  must(library.cancel(dropped));
  EXPECT_TRUE(library.land(0).empty());
  EXPECT_EQ(files_.reads(), 0);
  for (int load = 0; load < 4; ++load) EXPECT_TRUE(library.work());
  EXPECT_FALSE(library.work());
  must(library.cancel(dropped_late));

  const std::vector<Landing> landings = library.land(7);
  ASSERT_EQ(landings.size(), 3U);
  EXPECT_TRUE(landings[0].id == clip && landings[0].tick == 7 && landings[0].clip->name() == "move10");
  EXPECT_TRUE(landings[1].id == missing && landings[1].error->code == ErrorCode::not_found);
  EXPECT_TRUE(landings[2].id == prefab && landings[2].prefab->name == "arm.glb");
  EXPECT_EQ(library.usage().clip_count, 3U);
  for (const LoadId stale : {clip, dropped, LoadId()}) {
    EXPECT_TRUE(fails_with(library.cancel(stale), ErrorCode::stale_id, "has landed"));
  }

  library.request_clip(move(0));
  library.request_prefab("arm.glb");
  EXPECT_EQ(library.land(8).size(), 2U) << "what is in memory needs no work";
}

TEST_F(Libraries, AForcedLoadLandsOnItsTickWhetherEarlyOrLate) {
  for (const bool is_early : {true, false}) {
    Library library = make_library(1);
    library.request_clip(move(0), {.landing_tick = 9});
    library.request_clip(move(1), {.landing_tick = 5});
    while (is_early && library.work()) continue;
    std::vector<std::pair<std::uint64_t, std::string>> landed;
    for (std::uint64_t tick = 0; tick < 12; ++tick) {
      for (const Landing& landing : library.land(tick)) {
        landed.emplace_back(landing.tick, landing.clip ? landing.clip->name() : landing.error->message);
      }
    }
    EXPECT_THAT(landed, testing::ElementsAre(testing::Pair(5, "move11"), testing::Pair(9, "move10")));
  }
}

TEST_F(Libraries, NothingWaitsForAStalledLoadAndItCanBeCancelled) {
  Library library = make_library(0, true);
  const HeldClip resident = must(library.clip(move(0)));
  const int reads = files_.reads();
  files_.stall(true);
  const LoadId stalled = library.request_clip(move(1));
  files_.wait_for_reads(reads + 1);
  library.request_clip(move(2));
  library.request_clip(move(0));
  EXPECT_EQ(library.land(0).size(), 1U);
  EXPECT_EQ(must(library.clip(move(0))), resident);
  EXPECT_TRUE(library.cancel(stalled));
  files_.stall(false);

  std::vector<Landing> landings;
  while ((landings = library.land(1)).empty()) std::this_thread::yield();
  EXPECT_EQ(landings.at(0).clip->name(), "move12");
  EXPECT_EQ(library.usage().clip_count, 2U);
  for (int index = 0; index < move_count; ++index) library.request_clip(move(index));  // Destroyed in mid-load.
}

TEST_F(Libraries, ThreadsThatAskAtRandomStayWithinTheBudget) {
  Library library = make_library(12, true);
  const auto ask_blocking = [&](unsigned seed) {
    std::mt19937 random(seed);
    for (int turn = 0; turn < 500; ++turn) {
      const ClipAddress address = move(static_cast<int>(random() % move_count));
      const HeldClip clip = must(library.clip(address));
      EXPECT_EQ(clip->name(), address.name);
      EXPECT_EQ(must(library.clip(address)), clip);
    }
  };
  {
    const std::jthread first(ask_blocking, 1), second(ask_blocking, 2);
    std::mt19937 random(3);
    for (std::uint64_t tick = 0; tick < 500; ++tick) {
      const LoadId load = library.request_clip(move(static_cast<int>(random() % move_count)), {tick + random() % 4});
      if (random() % 4 == 0) must(library.cancel(load));
      if (tick % 50 == 0) library.reload_changed();
      for (const Landing& landing : library.land(tick)) EXPECT_TRUE(landing.id && landing.clip);
    }
  }
  EXPECT_EQ(library.usage().peak_clip_bytes, 12 * clip_size_);
  EXPECT_GT(library.usage().evictions, 100U);
}

TEST_F(Libraries, AReloadReportsEachChangeOnceAndNothingElse) {
  Library library = make_library(20);
  const auto old_arm = must(library.prefab("arm.glb"));
  const std::weak_ptr<const Clip> unused = must(library.clip(move(0)));
  EXPECT_TRUE(reload(library).empty());
  files_.put("arm.glb", arm_prefab());
  EXPECT_TRUE(reload(library).empty()) << "the same bytes were written again";

  files_.put("arm.glb", arm_prefab(2));
  files_.put_clips("moves", {arm_clip(arm_skeleton(2), "move10")});
  const HeldClip met_first = must(library.clip({"arm.glb", "wave"}));
  const std::vector<Landing> landings = reload(library);
  ASSERT_EQ(landings.size(), 3U);
  EXPECT_FALSE(landings[0].id);
  EXPECT_EQ(landings[0].replaced_prefab, old_arm);
  EXPECT_EQ(landings[0].prefab->skeleton->content_hash(), arm_skeleton(2)->content_hash());
  EXPECT_EQ(landings[2].replaced_clip, old_arm->clips[1]);
  EXPECT_EQ(landings[2].clip, met_first);
  EXPECT_TRUE(unused.expired());
  EXPECT_TRUE(reload(library).empty());
}

TEST_F(Libraries, AFileThatIsBrokenForAWhileIsReportedOnceAndThenReloaded) {
  Library library = make_library();
  const HeldClip held = must(library.clip(move(0)));
  files_.put("moves/move10.clip", Bytes(3));
  EXPECT_THAT(reload(library).at(0).error->message, testing::HasSubstr("move10.clip: it is not a compiled clip"));
  EXPECT_TRUE(reload(library).empty());
  files_.put_clips("moves", {arm_clip(arm_skeleton(3), "move10")});
  EXPECT_EQ(reload(library).at(0).replaced_clip, held);
}

}  // namespace
}  // namespace sinew::test
