#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "sinew/core/allocator.hpp"

namespace sinew {

/// Two colliders, with `a` the lower index.
struct ColliderPair {
  std::int32_t a = 0;
  std::int32_t b = 0;

  friend auto operator<=>(const ColliderPair&, const ColliderPair&) = default;  // NOLINT(modernize-use-nullptr)
};

/// A hash set with linear probing. It cannot be walked, so its order cannot leak into results.
class PairSet {
 public:
  explicit PairSet(Allocator* allocator) : slots_(16, allocator) {}

  bool contains(ColliderPair pair) const { return slots_[slot_for(pair)] == pair; }
  /// `pair` must be absent.
  void insert(ColliderPair pair);
  /// `pair` must be present.
  void erase(ColliderPair pair);
  /// Keeps its memory.
  void clear();

 private:
  /// No collider pairs with itself.
  static constexpr ColliderPair vacant{};

  std::size_t wrap(std::size_t slot) const { return slot & (slots_.size() - 1); }

  std::size_t home_of(ColliderPair pair) const {
    const std::uint64_t key = static_cast<std::uint64_t>(pair.a) << 32 | static_cast<std::uint32_t>(pair.b);
    const std::uint64_t mixed = key * 0x9E3779B97F4A7C15;
    return wrap((mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15 >> 32);
  }

  /// Where the pair is, or else where it would go.
  std::size_t slot_for(ColliderPair pair) const {
    std::size_t slot = home_of(pair);
    while (slots_[slot] != pair && slots_[slot] != vacant) slot = wrap(slot + 1);
    return slot;
  }

  std::pmr::vector<ColliderPair> slots_;  ///< A power of two, and at most half full.
  std::size_t size_ = 0;
};

}  // namespace sinew
