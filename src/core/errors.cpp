#include "core/errors.hpp"

#include <array>
#include <charconv>

namespace sinew {

void append_text(std::string& text, std::string_view part) { text += part; }

void append_text(std::string& text, double part) {
  std::array<char, 32> digits{};
  char* end = std::to_chars(digits.data(), digits.data() + digits.size(), part, std::chars_format::general, 6).ptr;
  text.append(digits.data(), end);
}

Error with_context(std::string_view context, const Error& error) {
  return make_error(error.code, context, ": ", error.message);
}

}  // namespace sinew
