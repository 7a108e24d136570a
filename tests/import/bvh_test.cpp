#include <random>

#include "gltf_file.hpp"
#include "sinew/math/euler.hpp"
#include "support/shared_files.hpp"

namespace sinew::test {
namespace {

constexpr char arm_take[] = R"(HIERARCHY
ROOT upper arm
{
  OFFSET 0 7 9
  CHANNELS 5 Xposition Yposition Zrotation Xrotation Yrotation
  JOINT hand
  {
    OFFSET 2 0 0
    CHANNELS 1 Zrotation
    End Site
    {
      OFFSET 1 0 0
    }
  }
}
MOTION
Frames: 2
Frame Time: .5
0 0 0 0 0 0
1 +2 30 40 5e1 90
)";

Result<ImportedPrefab> import_take(const std::string& text, const ImportDef& def = {.max_error = 1e-6F}) {
  return import_bytes(text, "wave.BVH", def);
}

std::string with_every(std::string_view text, char letter, std::string_view replacement) {
  std::string changed;
  for (const char& old : text) changed += old == letter ? replacement : std::string_view(&old, 1);
  return changed;
}

std::string chain_take(int depth, float link) {
  std::string text = "HIERARCHY\nROOT link { OFFSET 0 0 0 CHANNELS 1 Xrotation\n";
  for (int i = 1; i < depth; ++i) text += concatenate("JOINT link { OFFSET 0 ", link, " 0\n");
  return text + std::string(depth, '}') + "\nMOTION\nFrames: 1\nFrame Time: 0.1\n0\n";
}

TEST(Bvh, TurnsInTheOrderOfItsChannelsAndReplacesOffsetsByPositions) {
  Imported take(must(import_take(arm_take)));
  EXPECT_THAT(take.prefab.skeleton->joint_names(), testing::ElementsAre("upper arm", "hand"));
  EXPECT_EQ(take.prefab.clips.at(0)->name(), "wave");
  EXPECT_EQ(take.prefab.clips[0]->duration(), 0.5F);
  EXPECT_EQ(take.node(2).name, "hand_end");
  const Quat turn = to_quat(Euler{radians(30), radians(40), radians(50), EulerOrder::zxy});
  EXPECT_TRUE(near(translation_of(take.play(0, 0.5F).world(2)), Vec3{1, 2, 9} + rotate(turn, {2, 1, 0}), 1e-4F));
  EXPECT_TRUE(near(take.play(0, 0.25F).local(1).rotation, about_z(45), 1e-4F));
  EXPECT_THAT(take.warnings, testing::IsEmpty());
}

TEST(Bvh, ReadsTheSameHoweverTheTextWasSaved) {
  std::string mixed =
      replaced(replaced(arm_take, "HIERARCHY\n", "hierarchy\r\n"), "0 0 0 0 0 0\n", "0 0 0\r0 0 0\r\n\n");
  std::string wide = "\xFF\xFE";
  for (const char letter : std::string_view(arm_take)) wide += {letter, '\0'};
  const std::uint64_t clean = must(import_take(arm_take)).prefab.clips[0]->content_hash();
  for (const std::string& text :
       {mixed, wide, concatenate("\xEF\xBB\xBF", arm_take), with_every(arm_take, '\n', "\r\n"),
        with_every(arm_take, '\n', "\r"), with_every(arm_take, '\n', " \t\n\n"), replaced(arm_take, "90\n", "90"),
        replaced(arm_take, "hand\n  {", "hand{"), replaced(arm_take, "Frames: ", "Frames:")}) {
    EXPECT_EQ(must(import_take(text)).prefab.clips.at(0)->content_hash(), clean) << text;
  }
}

TEST(Bvh, ReadsNamesInLatin1AsInUtf8AndSaysSo) {
  const Imported clean(must(import_take(replaced(arm_take, "hand", "Fuß é"))));
  Imported latin(must(import_take(replaced(arm_take, "hand", "Fu\xDF \xE9"))));
  EXPECT_THAT(clean.warnings, testing::IsEmpty());
  EXPECT_EQ(latin.prefab.skeleton->content_hash(), clean.prefab.skeleton->content_hash());
  EXPECT_EQ(latin.node(2).name, "Fuß é_end");
  EXPECT_TRUE(latin.warns("read as Latin-1, like \"Fuß é\""));
  EXPECT_THAT(must(import_take(replaced(arm_take, "hand", "左手 🦴"))).warnings, testing::IsEmpty());
  EXPECT_EQ(must(import_take(replaced(arm_take, "hand", "\xC9paule"))).prefab.skeleton->joint_names()[1], "Épaule");
}

TEST(Bvh, NamesTheLineAndTheCauseOfAFault) {
  for (const auto& [from, to, words] : std::initializer_list<std::array<const char*, 3>>{
           {"HIERARCHY", "solid", "line 1: expected \"HIERARCHY\", but found \"solid\""},
           {"2 0 0", "2,5 0 0", "line 8: expected one of an OFFSET's three coordinates"},
           {"1 Zrotation", "1 Wrotation", "line 9: expected a channel like"},
           {"}\nMOTION", "\nMOTION", "line 16: expected OFFSET, CHANNELS"},
           {"Frames: 2", "Frames: -2", "line 17: the number of frames cannot be -2"},
           {".5", "0", "line 18: the frame time is 0"},
           {"0 0 0 0 0 0", "0 0 0 0 0", "line 19: frame 1 has 5 values, but the hierarchy has 6"},
           {"90", "90 1", "line 20: frame 2 has 7 values"},
           {"90", "nan", "line 20: expected a channel's value"},
           {"Frames: 2", "Frames: 3", "line 20: it is truncated: it has 2 of its 3 frames"}}) {
    const std::string text = with_every(replaced(arm_take, from, to), '\n', "\r\n");
    EXPECT_TRUE(fails_with(import_take(text), ErrorCode::malformed, concatenate("wave.BVH: ", words)));
  }
}

TEST(Bvh, WarnsOfFramesThatAreUncountedOrAbsent) {
  const Imported more(must(import_take(replaced(arm_take, "Frames: 2", "Frames: 1"))));
  EXPECT_TRUE(more.warns("all are used"));
  EXPECT_EQ(more.prefab.clips.at(0)->duration(), 0.5F);
  const std::string empty = replaced(replaced(arm_take, "s: 2", "s: 0"), "0 0 0 0 0 0\n1 +2 30 40 5e1 90", "");
  EXPECT_TRUE(Imported(must(import_take(empty))).warns("no frames"));
}

TEST(Bvh, KeepsToTheLimits) {
  const Prefab deep = must(import_take(chain_take(Skeleton::max_depth, 0.001F), {})).prefab;
  EXPECT_EQ(deep.skeleton->joint_names().back(), "link#4096");
  EXPECT_TRUE(fails_with(import_take(chain_take(100000, 1)), ErrorCode::limit_exceeded, "limit of 4096"));
  EXPECT_TRUE(fails_with(import_take(replaced(arm_take, "s: 2", "s: 2000000000")), ErrorCode::limit_exceeded, "hour"));
}

TEST(Bvh, GuessesTheUnitOfAFigureUnlessItIsGiven) {
  const auto link_of = [](float link, const ImportDef& def) {
    return must(import_take(chain_take(19, link), def)).prefab.nodes[1].local.translation.y;
  };
  for (const float unit : {1.0F, 0.1F, 0.0254F / 0.45F, 0.0254F, 0.01F, 0.001F}) {
    EXPECT_NEAR(link_of(0.1F / unit, {}), 0.1F, 1e-5F);
  }
  EXPECT_EQ(link_of(10, {.bvh_unit = 2}), 20);
  EXPECT_TRUE(fails_with(import_take(arm_take, {.bvh_unit = -1}), ErrorCode::invalid_argument, "BVH unit"));
}

// A person built along `up`, in a file whose Y and Z axes are written as given. `root_turn` is about X, in degrees.
std::string person_take(Vec3 up, int root_turn, const std::string& y = "Y", const std::string& z = "Z") {
  std::string text = concatenate("HIERARCHY ROOT Hips { OFFSET 0 0 0 CHANNELS 4 ", y, "position ", z,
                                 "position Xrotation ", y, "rotation\n");
  const auto open = [&](const std::string& name, float x, float height) {
    text += concatenate("JOINT ", name, " { OFFSET ", x, " ", up.y * height, " ", up.z * height, "\n");
  };
  for (const auto& [side, x] : {std::pair<std::string, float>{"Left", 0.1F}, {"Right", -0.1F}}) {
    open(side + "UpLeg", x, 0), open(side + "Leg", 0, -0.4F), open(side + "Foot", 0, -0.4F);
    text += "} } }\n";
  }
  open("Spine", 0, 0.3F);
  for (const auto& [side, x] : {std::pair<std::string, float>{"Left", 0.25F}, {"Right", -0.25F}}) {
    open(side + "Arm", x, 0.2F), open(side + "ForeArm", x, 0), open(side + "Hand", x, 0);
    text += "} } }\n";
  }
  return concatenate(text, "} }\nMOTION\nFrames: 1\nFrame Time: 1\n1 ", y == "Y" ? 2 : -2, " ", root_turn, " 30\n");
}

TEST(Bvh, TurnsAZUpPersonUprightAndNoOther) {
  const auto hand_in = [](const std::string& text, UpAxis up = UpAxis::guess) {
    Imported take(must(import_take(text, {.bvh_unit = 1, .bvh_up = up})));
    return translation_of(take.play(0, 0).world(10));
  };
  for (const int lean : {10, 90}) {
    const std::string y_up = person_take(y_axis, lean), z_up = person_take(z_axis, lean, "Z", "Y");
    EXPECT_EQ(hand_in(y_up), hand_in(y_up, UpAxis::y)) << lean;
    EXPECT_TRUE(near(hand_in(z_up), hand_in(y_up), 1e-3F)) << lean;
    EXPECT_FALSE(near(hand_in(z_up, UpAxis::y), hand_in(y_up), 0.5F)) << lean;
    EXPECT_TRUE(Imported(must(import_take(z_up))).warns("Z-up"));
  }
  const std::string raised_by_its_root = person_take(z_axis, -90);
  EXPECT_EQ(hand_in(raised_by_its_root), hand_in(raised_by_its_root, UpAxis::y));
}

TEST(Bvh, GivesAValidPrefabOrNamesTheFileWhateverIsDamaged) {
  std::mt19937 random(5);
  for (int trial = 0; trial < 300; ++trial) {
    std::string text = arm_take;
    text[random() % text.size()] = "{}:\n -9e\xFF"[random() % 9];
    if (trial % 3 == 0) text.resize(random() % text.size());
    const Result<ImportedPrefab> imported = import_take(text, {});
    EXPECT_TRUE(imported ? validate(imported->prefab).ok() : imported.error().message.find("wave.BVH: ") != text.npos);
  }
}

TEST(Bvh, ImportsTheCorpusTakeWithMixedLineEndsAsTheCleanFile) {
  SINEW_SKIP_WITHOUT_SHARED();
  const std::string mixed = content_of(shared_file("corpus/mocap/131_01.bvh"));
  Imported take(must(import_take(mixed, {})));
  EXPECT_EQ(take.prefab.skeleton->joint_count(), 31);
  EXPECT_TRUE(take.warns("CMU's unit"));
  EXPECT_NEAR(take.play(0, 0).local(0).translation.y, 16.9002F * 0.0254F / 0.45F, 1e-3F);
  EXPECT_EQ(must(import_take(with_every(mixed, '\r', ""), {})).prefab.clips.at(0)->content_hash(),
            take.prefab.clips.at(0)->content_hash());
}

}  // namespace
}  // namespace sinew::test
