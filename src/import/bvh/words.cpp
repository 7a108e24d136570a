#include "import/bvh/words.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

namespace sinew::bvh {
namespace {

// Control characters count too: some writers end with a zero or DOS's end-of-file mark.
bool is_blank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }
bool is_punctuation(char letter) { return letter == '{' || letter == '}' || letter == ':'; }

}  // namespace

Words::Words(std::string_view text) : rest_(text) { take(0); }

std::string_view Words::peek() const {
  if (at_end() || is_punctuation(rest_.front())) return rest_.substr(0, 1);
  const auto ends_word = [](char letter) { return is_blank(letter) || is_punctuation(letter); };
  return {rest_.begin(), std::ranges::find_if(rest_, ends_word)};
}

std::string_view Words::take(std::size_t size) {
  const std::string_view taken = rest_.substr(0, size);
  if (size > 0) line_ = next_line_;
  for (rest_.remove_prefix(size); !at_end() && is_blank(rest_.front()); rest_.remove_prefix(1)) {
    if (rest_.front() == '\n') ++next_line_;
  }
  return taken;
}

bool Words::accept(std::string_view keyword) {
  const std::string_view word = peek();
  if (word.size() != keyword.size()) return false;
  if (to_lower_case(std::string(word)) != to_lower_case(std::string(keyword))) return false;
  take(word.size());
  return true;
}

Result<void> Words::expect(std::string_view keyword) {
  if (accept(keyword)) return {};
  return unexpected(concatenate("\"", keyword, "\""));
}

std::string_view Words::name() {
  if (at_line_start()) return {};
  std::string_view text = rest_.substr(0, rest_.find_first_of("{\n"));
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return take(text.size());
}

Result<double> Words::number(std::string_view what) {
  constexpr double largest = 1e12;
  const std::string_view word = peek();
  const char* end = word.data() + word.size();
  double value = 0;
  const auto [stop, fault] = std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), end, value);
  if (fault != std::errc() || stop != end || !(value >= -largest && value <= largest)) {
    return unexpected(concatenate(what, " (a finite number like -1.5)"));
  }
  take(word.size());
  return value;
}

Result<int> Words::count(std::string_view what) {
  SINEW_ASSIGN(const double value, number(what));
  if (value >= 0 && value <= std::numeric_limits<int>::max() && value == static_cast<int>(value)) {
    return static_cast<int>(value);
  }
  return error(ErrorCode::malformed, what, " cannot be ", value);
}

Error Words::unexpected(std::string_view wanted) {
  if (at_end()) return error(ErrorCode::malformed, "it is truncated: expected ", wanted, ". Copy or export it again.");
  std::string found(take(peek().size()).substr(0, 40));
  std::ranges::replace_if(
      found, [](char letter) { return static_cast<unsigned char>(letter) > '~'; }, '?');
  return error(ErrorCode::malformed, "expected ", wanted, ", but found \"", found, "\"");
}

}  // namespace sinew::bvh
