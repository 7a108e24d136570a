#pragma once

#include <cstring>
#include <type_traits>

#include "core/paged_array.hpp"

namespace sinew {

/// Lends out plain objects, and lends again those that come back. All go with the pool.
template <class T>
class Pool {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  explicit Pool(Allocator* allocator) : cells_(allocator) {}

  Allocator* allocator() const { return cells_.allocator(); }

  /// It has default values.
  T* take() { return std::construct_at(take_unset()); }

  /// Its bytes are as they were left.
  T* take_unset() {
    if (first_free_ == nullptr) return reinterpret_cast<T*>(cells_.emplace_back().bytes);
    void* const cell = first_free_;
    std::memcpy(static_cast<void*>(&first_free_), cell, sizeof first_free_);
    return static_cast<T*>(cell);
  }

  void give_back(T* object) {
    void* cell = object;
    std::memcpy(cell, static_cast<const void*>(&first_free_), sizeof first_free_);
    first_free_ = cell;
  }

 private:
  /// A free one holds the address of the next.
  struct Cell {
    alignas(T) std::byte bytes[std::max(sizeof(T), sizeof(void*))];
  };

  PagedArray<Cell> cells_;
  void* first_free_ = nullptr;
};

/// A Pool for each of some types.
template <class... Types>
class Pools : Pool<Types>... {
 public:
  explicit Pools(Allocator* allocator) : Pool<Types>(allocator)... {}

  template <class T>
  Pool<T>& of() {
    return *this;
  }
};

}  // namespace sinew
