#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace sinew {

/// XXH64 of `bytes`: the checksum of compiled files, and the basis of content and state hashes. Not cryptographic.
/// To hash several pieces, pass each result on as the next `seed`.
std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);

}  // namespace sinew
