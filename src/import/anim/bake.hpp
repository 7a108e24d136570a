#pragma once

#include "sinew/import/anim_file.hpp"

namespace sinew::anim_format {

/// bake_anim() for a file that has passed check(). An unknown joint is answered from `node_names` too.
Result<ClipDef> bake(const AnimFile& file, std::shared_ptr<const Skeleton> skeleton,
                     std::span<const std::string> node_names = {});

}  // namespace sinew::anim_format
