#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "physics/neighbors.hpp"
#include "physics/pair_set.hpp"

namespace sinew {

/// The pairs that the narrow phase has. They are looked up among a collider's neighbours, which stay in the cache while
/// its pairs are sought or removed, where a hash set would miss for each.
class KnownPairs {
 public:
  explicit KnownPairs(Allocator* allocator) : neighbors_(allocator), long_lists_(allocator), unlisted_(allocator) {}

  /// The two must differ. Reads the other's neighbours only if the collider has very many.
  bool contains(std::int32_t collider, std::int32_t other) const {
    if (std::cmp_greater_equal(std::max(collider, other), neighbors_.size())) return false;
    if (neighbors_[collider].lists(other)) return true;
    if (neighbors_[collider].is_complete()) return false;
    return neighbors_[other].lists(collider) ||
           unlisted_.contains({std::min(collider, other), std::max(collider, other)});
  }

  /// Answers contains() for one collider, which is asked about each box that its own meets.
  class Of {
   public:
    Of(const KnownPairs& known, std::int32_t collider) : known_(known), collider_(collider) {
      slots_.fill(-1);
      if (std::cmp_greater_equal(collider, known.neighbors_.size())) return;
      const Neighbors& neighbors = known.neighbors(collider);
      for (const std::int32_t other : neighbors.listed()) slots_[slot_of(other)] = other;
      is_complete_ = neighbors.is_complete();
    }

    bool contains(std::int32_t other) const {
      const std::int32_t held = slots_[slot_of(other)];
      return held == other || ((held >= 0 || !is_complete_) && known_.contains(collider_, other));
    }

   private:
    static std::uint32_t slot_of(std::int32_t collider) {
      return static_cast<std::uint32_t>(collider) * 0x9E3779B1 >> 24;
    }

    const KnownPairs& known_;
    std::int32_t collider_;
    bool is_complete_ = true;
    std::array<std::int32_t, 256> slots_;  ///< Each holds one of the neighbours that fall in it, if any do.
  };

  /// The collider must be in a pair.
  const Neighbors& neighbors(std::int32_t collider) const { return neighbors_[collider]; }

  /// `pair` must be absent.
  void insert(ColliderPair pair) {
    if (std::cmp_greater_equal(pair.b, neighbors_.size())) neighbors_.resize(pair.b + 1);
    const bool is_at_a = neighbors_[pair.a].insert(pair.b, long_lists_);
    if (!neighbors_[pair.b].insert(pair.a, long_lists_) && !is_at_a) unlisted_.insert(pair);
  }

  /// `pair` must be present.
  void erase(ColliderPair pair) {
    const bool was_at_a = neighbors_[pair.a].erase(pair.b, long_lists_);
    if (!neighbors_[pair.b].erase(pair.a, long_lists_) && !was_at_a) unlisted_.erase(pair);
  }

  /// Keeps its memory.
  void clear() {
    for (std::size_t collider = 0; collider < neighbors_.size(); ++collider) neighbors_[collider].clear(long_lists_);
    unlisted_.clear();
  }

 private:
  PagedArray<Neighbors> neighbors_;  ///< By collider.
  Pool<Neighbors::LongList> long_lists_;
  PairSet unlisted_;  ///< Those that neither collider has room to list.
};

}  // namespace sinew
