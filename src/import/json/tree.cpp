#include "import/json/tree.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "import/source_errors.hpp"

namespace sinew {
namespace {

using nlohmann::json;

constexpr std::size_t max_json_depth = 256;

// How far the parser has read. It looks one letter past a number, so only letters that show are counted.
struct Progress {
  int next_line = 1;
  int line = 1;
  char last = 0;
  char before_last = 0;
};

// The parser tells its events no position, so the iterator that feeds it keeps one.
struct CountingIterator {
  // NOLINTBEGIN(readability-identifier-naming): the standard's names.
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;
  // NOLINTEND(readability-identifier-naming)

  const char& operator*() const { return *letter; }
  bool operator==(const CountingIterator&) const = default;
  CountingIterator& operator++() {
    if (*letter == '\n') {
      ++progress->next_line;
    } else if (*letter != ' ' && *letter != '\t') {
      progress->line = progress->next_line;
      progress->before_last = std::exchange(progress->last, *letter);
    }
    ++letter;
    return *this;
  }

  const char* letter;
  Progress* progress;
};

class TreeBuilder {
 public:
  Result<JsonTree> build(std::string_view text) && {
    size_ = text.size();
    json::sax_parse(CountingIterator{text.data(), &progress_}, CountingIterator{text.data() + size_, &progress_}, this);
    if (tree_.fault) return *tree_.fault;
    return std::move(tree_);
  }

  bool null() { return add({}); }
  bool boolean(bool value) { return add({.kind = JsonKind::boolean, .number = value ? 1.0 : 0.0}); }
  bool number_integer(std::int64_t value) { return number_float(static_cast<double>(value), {}); }
  bool number_unsigned(std::uint64_t value) { return number_float(static_cast<double>(value), {}); }
  bool number_float(double value, const std::string& /*text*/) {
    return add({.kind = JsonKind::number, .number = value});
  }
  bool string(std::string& value) { return add({.kind = JsonKind::string, .text = std::move(value)}); }
  static bool binary(json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(JsonKind::object); }
  bool start_array(std::size_t /*size*/) { return open(JsonKind::array); }
  bool end_object() { return end_array(); }
  bool end_array() {
    open_.pop_back();
    return true;
  }

  bool key(std::string& name) {
    key_ = name;
    return open_.back().keys.insert(name).second ||
           stop(malformed("the key \"", name, "\" appears twice. Remove one."));
  }

  bool parse_error(std::size_t position, const std::string& /*token*/, const json::exception& exception) {
    if (position > size_) return stop(malformed("the JSON stops early: the file is truncated, or a bracket is open"));
    if (progress_.before_last == ',' && (progress_.last == ']' || progress_.last == '}')) {
      return stop(malformed("JSON allows no comma before '", std::string(1, progress_.last), "'"));
    }
    if (progress_.last == '/' || progress_.last == '#') return stop(malformed("JSON allows no comments"));
    // The parser's own words, less its number, its position and its echo of the input.
    std::string_view reason = exception.what();
    const std::size_t dash = reason.find(" - ");
    reason.remove_prefix(dash != std::string_view::npos ? dash + 3 : reason.find("] ") + 2);
    reason = reason.substr(0, std::min<std::size_t>(reason.find("; last read"), 200));
    return stop(malformed("it is not valid JSON in UTF-8: ", reason));
  }

 private:
  struct OpenNode {
    int node = 0;
    std::set<std::string> keys;
  };

  bool add(JsonNode node) {
    node.line = progress_.line;
    node.key = std::exchange(key_, {});
    if (!open_.empty()) {
      node.parent = open_.back().node;
      tree_.nodes[node.parent].children.push_back(static_cast<int>(tree_.nodes.size()));
    }
    tree_.nodes.push_back(std::move(node));
    return true;
  }

  bool open(JsonKind kind) {
    if (open_.size() == max_json_depth) {
      return stop(make_error(ErrorCode::limit_exceeded, "the JSON is nested deeper than the limit of ", max_json_depth,
                             " levels"));
    }
    add({.kind = kind});
    open_.push_back({static_cast<int>(tree_.nodes.size()) - 1});
    return true;
  }

  bool stop(const Error& cause) {
    tree_.fault = with_context(concatenate("line ", progress_.line), cause);
    return false;
  }

  JsonTree tree_;
  std::vector<OpenNode> open_;
  std::string key_;
  Progress progress_;
  std::size_t size_ = 0;
};

}  // namespace

Result<JsonTree> parse_json_tree(std::string_view text) {
  if (text.find_first_not_of(" \t\n") == std::string_view::npos) return malformed("it is empty");
  return TreeBuilder().build(text);
}

}  // namespace sinew
