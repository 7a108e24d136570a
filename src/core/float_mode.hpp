#pragma once

#include <cstdint>

namespace sinew {

/// Puts this thread into IEEE 754's default mode (round to nearest, gradual underflow, no traps) for a scope, whatever
/// the host has set. Flushing denormals would be faster in rare cases, but x86 and Arm do not flush the same values.
/// Every public call whose arithmetic ends up in state holds one; Team holds one for each job.
class StandardFloatMode {
 public:
  StandardFloatMode();
  ~StandardFloatMode();
  StandardFloatMode(const StandardFloatMode&) = delete;
  StandardFloatMode& operator=(const StandardFloatMode&) = delete;

 private:
  std::uint64_t host_mode_;
};

}  // namespace sinew
