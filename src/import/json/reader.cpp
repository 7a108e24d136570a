#include "import/json/reader.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "core/nearest_names.hpp"
#include "import/json/tree.hpp"
#include "import/text_file.hpp"

namespace sinew {
namespace {

std::string_view describe(JsonKind kind) {
  constexpr std::string_view words[] = {"nothing",  "null",     "true or false", "a number",
                                        "a string", "an array", "an object"};
  return words[static_cast<int>(kind)];
}

std::string path_to(const JsonTree& tree, int node) {
  std::string path;
  for (; node > 0; node = tree.nodes[node].parent) {
    const JsonNode& parent = tree.nodes[tree.nodes[node].parent];
    const auto index = std::ranges::find(parent.children, node) - parent.children.begin();
    path.insert(0, parent.kind == JsonKind::array ? concatenate("[", index, "]") : "." + tree.nodes[node].key);
  }
  return path;
}

}  // namespace

JsonKind JsonValue::kind() const { return absent_path_.empty() ? tree_->nodes[node_].kind : JsonKind::absent; }

std::string_view JsonValue::key() const {
  if (exists()) return tree_->nodes[node_].key;
  return std::string_view(absent_path_).substr(absent_path_.rfind('.') + 1);
}

void JsonValue::fail_with(const Error& cause) const {
  if (tree_->fault) return;
  std::string path = path_to(*tree_, node_) + absent_path_;
  if (path.starts_with('.')) path.erase(0, 1);
  tree_->fault = with_context(concatenate("line ", tree_->nodes[node_].line, path.empty() ? "" : ", ", path), cause);
}

bool JsonValue::expect(JsonKind wanted) const {
  if (kind() == wanted) return true;
  if (exists()) fail("it must be ", describe(wanted), ", but is ", describe(kind()));
  fail("it is missing; give ", describe(wanted));
  return false;
}

JsonValue JsonValue::required() const {
  if (!exists()) fail("it is missing");
  return *this;
}

JsonValue JsonValue::operator[](std::string_view key) const {
  if (exists() && expect(JsonKind::object)) {
    for (const int child : tree_->nodes[node_].children) {
      if (tree_->nodes[child].key == key) return {tree_, child};
    }
  }
  return {tree_, node_, concatenate(absent_path_, ".", key)};
}

void JsonValue::allow_keys(std::initializer_list<std::string_view> keys) const {
  for (const JsonValue& member : members()) {
    if (tree_->fault || std::ranges::find(keys, member.key()) != keys.end()) continue;
    member.fail("there is no such key", did_you_mean(member.key(), keys));
  }
}

std::vector<JsonValue> JsonValue::children(JsonKind wanted) const {
  std::vector<JsonValue> values;
  if (!exists() || !expect(wanted)) return values;
  for (const int child : tree_->nodes[node_].children) values.push_back({tree_, child});
  return values;
}

bool JsonValue::boolean() const { return expect(JsonKind::boolean) && tree_->nodes[node_].number != 0; }

float JsonValue::number() const {
  constexpr double limit = 0x1.ffffffp127;  // From here on, a double rounds to an infinite float.
  if (!expect(JsonKind::number)) return 0;
  const double value = tree_->nodes[node_].number;
  if (value > -limit && value < limit) return static_cast<float>(value);
  fail(value, " is too large for a 32-bit float");
  return 0;
}

int JsonValue::integer() const {
  constexpr double largest = std::numeric_limits<int>::max();
  if (!expect(JsonKind::number)) return 0;
  const double value = tree_->nodes[node_].number;
  if (value >= -largest && value <= largest && value == static_cast<int>(value)) return static_cast<int>(value);
  fail("it must be a whole number that fits in 32 bits, but is ", value);
  return 0;
}

std::string JsonValue::text() const { return expect(JsonKind::string) ? tree_->nodes[node_].text : std::string(); }

std::vector<float> JsonValue::numbers(int count) const {
  std::vector<float> values;
  if (kind() == JsonKind::array) {
    for (const JsonValue& item : items()) values.push_back(item.number());
    if (std::ssize(values) == count) return values;
    fail("it must have ", count, " numbers, but has ", values.size());
  }
  fail("it must be an array of ", count, " numbers, but is ", exists() ? describe(kind()) : "missing");
  values.assign(count, 0);
  return values;
}

int JsonValue::choice(std::span<const std::string_view> names) const {
  const std::string chosen = text();
  const auto found = std::ranges::find(names, chosen);
  if (found != names.end()) return static_cast<int>(found - names.begin());
  if (!tree_->fault) fail("there is no \"", chosen, "\"", did_you_mean(chosen, names));
  return 0;
}

Result<JsonDocument> JsonDocument::parse(std::string_view text) {
  JsonDocument document;
  document.tree_ = std::make_shared<JsonTree>();
  SINEW_ASSIGN(*document.tree_, parse_json_tree(normalize_text(text)));
  return document;
}

Result<JsonDocument> JsonDocument::read(const std::filesystem::path& path) {
  SINEW_ASSIGN(const std::string text, read_text(path));
  return parse(text);
}

void JsonDocument::check_version(int newest) const {
  const JsonValue stated = root()["version"];
  if (!stated.exists()) stated.fail("it is missing; add \"version\": ", newest);
  const int version = stated.integer();
  if (version >= 1 && version <= newest) return;
  stated.fail_with(make_error(ErrorCode::unsupported, "it is version ", version, ", and this release reads ",
                              newest > 1 ? "versions 1 to " : "version ", newest));
}

Error JsonDocument::locate(const Error& error) const {
  std::string_view path = std::string_view(error.message).substr(0, error.message.find(": "));
  int node = 0;
  while (!path.empty()) {
    const std::string_view step = path.substr(0, path.find_first_of(".[", 1));
    path.remove_prefix(step.size());
    const std::vector<int>& children = tree_->nodes[node].children;
    std::size_t index = 0;
    if (step.starts_with('[')) {
      std::from_chars(step.data() + 1, step.data() + step.size(), index);
    } else {
      const std::string_view key = step.substr(step.starts_with('.') ? 1 : 0);
      while (index < children.size() && tree_->nodes[children[index]].key != key) ++index;
    }
    if (index >= children.size()) break;
    node = children[index];
  }
  return node == 0 ? error : make_error(error.code, "line ", tree_->nodes[node].line, ", ", error.message);
}

Result<void> JsonDocument::status() const {
  if (tree_->fault) return *tree_->fault;
  return {};
}

}  // namespace sinew
