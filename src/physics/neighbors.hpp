#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

namespace sinew {

/// The colliders that one collider is paired with, in two cache lines, which are far quicker to read than its links.
class alignas(64) Neighbors {
 public:
  void insert(std::int32_t collider) {
    if (listed_count_ < capacity) {
      listed_[listed_count_++] = collider;
    } else {
      ++unlisted_count_;
    }
  }

  void erase(std::int32_t collider) {
    std::int32_t* const end = listed_ + listed_count_;
    if (std::int32_t* const place = std::find(listed_, end, collider); place != end) {
      *place = listed_[--listed_count_];
    } else {
      --unlisted_count_;
    }
  }

  void clear() { listed_count_ = unlisted_count_ = 0; }

  /// If not, only the links name them all.
  bool is_complete() const { return unlisted_count_ == 0; }
  std::span<const std::int32_t> listed() const { return std::span(listed_).first(listed_count_); }

 private:
  static constexpr int capacity = 30;

  std::int32_t listed_count_ = 0;
  std::int32_t unlisted_count_ = 0;
  std::int32_t listed_[capacity] = {};
};

}  // namespace sinew
