#include "import/export/glb.hpp"

#include <algorithm>

#include "core/errors.hpp"

namespace sinew::glb {
namespace {

constexpr int unsigned_short_code = 5123, unsigned_int_code = 5125, float_code = 5126;

void pad(std::string& chunk, char filler) { chunk.append((4 - chunk.size() % 4) % 4, filler); }

void append_word(std::string& file, std::size_t word) {
  for (int shift = 0; shift < 32; shift += 8) file += static_cast<char>(word >> shift & 0xFF);
}

}  // namespace

int Data::add_view(std::span<const std::byte> bytes, Use use) {
  JsonObjectText view;
  view.add("buffer", 0).add_json("byteOffset", std::to_string(binary_.size()));
  view.add_json("byteLength", std::to_string(bytes.size()));
  if (use != Use::other) view.add("target", static_cast<int>(use));
  binary_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  pad(binary_, '\0');
  return views_.add(view.text());
}

JsonObjectText Data::describe(std::span<const std::byte> bytes, Use use, int component, std::size_t count, int width) {
  JsonObjectText accessor;
  accessor.add("bufferView", add_view(bytes, use)).add("componentType", component);
  accessor.add_json("count", std::to_string(count / width));
  return accessor.add("type", width == 1 ? "SCALAR" : width == 16 ? "MAT4" : concatenate("VEC", width));
}

int Data::add_floats(std::span<const float> values, int width, Use use, bool with_bounds) {
  JsonObjectText accessor = describe(std::as_bytes(values), use, float_code, values.size(), width);
  if (with_bounds) {
    std::vector<float> lower(values.begin(), values.begin() + width), upper = lower;
    for (std::size_t i = 0; i < values.size(); ++i) {
      lower[i % width] = min(lower[i % width], values[i]);
      upper[i % width] = max(upper[i % width], values[i]);
    }
    accessor.add("min", lower).add("max", upper);
  }
  return accessors_.add(accessor.text());
}

int Data::add_joint_sets(std::span<const std::uint16_t> slots) {
  return accessors_.add(describe(std::as_bytes(slots), Use::vertices, unsigned_short_code, slots.size(), 4).text());
}

int Data::add_indices(std::span<const std::uint32_t> indices) {
  // The largest value of each type is reserved for restarting strips.
  const bool is_wide = std::ranges::max(indices) >= 0xFFFF;
  const std::vector<std::uint16_t> narrow(indices.begin(), is_wide ? indices.begin() : indices.end());
  return accessors_.add(describe(is_wide ? std::as_bytes(indices) : std::as_bytes(std::span(narrow)), Use::indices,
                                 is_wide ? unsigned_int_code : unsigned_short_code, indices.size(), 1)
                            .text());
}

Result<std::string> Data::finish(JsonObjectText root) const {
  root.add_array("accessors", accessors_).add_array("bufferViews", views_);
  if (!binary_.empty()) root.add_json("buffers", concatenate(R"([{"byteLength": )", binary_.size(), "}]"));
  std::string json = root.text();
  pad(json, ' ');
  const std::uint64_t size = 12 + 8 + json.size() + (binary_.empty() ? 0 : 8 + binary_.size());
  if (size > 0xFFFFFFFF) return make_error(ErrorCode::limit_exceeded, "it would pass the 4 GiB limit of a .glb file");

  std::string file = "glTF";
  for (const std::size_t word : {std::size_t{2}, static_cast<std::size_t>(size), json.size()}) append_word(file, word);
  file.append("JSON").append(json);
  if (binary_.empty()) return file;
  append_word(file, binary_.size());
  file.append("BIN\0", 4).append(binary_);
  return file;
}

}  // namespace sinew::glb
