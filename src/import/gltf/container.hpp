#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "sinew/core/result.hpp"

namespace sinew::gltf {

/// The two halves of a file, inside its bytes. A `.gltf` has no binary half.
struct Container {
  std::string_view json;
  std::span<const std::byte> binary;
};

/// Tells `.glb` from `.gltf` by content, not by name, and says what a file is if it is neither.
Result<Container> open_container(std::span<const std::byte> file);

}  // namespace sinew::gltf
