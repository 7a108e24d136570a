#pragma once

#include <optional>

#include "import/json/reader.hpp"

namespace sinew {

struct JsonNode {
  JsonKind kind = JsonKind::null;
  int line = 1;
  int parent = -1;
  double number = 0;  ///< Or, for a boolean, 0 or 1.
  std::string key;
  std::string text;
  std::vector<int> children;
};

/// A document whose values remember their lines.
struct JsonTree {
  std::vector<JsonNode> nodes;  ///< The root first, in the file's order.
  std::optional<Error> fault;
};

/// `text` has been through normalize_text().
Result<JsonTree> parse_json_tree(std::string_view text);

}  // namespace sinew
