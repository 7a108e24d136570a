#pragma once

namespace sinew {

/// Hot data is stored in 64-byte-aligned blocks of this many objects, one row of floats for each field. The width is
/// the same on every machine, so no layout, grouping or order depends on the vector target.
inline constexpr int block_width = 16;

/// How many blocks hold `count` objects.
constexpr int blocks_for(int count) { return (count + block_width - 1) / block_width; }

}  // namespace sinew
