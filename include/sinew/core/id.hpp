#pragma once

#include <compare>
#include <cstdint>

namespace sinew {

/// Names an object that a world or a scene owns. A slot's generation changes when its object is destroyed, so an old
/// id is refused rather than mistaken for the slot's next occupant. The default id names nothing.
template <class Tag>
struct Id {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  /// Whether this was ever given out; only its owner knows whether the object still exists.
  explicit operator bool() const { return generation != 0; }
  friend auto operator<=>(const Id&, const Id&) = default;  // NOLINT(modernize-use-nullptr): its 0 is no pointer.
};

}  // namespace sinew
