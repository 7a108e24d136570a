#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

namespace sinew {

/// The numbers in [begin, end).
struct Tickets {
  int begin = 0, end = 0;

  int count() const { return end - begin; }
};

/// A range of numbers that threads take parts of. Taking one also makes visible all that was written before the
/// range was offered, so a thread reads what to do only after it holds a ticket, and can never be late.
class TicketRange {
 public:
  void offer(int begin, int end) { range_.store(pack({begin, end}), std::memory_order_release); }

  bool is_empty() const { return unpack(range_.load(std::memory_order_relaxed)).count() <= 0; }

  std::optional<int> take_first() {
    const std::optional<Tickets> taken = take([](Tickets left) { return Tickets{left.begin, left.begin + 1}; });
    return taken ? std::optional(taken->begin) : std::nullopt;
  }

  // A share of what is left: long runs at first, which cost few atomic operations, and short ones to finish together
  // (Polychronopoulos and Kuck, "Guided Self-Scheduling", 1987).
  std::optional<Tickets> take_some_first() {
    return take([](Tickets left) { return Tickets{left.begin, left.begin + (left.count() + 1) / 2}; });
  }
  std::optional<Tickets> take_some_last() {
    return take([](Tickets left) { return Tickets{left.end - (left.count() + 2) / 3, left.end}; });
  }

 private:
  static std::uint64_t pack(Tickets tickets) {
    return static_cast<std::uint64_t>(tickets.end) << 32 | static_cast<std::uint64_t>(tickets.begin);
  }
  static Tickets unpack(std::uint64_t range) {
    return {static_cast<int>(range & 0xFFFFFFFF), static_cast<int>(range >> 32)};
  }

  /// `choose` picks tickets at one end of those that are left.
  template <class Choose>
  std::optional<Tickets> take(const Choose& choose) {
    std::uint64_t range = range_.load(std::memory_order_relaxed);
    while (unpack(range).count() > 0) {
      const Tickets left = unpack(range), taken = choose(left);
      const Tickets rest = taken.begin == left.begin ? Tickets{taken.end, left.end} : Tickets{left.begin, taken.begin};
      if (range_.compare_exchange_weak(range, pack(rest), std::memory_order_acquire)) return taken;
    }
    return std::nullopt;
  }

  std::atomic<std::uint64_t> range_{0};
};

}  // namespace sinew
