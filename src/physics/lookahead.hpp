#pragma once

#include <cstddef>

#include "core/prefetch.hpp"

namespace sinew {

/// Brings the next block into the second cache, a few lines at a time, while a kernel works on this one. The processor
/// cannot guess where that block lies, and to ask for all of it at once would stall as long as to wait for it.
class Lookahead {
 public:
  explicit Lookahead(const void* next_block) : place_(static_cast<const std::byte*>(next_block)) {}

  /// All the calls together must stay within the block.
  void fetch(int lines) {
    for (; lines > 0; --lines, place_ += 64) prefetch_line_far(place_);
  }

 private:
  const std::byte* place_;
};

}  // namespace sinew
