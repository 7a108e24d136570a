#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "core/paged_array.hpp"
#include "sinew/core/allocator.hpp"

namespace sinew {

/// Objects named by generational ids. Which id comes next depends only on the calls made so far.
/// Inserting may move the objects, unless they are in pages.
template <class Key, class T, template <class> class Array = std::pmr::vector>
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
    slots_[index].fill(std::move(value));
    return id_at(index);
  }

  /// `id` must be live.
  void erase(Key id) {
    Slot& slot = slots_[id.index];
    slot.clear();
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
  bool is_live(std::uint32_t index) const { return slots_[index].is_live; }
  Key id_at(std::uint32_t index) const { return {index, slots_[index].generation}; }

  /// The slot must be live.
  T& operator[](std::uint32_t index) { return slots_[index].value; }
  const T& operator[](std::uint32_t index) const { return slots_[index].value; }

  // For snapshots, which bring back the slots, their generations and the order of the free ones.
  const std::pmr::vector<std::uint32_t>& free_slots() const { return free_; }
  std::pmr::vector<std::uint32_t>& free_slots() { return free_; }
  void resize(std::uint32_t slot_count) { slots_.resize(slot_count); }
  /// A slot that is to be live keeps its object if it has one, and else gets a default one.
  void restore_slot(std::uint32_t index, std::uint32_t generation, bool is_live) {
    Slot& slot = slots_[index];
    slot.generation = generation;
    if (is_live != slot.is_live) is_live ? slot.fill(T{}) : slot.clear();
  }
  void put(Key id, T value) {
    if (slots_.size() <= id.index) slots_.resize(std::size_t{id.index} + 1);
    slots_[id.index].fill(std::move(value));
    slots_[id.index].generation = id.generation;
  }
  void vacate(std::uint32_t index) { slots_[index].clear(); }
  /// Whether each slot is live, or free and listed once, or retired.
  bool is_consistent() const {
    std::vector<bool> is_listed(slots_.size());
    for (const std::uint32_t index : free_) {
      if (index >= slots_.size() || is_listed[index]) return false;
      is_listed[index] = true;
    }
    for (std::uint32_t index = 0; index < slots_.size(); ++index) {
      if (int{is_live(index)} + int{is_listed[index]} + int{slots_[index].generation == 0} != 1) return false;
    }
    return true;
  }
  /// Whether `id` is live or ever was, so that it cannot come to name a later object.
  bool has_given_out(Key id) const {
    return id && id.index < slots_.size() && (contains(id) || id.generation - 1 < slots_[id.index].generation - 1);
  }

 private:
  /// In a std::optional, the flag would take as much padding again as the generation.
  struct Slot {
    Slot() {}  // NOLINT(modernize-use-equals-default): that would be deleted, for the union.
    Slot(Slot&& other) noexcept : generation(other.generation) {
      if (other.is_live) fill(std::move(other.value));
    }
    ~Slot() { clear(); }

    void fill(T&& object) {
      clear();
      std::construct_at(&value, std::move(object));
      is_live = true;
    }
    void clear() {
      if (std::exchange(is_live, false)) std::destroy_at(&value);
    }

    union {
      T value;
    };
    std::uint32_t generation = 1;
    bool is_live = false;
  };

  Array<Slot> slots_;
  std::pmr::vector<std::uint32_t> free_;
};

/// For objects that are large and many.
template <class Key, class T>
using PagedSlotMap = SlotMap<Key, T, PagedArray>;

}  // namespace sinew
