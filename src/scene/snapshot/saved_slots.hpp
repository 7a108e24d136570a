// The ids of a SlotMap in a snapshot: those in use are given with their objects, and the free ones here.
#pragma once

#include "core/slot_map.hpp"
#include "core/write_packed.hpp"

namespace sinew {

template <class Key, class T>
void write_free_slots(const SlotMap<Key, T>& map, ByteWriter& writer) {
  write_packed(writer, map.slot_count(), count_of(map.free_slots()));
  for (const std::uint32_t index : map.free_slots()) writer.write(map.id_at(index));
}

struct FreeSlots {
  static FreeSlots read(ByteReader& reader) {
    return {reader.read<std::uint32_t>(), reader.read_bytes(reader.read<std::uint32_t>() * sizeof(Id<void>))};
  }

  /// The objects of `map` must be those of the snapshot already.
  template <class Key, class T>
  void give_to(SlotMap<Key, T>& map) const {
    map.resize(slot_count);
    map.free_slots().clear();
    for (ByteReader reader(ids); reader.remaining() > 0;) {
      const auto next_id = reader.read<Key>();
      map.restore_slot(next_id.index, next_id.generation, false);
      map.free_slots().push_back(next_id.index);
    }
  }

  std::uint32_t slot_count = 0;
  std::span<const std::byte> ids;
};

/// Checks that no slot is named twice.
class SlotClaims {
 public:
  /// `live_count` is how many claims are to come.
  SlotClaims(const FreeSlots& free, std::size_t live_count) {
    // A slot that is neither live nor free has been through four billion generations.
    constexpr std::size_t most_retired = 1024;
    is_sound_ = free.slot_count <= free.ids.size() / sizeof(Id<void>) + live_count + most_retired;
    if (is_sound_) is_claimed_.resize(free.slot_count);
    for (ByteReader reader(free.ids); reader.remaining() > 0;) claim(reader.read<Id<void>>());
  }

  /// False if this claim or an earlier one was bad.
  template <class Tag>
  bool claim(Id<Tag> id) {
    is_sound_ = is_sound_ && id && id.index < is_claimed_.size() && !is_claimed_[id.index];
    if (is_sound_) is_claimed_[id.index] = true;
    return is_sound_;
  }
  bool is_sound() const { return is_sound_; }

 private:
  std::vector<bool> is_claimed_;
  bool is_sound_;
};

}  // namespace sinew
