#pragma once

#include <array>

#include "anim/skin_state.hpp"

namespace sinew {

/// Skins whose matrices are due. It builds those that share a binding together, which is the faster way.
class MatrixQueue {
 public:
  /// The poses must stay as they are until the next flush, which a full queue does by itself. `upcoming` is a skin that
  /// is due soon, to fetch into the cache meanwhile, or this one.
  void add(SkinState& skin, const Pose& source, const SkinState& upcoming);
  /// Callers hold a StandardFloatMode.
  void flush();

 private:
  struct Entry {
    SkinState* skin;
    const Pose* source;
    const SkinState* upcoming;
  };

  static void build_together(std::span<const Entry> entries);

  std::array<Entry, block_width> entries_;
  std::size_t count_ = 0;
};

}  // namespace sinew
