#pragma once

#include <string>
#include <vector>

#include "import/warnings.hpp"

namespace sinew::gltf {

/// Refuses a required extension that is unknown, unless its name shows that it only changes how surfaces look.
Result<void> check_extensions(const std::vector<std::string>& required, const std::vector<std::string>& used,
                              Warnings& warnings);

}  // namespace sinew::gltf
