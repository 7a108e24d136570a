#pragma once

#include <cstddef>
#include <span>

namespace sinew {

/// Some blocks in order, wherever each lies. It is used as a std::span of them would be.
template <class Block>
class BlockSpan {
 public:
  struct Iterator {
    Block* const* place;

    Block& operator*() const { return **place; }
    void operator++() { ++place; }
    bool operator==(const Iterator&) const = default;
  };

  BlockSpan() = default;
  explicit BlockSpan(std::span<Block* const> blocks) : blocks_(blocks) {}

  std::size_t size() const { return blocks_.size(); }
  bool empty() const { return blocks_.empty(); }
  Block& operator[](std::size_t index) const { return *blocks_[index]; }
  BlockSpan subspan(std::size_t first, std::size_t count) const { return BlockSpan(blocks_.subspan(first, count)); }

  Iterator begin() const { return {blocks_.data()}; }
  Iterator end() const { return {blocks_.data() + blocks_.size()}; }

 private:
  std::span<Block* const> blocks_;
};

}  // namespace sinew
