// tests/cli/test_stored_formats.py has the formats that the command line can print.
#include "sinew/import/retarget_files.hpp"
#include "support/results.hpp"
#include "support/temporary_folder.hpp"

namespace sinew::test {
namespace {

TEST(StoredRetargetMap, OpensToTheSameValuesAndANewerOneIsRefusedByName) {
  using testing::ElementsAre, testing::FieldsAre;
  const RetargetMap map = must(import_retarget_map(SINEW_SOURCE_DIR "/tests/formats/version_1/retarget_map.json"));
  EXPECT_THAT(map.source_roles, ElementsAre(FieldsAre("head", "Bone.007")));
  EXPECT_THAT(map.target_roles, ElementsAre(FieldsAre("left_hand", "wrist.l")));
  EXPECT_THAT(map.joints, ElementsAre(FieldsAre("tail_1", "Tail"), FieldsAre("head", "")));

  const TemporaryFolder folder;
  const auto newer = import_retarget_map(folder.write("map.json", R"({"version": 99, "novelty": true})"));
  EXPECT_TRUE(fails_with(newer, ErrorCode::unsupported, "version 99"));
}

}  // namespace
}  // namespace sinew::test
