#include "asset/library/landing_log.hpp"

#include <array>

#include "sinew/core/hash.hpp"

namespace sinew {

std::uint64_t LandingLog::fingerprint_of(const LoadRequest& request) {
  const ClipAddress& address = request.address;
  const std::array<std::uint64_t, 6> numbers{number_of(request.id),
                                             request.asked_at,
                                             request.def.landing_tick.value_or(~std::uint64_t{0}),
                                             request.is_prefab,
                                             address.retarget_to ? address.retarget_to->content_hash() : 0,
                                             address.lock_feet};
  const std::uint64_t hash = hash_bytes(std::as_bytes(std::span(numbers)));
  return hash_bytes(std::as_bytes(std::span(address.name)),
                    hash_bytes(std::as_bytes(std::span(address.file.native())), hash));
}

void LandingLog::note(LoadId id, const Note& note) {
  const std::size_t place = id.index % capacity;
  if (notes_.size() <= place) notes_.resize(place + 1);
  notes_[place] = note;
}

const LandingLog::Note* LandingLog::find(LoadId id, std::uint64_t fingerprint) const {
  const std::size_t place = id.index % capacity;
  return place < notes_.size() && notes_[place].fingerprint == fingerprint ? &notes_[place] : nullptr;
}

}  // namespace sinew
