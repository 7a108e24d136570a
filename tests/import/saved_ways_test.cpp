// Text as people's editors save it, in a program that runs under their locale.
#include <clocale>
#include <cstdlib>
#include <locale>

#include "sinew/import/anim_file.hpp"
#include "sinew/import/import.hpp"
#include "sinew/import/ragdoll_file.hpp"
#include "support/results.hpp"
#include "support/temporary_folder.hpp"

namespace sinew::test {
namespace {

const std::filesystem::path stored_sources = SINEW_SOURCE_DIR "/tests/formats/version_1/sources";
constexpr const char* text_sources[] = {"wave.bvh", "reach.anim", "arm.states.json", "arm.ragdoll.json"};

/// Without the prefab, which records a hash of the source.
std::map<std::string, std::string> compiled_from(const std::filesystem::path& source) {
  const TemporaryFolder output;
  must(compile(source, output.path()));
  auto files = files_under(output.path() / source.filename());
  files.erase("mesh.prefab");
  EXPECT_FALSE(files.empty());
  return files;
}

std::string with_each(std::string_view text, char letter, std::string_view replacement) {
  std::string changed;
  for (const char each : text) each == letter ? changed += replacement : changed += each;
  return changed;
}

std::string as_utf16(std::string_view ascii, bool is_big_endian) {
  std::string wide = is_big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char letter : ascii) wide += {is_big_endian ? '\0' : letter, is_big_endian ? letter : '\0'};
  return wide;
}

TEST(SavedWays, EachTextFormatCompilesToTheSameBytes) {
  for (const std::string name : text_sources) {
    const std::string clean = content_of(stored_sources / name), windows = with_each(clean, '\n', "\r\n");
    std::string shouted = name;
    for (std::size_t at = name.find('.'); at < name.size(); ++at) shouted[at] = std::toupper(name[at], std::locale());
    const TemporaryFolder folder;
    const auto expected = compiled_from(folder.write(shouted, clean));
    for (const std::string& text : {"\xEF\xBB\xBF" + windows, as_utf16(windows, false), as_utf16(clean, true),
                                    with_each(clean, ' ', "\t"), with_each(clean, '\n', "\r")}) {
      EXPECT_EQ(compiled_from(folder.write("我的 动画/" + shouted, text)), expected) << name << ": " << text;
    }
  }
}

TEST(SavedWays, AnEncodingThatIsNotReadIsNamed) {
  const TemporaryFolder folder;
  const auto compiled = [&](const std::string& name, const std::string& text) {
    return compile(folder.write(name, text), folder.path() / "out");
  };
  for (const std::string name : text_sources) {
    const std::string clean = content_of(stored_sources / name);
    std::string wide("\xFF\xFE\0\0", 4);
    for (const char letter : clean) wide += {letter, '\0', '\0', '\0'};
    EXPECT_TRUE(fails_with(compiled(name, wide), ErrorCode::malformed, "UTF-32")) << name;
    if (name.ends_with(".bvh")) continue;
    EXPECT_TRUE(fails_with(compiled(name, with_each(clean, 'o', "\xF6")), ErrorCode::malformed, "UTF-8")) << name;
  }
}

/// Makes German the locale of both C and C++ while it lasts.
class DecimalComma {
 public:
  DecimalComma() {
    const std::string command = "localedef -i de_DE -f ISO-8859-1 '" + (folder_.path() / "comma").string() + "'";
    // NOLINTNEXTLINE(bugprone-command-processor): the path is our own.
    EXPECT_EQ(std::system(command.c_str()), 0) << "the package `locales` is needed";
    setenv("LOCPATH", folder_.path().c_str(), 1);
    std::locale::global(std::locale("comma"));
  }
  DecimalComma(const DecimalComma&) = delete;
  DecimalComma& operator=(const DecimalComma&) = delete;
  ~DecimalComma() { std::locale::global(std::locale::classic()); }

 private:
  TemporaryFolder folder_;
};

TEST(SavedWays, ADecimalCommaChangesNothingThatIsReadOrWritten) {
  const auto outcomes = [] {
    std::vector<std::map<std::string, std::string>> all;
    for (const auto& source : std::filesystem::directory_iterator(stored_sources)) all.push_back(compiled_from(source));
    all.push_back({{"anim", must(format_anim(must(import_anim(stored_sources / "reach.anim"))))},
                   {"ragdoll", must(format_ragdoll(must(import_ragdoll(stored_sources / "arm.ragdoll.json"))))},
                   {"error", import_prefab(stored_sources / "arm.glb", {.max_error = -1234.5F}).error().message}});
    return all;
  };
  const auto expected = outcomes();
  const DecimalComma german;
  ASSERT_STREQ(std::localeconv()->decimal_point, ",");
  EXPECT_EQ(outcomes(), expected);
}

}  // namespace
}  // namespace sinew::test
