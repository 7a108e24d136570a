#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

namespace sinew {

/// Up to `Capacity` items on the stack. Unlike an array it initialises only those that are added, so a batch of one
/// costs no more than one.
template <class T, std::size_t Capacity>
class ShortList {
  static_assert(std::is_trivially_destructible_v<T>);

 public:
  ShortList() {}  // NOLINT(modernize-use-equals-default): the union would delete it.

  bool is_empty() const { return count_ == 0; }
  bool is_full() const { return count_ == Capacity; }
  std::span<const T> items() const { return {storage, count_}; }

  /// The list must not be full.
  void add(const T& item) { std::construct_at(storage + count_++, item); }
  void clear() { count_ = 0; }

 private:
  union {
    T storage[Capacity];
  };
  std::size_t count_ = 0;
};

}  // namespace sinew
