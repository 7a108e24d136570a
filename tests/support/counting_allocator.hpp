#pragma once

#include <atomic>
#include <cstddef>

#include "sinew/core/allocator.hpp"

namespace sinew::test {

class CountingAllocator final : public Allocator {
 public:
  std::size_t allocations() const { return allocations_; }
  std::size_t bytes_in_use() const { return bytes_in_use_; }

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    ++allocations_;
    bytes_in_use_ += bytes;
    return std::pmr::new_delete_resource()->allocate(bytes, alignment);
  }
  void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override {
    bytes_in_use_ -= bytes;
    std::pmr::new_delete_resource()->deallocate(memory, bytes, alignment);
  }
  bool do_is_equal(const Allocator& other) const noexcept override { return this == &other; }

  std::atomic<std::size_t> allocations_ = 0;
  std::atomic<std::size_t> bytes_in_use_ = 0;
};

}  // namespace sinew::test
