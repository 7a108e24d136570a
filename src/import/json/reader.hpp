// Reading the JSON that people edit. The first fault is kept, as `line 12, states[2].clip: cause`, and reading goes on
// with harmless values, so a format's reader is straight-line code that ends by asking for JsonDocument::status().
// No error names the file: the caller adds that with blame_file().
#pragma once

#include <filesystem>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/errors.hpp"

namespace sinew {

struct JsonTree;

enum class JsonKind { absent, null, boolean, number, string, array, object };

/// A place in a JsonDocument, which must outlive it. A reading without a fallback is a fault if the value is absent.
class JsonValue {
 public:
  JsonKind kind() const;
  bool exists() const { return kind() != JsonKind::absent; }
  /// Its name in the object that holds it.
  std::string_view key() const;

  /// A member of this object. It may be absent, and so may the object.
  JsonValue operator[](std::string_view key) const;
  /// Any other member of this object is a fault, which is answered with the nearest names.
  void allow_keys(std::initializer_list<std::string_view> keys) const;
  /// An object's members in the file's order; none if it is absent.
  std::vector<JsonValue> members() const { return children(JsonKind::object); }
  /// An array's elements; none if it is absent.
  std::vector<JsonValue> items() const { return children(JsonKind::array); }
  /// Itself; a fault if it is absent.
  JsonValue required() const;

  bool boolean() const;
  bool boolean(bool fallback) const { return exists() ? boolean() : fallback; }
  /// Always finite.
  float number() const;
  float number(float fallback) const { return exists() ? number() : fallback; }
  int integer() const;
  int integer(int fallback) const { return exists() ? integer() : fallback; }
  std::string text() const;
  std::string text(std::string_view fallback) const { return exists() ? text() : std::string(fallback); }
  /// An array of exactly `count` numbers. After a fault, `count` zeros.
  std::vector<float> numbers(int count) const;
  /// The index of this string among `names`. After a fault, zero.
  int choice(std::span<const std::string_view> names) const;
  int choice(std::span<const std::string_view> names, int fallback) const {
    return exists() ? choice(names) : fallback;
  }

  /// Records a fault here, unless there has been one already.
  template <class... Parts>
  void fail(const Parts&... parts) const {
    fail_with({ErrorCode::malformed, concatenate(parts...)});
  }
  void fail_with(const Error& cause) const;

 private:
  friend class JsonDocument;
  JsonValue(JsonTree* tree, int node, std::string absent_path = {})
      : tree_(tree), node_(node), absent_path_(std::move(absent_path)) {}

  bool expect(JsonKind wanted) const;
  std::vector<JsonValue> children(JsonKind wanted) const;

  JsonTree* tree_;
  int node_;                 // If this is absent, the nearest object above it that is not.
  std::string absent_path_;  // The way from there to here.
};

class JsonDocument {
 public:
  /// Byte-order marks, line ends and UTF-16 make no difference. Refuses a repeated key, and nesting over 256 deep.
  static Result<JsonDocument> parse(std::string_view text);
  static Result<JsonDocument> read(const std::filesystem::path& path);

  JsonValue root() const { return {tree_.get(), 0}; }
  /// A fault unless the root's "version" is from 1 to `newest`. Call it first: other faults may follow from that one.
  void check_version(int newest) const;
  /// The first fault so far.
  Result<void> status() const;
  /// An error that begins with a path, like "tracks[2].keys: ", gets the line of that place. Others stay as they are.
  Error locate(const Error& error) const;

 private:
  std::shared_ptr<JsonTree> tree_;
};

}  // namespace sinew
