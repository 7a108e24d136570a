#include "import/text_file.hpp"

#include <bit>

#include "import/input_log.hpp"
#include "import/source_errors.hpp"

namespace sinew {
namespace {

void append_utf8(std::string& text, std::uint32_t letter) {
  const int extra = letter < 0x80 ? 0 : letter < 0x800 ? 1 : letter < 0x10000 ? 2 : 3;
  constexpr std::uint32_t marks[] = {0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(marks[extra] | letter >> (6 * extra));
  for (int i = extra - 1; i >= 0; --i) text += static_cast<char>(0x80 | (letter >> (6 * i) & 0x3F));
}

std::string from_utf16(std::string_view raw, bool big_endian) {
  const auto unit_at = [&](std::size_t i) -> std::uint32_t {
    const auto first = static_cast<std::uint8_t>(raw[i]), second = static_cast<std::uint8_t>(raw[i + 1]);
    return big_endian ? first << 8 | second : second << 8 | first;
  };
  std::string text;
  for (std::size_t i = 0; i + 1 < raw.size(); i += 2) {
    std::uint32_t letter = unit_at(i);
    if ((letter & 0xFC00) == 0xD800 && i + 3 < raw.size() && (unit_at(i + 2) & 0xFC00) == 0xDC00) {
      i += 2;
      letter = 0x10000 + ((letter & 0x3FF) << 10) + (unit_at(i) & 0x3FF);
    }
    append_utf8(text, letter);
  }
  return text;
}

// Both formats begin with an ASCII letter, so a zero beside it gives UTF-16 away even without a mark.
std::string to_utf8_text(std::string_view raw) {
  const bool has_two = raw.size() >= 2;
  if (raw.starts_with("\xFF\xFE") || (has_two && raw[0] != 0 && raw[1] == 0)) return from_utf16(raw, false);
  if (raw.starts_with("\xFE\xFF") || (has_two && raw[0] == 0 && raw[1] != 0)) return from_utf16(raw, true);
  return std::string(raw);
}

}  // namespace

std::string normalize_text(std::string_view raw) {
  std::string text = to_utf8_text(raw);
  std::size_t kept = 0;
  for (std::size_t i = text.starts_with("\xEF\xBB\xBF") ? 3 : 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
  return text;
}

bool is_utf8(std::string_view text) {
  int owed = 0;
  for (const char letter : text) {
    const int marks = std::countl_one(static_cast<std::uint8_t>(letter));
    if ((marks == 1) != (owed > 0) || marks > 4) return false;
    owed = marks > 1 ? marks - 1 : owed - marks;
  }
  return owed == 0;
}

std::string latin1_to_utf8(std::string_view text) {
  std::string converted;
  for (const char letter : text) append_utf8(converted, static_cast<std::uint8_t>(letter));
  return converted;
}

Result<std::string> read_text(const std::filesystem::path& path) {
  SINEW_ASSIGN(const Bytes file, read_input(path));
  const std::string_view raw(reinterpret_cast<const char*>(file.data()), file.size());
  if (raw.starts_with({"\xFF\xFE\0\0", 4}) || raw.starts_with({"\0\0\xFE\xFF", 4})) {
    return malformed("it is in UTF-32. Save it as UTF-8.");
  }
  std::string text = normalize_text(raw);
  if (text.starts_with("version https://git-lfs")) return malformed("it is a Git LFS pointer. Run `git lfs pull`.");
  return text;
}

}  // namespace sinew
