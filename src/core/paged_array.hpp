#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <memory>
#include <vector>

#include "sinew/core/allocator.hpp"

namespace sinew {

/// An array that grows by pages, so its elements never move. A vector that doubles stalls a step to copy itself, and
/// leaves as much memory behind in the heap as it holds. This keeps its pages when it shrinks.
template <class T>
class PagedArray {
 public:
  explicit PagedArray(Allocator* allocator) : pages_(allocator) {}
  PagedArray(const PagedArray&) = delete;
  PagedArray& operator=(const PagedArray&) = delete;
  ~PagedArray() {
    resize(0);
    for (T* page : pages_) allocator()->deallocate(page, page_size * sizeof(T), alignof(T));
  }

  Allocator* allocator() const { return pages_.get_allocator().resource(); }
  std::size_t size() const { return size_; }

  T& operator[](std::size_t index) { return pages_[index / page_size][index % page_size]; }
  const T& operator[](std::size_t index) const { return pages_[index / page_size][index % page_size]; }

  T& emplace_back() {
    if (size_ == pages_.size() * page_size) add_pages();
    return *std::construct_at(&(*this)[size_++]);
  }

  void resize(std::size_t size) {
    while (size_ < size) emplace_back();
    while (size_ > size) std::destroy_at(&(*this)[--size_]);
  }

 private:
  /// In elements. Small enough to fit the gaps that others leave in the heap.
  static constexpr std::size_t page_size = std::bit_floor(std::max(32768 / sizeof(T), std::size_t{1}));

  // A sixteenth more, so that a size which creeps up seldom allocates. They are not touched until they are needed.
  void add_pages() {
    for (std::size_t count = pages_.size() / 16 + 1; count > 0; --count) {
      pages_.push_back(static_cast<T*>(allocator()->allocate(page_size * sizeof(T), alignof(T))));
    }
  }

  std::pmr::vector<T*> pages_;
  std::size_t size_ = 0;
};

}  // namespace sinew
