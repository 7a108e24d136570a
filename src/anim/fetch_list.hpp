#pragma once

#include "anim/prefetch.hpp"

namespace sinew {

/// Cache lines that are wanted soon. Asked for all at once they would stall the processor, which can wait for only a
/// dozen or so, and so a kernel asks for a few at a time between its stages.
class FetchList {
 public:
  /// What finds no room is not fetched.
  HWY_INLINE void add(const void* start, std::size_t size = 1) {
    std::size_t count = count_;
    if (count + size / 64 >= capacity) return;
    for (std::size_t done = 0; done < size; done += 64) lines_[count++] = address_to_fetch(start, done);
    count_ = count;
  }

  HWY_INLINE void fetch_some() {
    if (next_ + at_once > count_) return;
    for (std::size_t line = 0; line < at_once; ++line) prefetch_line_far(lines_[next_ + line]);
    next_ += at_once;
  }

  HWY_INLINE void fetch_the_rest() {
    for (; next_ < count_; ++next_) prefetch_line_far(lines_[next_]);
  }

 private:
  static constexpr std::size_t capacity = 384;
  static constexpr std::size_t at_once = 4;

  std::size_t count_ = 0, next_ = 0;
  const void* lines_[capacity];
};

}  // namespace sinew
