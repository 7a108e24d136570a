#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>

#include "sinew/core/allocator.hpp"

namespace sinew {

/// Memory that the stages of a step use by turns, so that together they take no more than the hungriest does.
class Scratch {
 public:
  explicit Scratch(Allocator* allocator) : allocator_(allocator) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { release(); }

  /// Takes back all that was lent, and lends an array of each type, whose bytes are as they were left.
  template <class... Types>
  std::tuple<std::span<Types>...> lend(std::conditional_t<true, std::size_t, Types>... counts) {
    static_assert(((std::is_trivially_copyable_v<Types> && alignof(Types) <= alignment) && ...));
    make_room((size_of<Types>(counts) + ...));
    std::byte* next = bytes_.data();
    return {std::span(reinterpret_cast<Types*>(std::exchange(next, next + size_of<Types>(counts))), counts)...};
  }

 private:
  static constexpr std::size_t alignment = 64;

  template <class T>
  static std::size_t size_of(std::size_t count) {
    return (count * sizeof(T) + alignment - 1) / alignment * alignment;
  }

  void make_room(std::size_t size) {
    if (size <= bytes_.size()) return;
    size = std::max(size, bytes_.size() / 4 * 5);
    release();
    bytes_ = {static_cast<std::byte*>(allocator_->allocate(size, alignment)), size};
  }

  void release() {
    const std::span<std::byte> old = std::exchange(bytes_, {});
    if (!old.empty()) allocator_->deallocate(old.data(), old.size(), alignment);
  }

  Allocator* allocator_;
  std::span<std::byte> bytes_;
};

}  // namespace sinew
