#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "core/pool.hpp"

namespace sinew {

/// A value for every index, which is the default until it is edited. Only the pages that have been take memory.
template <class T>
class SparseArray {
 public:
  explicit SparseArray(Allocator* allocator) : pool_(allocator), pages_(allocator) {}

  bool has(std::size_t index) const {
    return index / page_size < pages_.size() && pages_[index / page_size] != nullptr;
  }
  const T& get(std::size_t index) const { return has(index) ? (*this)[index] : usual; }

  /// It must have the index.
  T& operator[](std::size_t index) { return (*pages_[index / page_size])[index % page_size]; }
  const T& operator[](std::size_t index) const { return (*pages_[index / page_size])[index % page_size]; }

  T& edit(std::size_t index) {
    if (index / page_size >= pages_.size()) pages_.resize(index / page_size + 1);
    if (!has(index)) pages_[index / page_size] = pool_.take();
    return (*this)[index];
  }

  /// `is_usual` says that `value` is the default, which needs no page.
  void set(std::size_t index, const T& value, bool is_usual) {
    if (!is_usual || has(index)) edit(index) = value;
  }

 private:
  static constexpr std::size_t page_size = 128;
  static constexpr T usual{};
  using Page = std::array<T, page_size>;

  Pool<Page> pool_;
  std::pmr::vector<Page*> pages_;
};

}  // namespace sinew
