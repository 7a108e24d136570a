#pragma once

#include "sinew/asset/ragdoll_description.hpp"

namespace sinew {

/// What validate() checks of the part at `index` alone. An error does not name it.
Result<void> check_ragdoll_part(const RagdollPart& part, int index);

}  // namespace sinew
