#include "import/gltf/accessors.hpp"

#include <algorithm>
#include <limits>

#include "sinew/math/scalar.hpp"

namespace sinew::gltf {
namespace {

// Calls `visit` with a zero of the C++ type that a componentType names. False if it names none.
template <class Visit>
bool visit_component_type(int component_type, Visit visit) {
  const auto visit_if = [&](int candidate, auto zero) {
    if (component_type == candidate) visit(zero);
    return component_type == candidate;
  };
  return visit_if(TINYGLTF_COMPONENT_TYPE_BYTE, std::int8_t{}) ||
         visit_if(TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE, std::uint8_t{}) ||
         visit_if(TINYGLTF_COMPONENT_TYPE_SHORT, std::int16_t{}) ||
         visit_if(TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, std::uint16_t{}) ||
         visit_if(TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, std::uint32_t{}) ||
         visit_if(TINYGLTF_COMPONENT_TYPE_FLOAT, float{});
}

Result<void> check_unsigned(int component_type) {
  bool is_unsigned = false;
  visit_component_type(component_type, [&](auto zero) { is_unsigned = std::is_unsigned_v<decltype(zero)>; });
  if (is_unsigned) return {};
  return malformed("its indices have component type ", component_type, ", which is no unsigned integer");
}

// Elements in a buffer view, or all zeros if the view is -1.
struct Elements {
  int view;
  std::uint64_t offset;
  std::uint64_t count;
  int width;
  int component_type;
};

template <class Output>
Result<std::vector<Output>> read_elements(const Source& source, const Elements& elements) {
  std::uint64_t element_size = 0;
  if (!visit_component_type(elements.component_type,
                            [&](auto zero) { element_size = sizeof(zero) * elements.width; })) {
    return malformed("glTF has no component type ", elements.component_type);
  }
  const std::uint64_t value_count = elements.count * elements.width;
  if (elements.view < 0 || value_count == 0) {
    SINEW_TRY(check_decoded_size(value_count * sizeof(Output)));
    return std::vector<Output>(value_count);
  }

  SINEW_ASSIGN(const std::span<const std::byte> bytes, source.buffers.view(elements.view));
  const std::uint64_t view_stride = source.model.bufferViews[elements.view].byteStride;
  const std::uint64_t stride = view_stride != 0 ? view_stride : element_size;
  if (stride < element_size) return malformed("its elements of ", element_size, " bytes lie only ", stride, " apart");
  const std::uint64_t end = elements.offset + (elements.count - 1) * stride + element_size;
  if (end > bytes.size()) {
    return malformed("its ", elements.count, " elements end at byte ", end, " of buffer view ", elements.view,
                     ", which has ", bytes.size());
  }
  SINEW_TRY(check_decoded_size(value_count * sizeof(Output)));

  std::vector<Output> values(value_count);
  visit_component_type(elements.component_type, [&](auto component) {
    Output* output = values.data();
    for (std::uint64_t element = 0; element < elements.count; ++element) {
      const std::byte* input = bytes.data() + elements.offset + element * stride;
      for (int i = 0; i < elements.width; ++i) {
        std::memcpy(&component, input + i * sizeof(component), sizeof(component));
        *output++ = static_cast<Output>(component);  // NOLINT(bugprone-signed-char-misuse): they are numbers.
      }
    }
  });
  return values;
}

template <class Output>
Result<void> apply_sparse(const Source& source, const tinygltf::Accessor& accessor, std::vector<Output>& values) {
  const auto& sparse = accessor.sparse;
  const int width = width_of(accessor);
  const auto part = [&sparse](const auto& location, int part_width, int component_type) {
    return Elements{location.bufferView, static_cast<std::uint64_t>(location.byteOffset),
                    static_cast<std::uint64_t>(sparse.count), part_width, component_type};
  };
  SINEW_TRY(check_unsigned(sparse.indices.componentType));
  SINEW_ASSIGN(const auto indices,
               read_elements<std::uint32_t>(source, part(sparse.indices, 1, sparse.indices.componentType)));
  SINEW_ASSIGN(const auto changes, read_elements<Output>(source, part(sparse.values, width, accessor.componentType)));
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] >= accessor.count) return malformed("it changes element ", indices[i], " of ", accessor.count);
    std::copy_n(changes.begin() + i * width, width, values.begin() + std::size_t{indices[i]} * width);
  }
  return {};
}

template <class Output>
Result<std::vector<Output>> read_accessor(const Source& source, const tinygltf::Accessor& accessor, int width) {
  SINEW_TRY(check_width(accessor, width));
  if constexpr (std::is_integral_v<Output>) SINEW_TRY(check_unsigned(accessor.componentType));
  const Elements elements{accessor.bufferView, accessor.byteOffset, accessor.count, width, accessor.componentType};
  SINEW_ASSIGN(std::vector<Output> values, read_elements<Output>(source, elements));
  if (accessor.sparse.isSparse) SINEW_TRY(apply_sparse(source, accessor, values));
  return values;
}

}  // namespace

int width_of(const tinygltf::Accessor& accessor) { return tinygltf::GetNumComponentsInType(accessor.type); }

Result<void> check_width(const tinygltf::Accessor& accessor, int width) {
  if (width_of(accessor) == width && accessor.type != TINYGLTF_TYPE_MAT2) return {};
  return malformed("it has the wrong type: an element here needs ", width, width == 1 ? " component" : " components");
}

void dequantize(const tinygltf::Accessor& accessor, std::span<float> values) {
  if (!accessor.normalized) return;
  visit_component_type(accessor.componentType, [&](auto zero) {
    if constexpr (std::is_integral_v<decltype(zero)>) {
      constexpr auto largest = static_cast<float>(std::numeric_limits<decltype(zero)>::max());
      for (float& value : values) value = max(value / largest, -1);
    }
  });
}

Result<std::vector<float>> read_floats(const Source& source, int accessor, int width) {
  const tinygltf::Accessor& description = source.model.accessors[accessor];
  SINEW_ASSIGN(auto values, within(read_accessor<float>(source, description, width), "accessor ", accessor));
  dequantize(description, values);
  return values;
}

Result<std::vector<std::uint32_t>> read_indices(const Source& source, int accessor) {
  return within(read_accessor<std::uint32_t>(source, source.model.accessors[accessor], 1), "accessor ", accessor);
}

}  // namespace sinew::gltf
