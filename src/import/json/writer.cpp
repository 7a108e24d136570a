#include "import/json/writer.hpp"

#include <charconv>
#include <nlohmann/json.hpp>

namespace sinew {

std::string to_json(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string to_json(float number) {
  char digits[32];
  const std::string text(digits, std::to_chars(std::begin(digits), std::end(digits), number).ptr);
  return text == "-0" ? "-0.0" : text;  // A parser takes "-0" for an integer, and drops its sign.
}

std::string to_json(Vec4 numbers, int count) {
  std::vector<float> components{numbers.x, numbers.y, numbers.z, numbers.w};
  components.resize(count);
  return to_json(components);
}

std::string join_json(char open, std::span<const std::string> parts, char close, int indent) {
  std::string gap(indent + 1, ' ');
  if (indent > 0) gap.front() = '\n';
  std::string text(1, open);
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += ',';
    if (&part != parts.data() || indent > 0) text += gap;
    text += part;
  }
  if (indent > 0) text.append(gap, 0, gap.size() - 2);
  return text + close;
}

JsonObjectText& JsonObjectText::add_json(std::string_view key, const std::string& json) {
  members_.push_back(to_json(key) + ": " + json);
  return *this;
}

JsonObjectText& JsonObjectText::add_transform(const Transform& transform) {
  const Transform identity;
  if (transform.translation != identity.translation) add("translation", transform.translation);
  if (transform.rotation != identity.rotation) add("rotation", to_vec4(transform.rotation));
  if (transform.scale != identity.scale) add("scale", transform.scale);
  return *this;
}

}  // namespace sinew
