#pragma once

#include <memory>

#include "sinew/asset/prefab.hpp"

namespace sinew {

/// A cube of planks, `size` metres a side about its origin. It is pale grey, to be tinted.
std::shared_ptr<const Prefab> make_crate(float size);

}  // namespace sinew
