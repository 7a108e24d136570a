#include "asset/envelope.hpp"
#include "figures.hpp"
#include "sinew/character/ragdoll_fit.hpp"
#include "sinew/import/import.hpp"
#include "sinew/import/ragdoll_file.hpp"
#include "stairs.hpp"
#include "support/temporary_folder.hpp"

namespace sinew::test {
namespace {

constexpr std::string_view every_kind_json = R"({"version": 1, "mass": 12, "forward": [2, 0, 0], "parts": [
  {"joint": "hips", "followers": ["belt"], "shapes": [{"kind": "sphere", "radius": 0.1},
    {"kind": "hull", "points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}]},
  {"joint": "spine", "parent": "hips", "mass_share": 2, "link": {"twist": [0, 2], "axes": [0, 0, 1, 1]},
   "shapes": [{"kind": "cylinder", "radius": 0.1, "half_height": 0.2, "position": [0, 1, 0]}]},
  {"joint": "头", "parent": "spine",
   "shapes": [{"kind": "box", "half_extents": [1, 2, 3]}, {"kind": "capsule", "radius": 1, "half_height": 0}]}],
  "ignored_pairs": [["hips", "头"]]})";

Result<RagdollDescription> parse_with(std::string_view from, std::string_view to) {
  std::string json(every_kind_json);
  return parse_ragdoll(json.replace(json.find(from), from.size(), to));
}

Result<RagdollDescription> fit_and_save(const Prefab& model, const std::filesystem::path& file) {
  sinew::Result<sinew::RagdollDescription> description = sinew::fit_ragdoll(model, {.mass = 80});
  if (!description) return description.error();
  if (auto written = sinew::export_ragdoll(*description, file); !written) return written.error();
  return description;
}

TEST(RagdollFile, ReadsWhatPeopleWrite) {
  const RagdollDescription description = must(parse_ragdoll(every_kind_json));
  EXPECT_EQ(description.mass, 12);
  EXPECT_EQ(description.belly, x_axis);
  EXPECT_EQ(description.parts[0].shapes[1].shape.hull()->vertices().size(), 4U);
  EXPECT_EQ(description.parts[1].link.twist.high, 2);
  EXPECT_NEAR(description.parts[1].link.axes.z, sqrt(0.5F), 1e-6F);
  EXPECT_EQ(description.parts[2].parent, 1);
  EXPECT_EQ(description.ignored_pairs.at(0)[1], 2);
  const std::string json = must(format_ragdoll(description));
  EXPECT_EQ(must(format_ragdoll(must(parse_ragdoll(json)))), json);
}

TEST(RagdollFile, AFittedRagdollFallsTheSameOnceWrittenAndCompiled) {
  const TemporaryFolder folder;
  const Prefab model = must(import_prefab(SINEW_SOURCE_DIR "/assets/mannequin.glb")).prefab;
  const RagdollDescription fitted = must(fit_and_save(model, folder.path() / "hero.ragdoll.json"));
  must(compile(folder.path() / "hero.ragdoll.json", folder.path() / "out"));
  StairFall first(model, fitted), second(model, must(load_ragdoll(folder.path() / "out/hero.ragdoll.json")));
  first.run();
  second.run();
  EXPECT_EQ(first.world.state_hash(), second.world.state_hash());
}

TEST(RagdollFile, AFaultIsNamedByItsPlace) {
  const std::array<std::string_view, 3> cases[] = {
      {R"("parent": "hips")", R"("parent": "hip")",
       R"(line 4, parts[1].parent: no earlier part has the joint "hip"; did you mean "hips")"},
      {R"("parent": "hips", )", "", "parts[1].parent"},
      {"mass_share", "mass_shar", "\"mass_share\""},
      {"[0, 2]", "[0, 120]", "line 4, parts[1]: its twist must stay within 180 degrees"},
      {"[0, 2]", "[2, 0]", "above the high end"},
      {R"("twist": [0, 2])", R"("swing_y": [1, 2])", "must include zero"},
      {"[0, 0, 1, 1]", "[0, 0, 0, 0]", "must not be zero"},
      {R"("radius": 0.1)", R"("radius": -1)", "line 2, parts[0]"},
      {"[0, 0, 1]]", "[1, 1, 0]]", "parts[0].shapes[1]"},
      {R"(["belt"])", R"(["spine"])", "\"spine\" twice"},
      {R"(["hips", "头"])", R"(["hips"])", "two different parts"},
      {R"("mass": 12)", R"("mass": 0)", "mass must be"}};
  for (const auto& [from, to, words] : cases) {
    EXPECT_TRUE(fails_with(parse_with(from, to), ErrorCode::malformed, std::string(words))) << to;
  }
  EXPECT_TRUE(fails_with(parse_with(R"("version": 1)", R"("version": 2)"), ErrorCode::unsupported, "version"));
  EXPECT_FALSE(format_ragdoll({}));
}

TEST(RagdollFile, DamageBehindTheChecksumIsRefusedOrHarmless) {
  const TemporaryFolder folder;
  must(compile(folder.write("a.ragdoll.json", every_kind_json), folder.path() / "out"));
  const std::filesystem::path file = folder.path() / "out/a.ragdoll.json/parts.ragdoll";
  EXPECT_EQ(must(format_ragdoll(must(load_ragdoll(file)))), must(format_ragdoll(must(parse_ragdoll(every_kind_json)))));

  const std::string payload = content_of(file).substr(envelope_size);
  const auto load = [&](const std::string& bytes) {
    const Bytes sealed = seal(ragdoll_kind, std::as_bytes(std::span(bytes)));
    return load_ragdoll(folder.write("b.ragdoll", {reinterpret_cast<const char*>(sealed.data()), sealed.size()}));
  };
  for (std::size_t at = 0; at < payload.size(); ++at) {
    EXPECT_FALSE(load(payload.substr(0, at)));
    std::string changed = payload;
    changed[at] = static_cast<char>(~changed[at]);
    const Result<RagdollDescription> loaded = load(changed);
    EXPECT_TRUE(!loaded || validate(*loaded));
  }
}

}  // namespace
}  // namespace sinew::test
