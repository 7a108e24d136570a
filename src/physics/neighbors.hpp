#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include "core/pool.hpp"

namespace sinew {

/// The colliders that one collider is paired with, which are far quicker to read than its links. A few fit in its own
/// cache line. More move to a longer list, and any that do not fit there are only counted.
class alignas(64) Neighbors {
 public:
  struct alignas(64) LongList {
    std::array<std::int32_t, 64> colliders;
  };

  /// Returns whether it was listed.
  bool insert(std::int32_t collider, Pool<LongList>& pool) {
    if (listed_count_ == long_capacity) {
      ++unlisted_count_;
      return false;
    }
    if (listed_count_ == short_list_.size() && long_list_ == nullptr) {
      long_list_ = pool.take();
      std::ranges::copy(short_list_, long_list_->colliders.begin());
    }
    list()[listed_count_++] = collider;
    return true;
  }

  /// Returns whether it was listed.
  bool erase(std::int32_t collider, Pool<LongList>& pool) {
    const std::uint32_t place = place_after(collider);
    if (place == 0) {
      --unlisted_count_;
      return false;
    }
    list()[place - 1] = list()[--listed_count_];
    if (listed_count_ == short_list_.size() / 2) shorten(pool);
    return true;
  }

  void clear(Pool<LongList>& pool) {
    listed_count_ = unlisted_count_ = 0;
    shorten(pool);
  }

  bool lists(std::int32_t collider) const { return place_after(collider) != 0; }
  /// If not, only the links name them all.
  bool is_complete() const { return unlisted_count_ == 0; }
  std::span<const std::int32_t> listed() const {
    return {long_list_ != nullptr ? long_list_->colliders.data() : short_list_.data(), listed_count_};
  }

 private:
  static constexpr std::uint32_t long_capacity = sizeof(LongList) / sizeof(std::int32_t);

  std::int32_t* list() { return long_list_ != nullptr ? long_list_->colliders.data() : short_list_.data(); }

  /// Zero if it is not listed. Whole fours are compared, with no branch that depends on where it is.
  std::uint32_t place_after(std::int32_t collider) const {
    const std::int32_t* colliders = listed().data();
    const auto count = static_cast<std::int32_t>(listed_count_);
    std::int32_t found[4] = {};
    for (std::int32_t first = 0; first < count; first += 4) {
      for (std::int32_t i = 0; i < 4; ++i) {
        found[i] |= (first + i + 1) & -(int{colliders[first + i] == collider} & int{first + i < count});
      }
    }
    return found[0] | found[1] | found[2] | found[3];
  }

  void shorten(Pool<LongList>& pool) {
    if (long_list_ == nullptr) return;
    std::ranges::copy(listed(), short_list_.begin());
    pool.give_back(std::exchange(long_list_, nullptr));
  }

  std::array<std::int32_t, 12> short_list_{};
  LongList* long_list_ = nullptr;
  std::uint32_t listed_count_ = 0;
  std::uint32_t unlisted_count_ = 0;
};

}  // namespace sinew
