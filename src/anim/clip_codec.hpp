// A clip as bytes, for compiled files.
#pragma once

#include <memory>

#include "sinew/anim/clip.hpp"
#include "sinew/core/bytes.hpp"

namespace sinew {

/// Writes everything but the skeleton, which it names by content hash.
void write_clip(const Clip& clip, ByteWriter& writer);

/// Validates all of it, so that no bytes can make sampling misbehave. `skeleton` must be the one it was made on.
Result<std::shared_ptr<const Clip>> read_clip(ByteReader& reader, std::shared_ptr<const Skeleton> skeleton);

}  // namespace sinew
