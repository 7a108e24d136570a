// Building and passing on errors inside the library.
#pragma once

#include <concepts>
#include <string>
#include <string_view>

#include "sinew/core/result.hpp"

/// Returns from the enclosing function if `expression`, a Result, is an error.
#define SINEW_TRY(expression)                                    \
  do {                                                           \
    if (auto tried = (expression); !tried) return tried.error(); \
  } while (false)

/// Moves the value of `expression`, a Result, into `destination` (a declaration or a variable), or returns its error.
#define SINEW_ASSIGN(destination, expression) SINEW_ASSIGN_VIA(SINEW_JOIN(result_, __LINE__), destination, expression)
// NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot stand in parentheses.
#define SINEW_ASSIGN_VIA(result, destination, expression) \
  auto result = (expression);                             \
  if (!result) return result.error();                     \
  destination = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define SINEW_JOIN(a, b) SINEW_JOIN_EXPANDED(a, b)
#define SINEW_JOIN_EXPANDED(a, b) a##b

namespace sinew {

void append_text(std::string& text, std::string_view part);
/// Six significant digits, with a decimal point in every locale.
void append_text(std::string& text, double part);
inline void append_text(std::string& text, float part) { append_text(text, static_cast<double>(part)); }
template <std::integral Integer>
void append_text(std::string& text, Integer part) {
  text += std::to_string(part);
}

/// Strings and numbers, one after another.
template <class... Parts>
std::string concatenate(const Parts&... parts) {
  std::string text;
  (append_text(text, parts), ...);
  return text;
}

template <class... Parts>
Error make_error(ErrorCode code, const Parts&... parts) {
  return {code, concatenate(parts...)};
}

/// The same error, beginning "context: ". The context is usually a file's name.
Error with_context(std::string_view context, const Error& error);

}  // namespace sinew
