// A ragdoll's description as bytes. docs/formats.md gives the layout.
#pragma once

#include "sinew/asset/ragdoll_description.hpp"
#include "sinew/core/bytes.hpp"

namespace sinew {

/// `description` is valid.
void write_ragdoll_description(const RagdollDescription& description, ByteWriter& writer);
/// Takes only its own bytes from the reader, and validates what they say.
Result<RagdollDescription> read_ragdoll_description(ByteReader& reader);

}  // namespace sinew
