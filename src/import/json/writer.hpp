// Writing JSON as text, piece by piece, so that a format chooses its own line breaks and floats keep their short form.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sinew/math/transform.hpp"

namespace sinew {

/// Bytes that are not UTF-8 become U+FFFD.
std::string to_json(std::string_view text);
/// The fewest digits that read back to the same float, which must be finite.
std::string to_json(float number);
inline std::string to_json(int number) { return std::to_string(number); }
std::string to_json(Vec4 numbers, int count = 4);
inline std::string to_json(Vec3 numbers) { return to_json(to_vec4(numbers, 0), 3); }

/// The parts between two brackets: on one line, or with an `indent` each on its own, that many spaces in.
std::string join_json(char open, std::span<const std::string> parts, char close, int indent);

class JsonArrayText {
 public:
  /// Gives the new element's index.
  int add(std::string json) {
    elements_.push_back(std::move(json));
    return static_cast<int>(elements_.size()) - 1;
  }
  bool empty() const { return elements_.empty(); }
  std::string text(int indent = 0) const { return join_json('[', elements_, ']', indent); }

 private:
  std::vector<std::string> elements_;
};

template <class Value>
std::string to_json(const std::vector<Value>& values) {
  JsonArrayText array;
  for (const Value& value : values) array.add(to_json(value));
  return array.text();
}

class JsonObjectText {
 public:
  JsonObjectText& add_json(std::string_view key, const std::string& json);
  template <class Value>
  JsonObjectText& add(std::string_view key, const Value& value) {
    return add_json(key, to_json(value));
  }
  /// An empty array is left out.
  JsonObjectText& add_array(std::string_view key, const JsonArrayText& array, int indent = 0) {
    return array.empty() ? *this : add_json(key, array.text(indent));
  }
  /// "translation", "rotation" and "scale", each only if it does something.
  JsonObjectText& add_transform(const Transform& transform);

  std::string text(int indent = 0) const { return join_json('{', members_, '}', indent); }

 private:
  std::vector<std::string> members_;
};

inline std::string to_json(const JsonObjectText& object) { return object.text(); }

}  // namespace sinew
