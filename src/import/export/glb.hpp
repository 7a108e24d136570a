#pragma once

#include "import/json/writer.hpp"
#include "sinew/core/result.hpp"

namespace sinew::glb {

/// What a buffer view is for, by glTF's numbers.
enum class Use { other = 0, vertices = 34962, indices = 34963 };

/// The binary chunk of a .glb file, with the views and accessors that describe it. Each call gives an index.
class Data {
 public:
  int add_view(std::span<const std::byte> bytes, Use use = Use::other);
  /// `width` is 1 to 4, or 16.
  int add_floats(std::span<const float> values, int width, Use use = Use::other, bool with_bounds = false);
  int add_joint_sets(std::span<const std::uint16_t> slots);
  int add_indices(std::span<const std::uint32_t> indices);

  /// The whole file, given the members of its JSON that do not describe the data.
  Result<std::string> finish(JsonObjectText root) const;

 private:
  JsonObjectText describe(std::span<const std::byte> bytes, Use use, int component, std::size_t count, int width);

  std::string binary_;
  JsonArrayText views_;
  JsonArrayText accessors_;
};

/// Vectors and matrices as the floats that they consist of.
template <class Element>
std::span<const float> floats_of(const std::vector<Element>& elements) {
  return {reinterpret_cast<const float*>(elements.data()), elements.size() * (sizeof(Element) / sizeof(float))};
}

}  // namespace sinew::glb
