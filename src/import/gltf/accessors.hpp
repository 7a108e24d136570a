// Accessors of every form (interleaved, sparse, quantised, without a view) as plain arrays, element after element.
#pragma once

#include <cstring>

#include "import/gltf/source.hpp"

namespace sinew::gltf {

/// The components of one element.
int width_of(const tinygltf::Accessor& accessor);

/// Fails unless an element has `width` components.
Result<void> check_width(const tinygltf::Accessor& accessor, int width);

/// Brings values that were read from a normalised accessor's integers into [0, 1] or [-1, 1].
void dequantize(const tinygltf::Accessor& accessor, std::span<float> values);

/// Dequantised. They may be NaN or infinite.
Result<std::vector<float>> read_floats(const Source& source, int accessor, int width);

/// Of an accessor of unsigned integers, one an element.
Result<std::vector<std::uint32_t>> read_indices(const Source& source, int accessor);

/// `floats`, taken a Value at a time.
template <class Value>
std::vector<Value> group_as(const std::vector<float>& floats) {
  std::vector<Value> values(floats.size() * sizeof(float) / sizeof(Value));
  if (!values.empty()) std::memcpy(static_cast<void*>(values.data()), floats.data(), values.size() * sizeof(Value));
  return values;
}

}  // namespace sinew::gltf
