#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "sinew/core/allocator.hpp"

namespace sinew {

/// Objects named by generational ids. Which id comes next depends only on the calls made so far.
/// Inserting may move the objects.
template <class Key, class T>
class SlotMap {
 public:
  explicit SlotMap(Allocator* allocator)
      : slots_(allocator_or_default(allocator)), free_(allocator_or_default(allocator)) {}

  Key insert(T value) {
    if (free_.empty()) {
      free_.push_back(slot_count());
      slots_.emplace_back();
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    slots_[index].value.emplace(std::move(value));
    return id_at(index);
  }

  /// `id` must be live.
  void erase(Key id) {
    Slot& slot = slots_[id.index];
    slot.value.reset();
    if (++slot.generation != 0) free_.push_back(id.index);  // A slot that runs out of generations is retired.
  }

  bool contains(Key id) const {
    return id.index < slots_.size() && slots_[id.index].generation == id.generation && is_live(id.index);
  }

  /// Null if `id` is stale.
  T* find(Key id) { return contains(id) ? &(*this)[id.index] : nullptr; }
  const T* find(Key id) const { return contains(id) ? &(*this)[id.index] : nullptr; }

  std::uint32_t size() const { return slot_count() - static_cast<std::uint32_t>(free_.size()); }
  std::uint32_t slot_count() const { return static_cast<std::uint32_t>(slots_.size()); }
  bool is_live(std::uint32_t index) const { return slots_[index].value.has_value(); }
  Key id_at(std::uint32_t index) const { return {index, slots_[index].generation}; }

  /// The slot must be live.
  T& operator[](std::uint32_t index) { return *slots_[index].value; }
  const T& operator[](std::uint32_t index) const { return *slots_[index].value; }

 private:
  struct Slot {
    std::optional<T> value;
    std::uint32_t generation = 1;
  };

  std::pmr::vector<Slot> slots_;
  std::pmr::vector<std::uint32_t> free_;
};

}  // namespace sinew
