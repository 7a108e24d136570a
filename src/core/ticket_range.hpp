#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

namespace sinew {

/// A range of numbers that threads take one at a time. Taking one also makes visible all that was written before the
/// range was offered, so a thread reads what to do only after it holds a ticket, and can never be late.
class alignas(64) TicketRange {
 public:
  void offer(int begin, int end) { range_.store(pack(begin, end), std::memory_order_release); }

  bool is_empty() const { return is_empty(range_.load(std::memory_order_relaxed)); }

  std::optional<int> take_first() {
    const std::optional<std::uint64_t> before = shrink(pack(1, 0));
    return before ? std::optional(begin(*before)) : std::nullopt;
  }

  std::optional<int> take_last() {
    const std::optional<std::uint64_t> before = shrink(-pack(0, 1));
    return before ? std::optional(end(*before) - 1) : std::nullopt;
  }

 private:
  static std::uint64_t pack(std::uint64_t first, std::uint64_t limit) { return limit << 32 | first; }
  static int begin(std::uint64_t range) { return static_cast<int>(range & 0xFFFFFFFF); }
  static int end(std::uint64_t range) { return static_cast<int>(range >> 32); }
  static bool is_empty(std::uint64_t range) { return begin(range) >= end(range); }

  std::optional<std::uint64_t> shrink(std::uint64_t change) {
    std::uint64_t range = range_.load(std::memory_order_relaxed);
    while (!is_empty(range)) {
      if (range_.compare_exchange_weak(range, range + change, std::memory_order_acquire)) return range;
    }
    return std::nullopt;
  }

  std::atomic<std::uint64_t> range_{0};
};

}  // namespace sinew
