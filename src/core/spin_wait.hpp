#pragma once

#include <thread>

#if defined(__x86_64__) || defined(_M_X64)
#include <emmintrin.h>
#endif

namespace sinew {

/// One wait for another thread: polite spinning first, then giving way, in case there are more threads than cores.
class SpinWait {
 public:
  void pause() {
    if (++count_ > spins_before_yielding) {
      std::this_thread::yield();
      return;
    }
#if defined(__x86_64__) || defined(_M_X64)
    _mm_pause();
#elif defined(__aarch64__)
    asm volatile("yield");
#endif
  }

  /// Whether the wait has gone on for so long (some hundred microseconds) that sleeping is the better choice.
  bool is_long() const { return count_ > spins_before_yielding + yields_before_sleeping; }

 private:
  static constexpr unsigned spins_before_yielding = 512;
  static constexpr unsigned yields_before_sleeping = 512;
  unsigned count_ = 0;
};

}  // namespace sinew
