#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sinew/core/result.hpp"

namespace sinew::gltf {

/// Checks every member that the importer reads: that it is there if it must be, has the right type, and, if it is an
/// index, names something that exists. tinygltf would skip a bad member in silence, and checks few indices.
/// Whole numbers written like `1.0`, which glTF allows and tinygltf skips, become integers; null members are dropped.
Result<void> check_schema(nlohmann::json& root);

}  // namespace sinew::gltf
