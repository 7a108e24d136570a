#pragma once

#include <vector>

#include "anim/remaking.hpp"

namespace sinew::ik {

/// The definition of an IK controller or of foot placement, as it was given. What they work out from it, such as an
/// axis of unit length, might not give the same bits if it were worked out again from itself.
class Description {
 public:
  explicit Description(const TwoBoneIkDef& def);
  explicit Description(const AimIkDef& def);
  explicit Description(const ChainIkDef& def);
  explicit Description(const FootPlacementDef& def);

  void describe(ControllerDescription& description) const { description.bytes.assign(bytes_.begin(), bytes_.end()); }
  std::uint64_t hash() const { return hash_; }

 private:
  Description(std::span<const std::byte> bytes, Allocator* allocator);

  std::pmr::vector<std::byte> bytes_;
  std::uint64_t hash_;
};

}  // namespace sinew::ik
