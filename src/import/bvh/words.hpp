#pragma once

#include <string_view>

#include "import/source_errors.hpp"

namespace sinew::bvh {

/// Walks through text that has been through normalize_text(). A brace or a colon ends a word.
class Words {
 public:
  explicit Words(std::string_view text);

  bool at_end() const { return rest_.empty(); }
  /// Whether the next word is the first of its line.
  bool at_line_start() const { return next_line_ != line_; }
  /// The line of the word that was last taken.
  int line() const { return line_; }

  /// Takes the next word if it is `keyword`, in any case.
  bool accept(std::string_view keyword);
  Result<void> expect(std::string_view keyword);
  /// The rest of the line, up to any brace: names may hold spaces.
  std::string_view name();
  /// A finite number. `what` is for the message.
  Result<double> number(std::string_view what);
  Result<int> count(std::string_view what);

  /// Takes the next word, and says that `wanted` should have been there.
  Error unexpected(std::string_view wanted);
  template <class... Parts>
  Error error(ErrorCode code, const Parts&... parts) const {
    return make_error(code, "line ", line_, ": ", parts...);
  }

 private:
  std::string_view peek() const;
  std::string_view take(std::size_t size);

  std::string_view rest_;  // Begins with a word.
  int line_ = 1;
  int next_line_ = 1;
};

}  // namespace sinew::bvh
