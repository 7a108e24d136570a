#include "core/float_mode.hpp"

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#elif !defined(__aarch64__)
#include <cfenv>
#endif

namespace sinew {
namespace {

#if defined(__x86_64__) || defined(_M_X64)

constexpr std::uint64_t standard_mode = 0x1F80;
constexpr std::uint64_t sticky_flags = 0x3F;
std::uint64_t read_mode() { return _mm_getcsr() & ~sticky_flags; }
void write_mode(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }

#elif defined(__aarch64__)

constexpr std::uint64_t standard_mode = 0;
std::uint64_t read_mode() {
  std::uint64_t mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void write_mode(std::uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }

#else

constexpr std::uint64_t standard_mode = FE_TONEAREST;
std::uint64_t read_mode() { return static_cast<std::uint64_t>(std::fegetround()); }
void write_mode(std::uint64_t mode) { std::fesetround(static_cast<int>(mode)); }

#endif

}  // namespace

StandardFloatMode::StandardFloatMode() : host_mode_(read_mode()) {
  if (host_mode_ != standard_mode) write_mode(standard_mode);
}

StandardFloatMode::~StandardFloatMode() {
  if (host_mode_ != standard_mode) write_mode(host_mode_);
}

}  // namespace sinew
