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
  explicit BlockSpan(std::span<Block* const> blocks) : blocks_(blocks), reach_(blocks.size()) {}

  std::size_t size() const { return blocks_.size(); }
  bool empty() const { return blocks_.empty(); }
  Block& operator[](std::size_t index) const { return *blocks_[index]; }
  BlockSpan subspan(std::size_t first, std::size_t count) const {
    BlockSpan part(blocks_.subspan(first, count));
    part.reach_ = reach_ - first;
    return part;
  }
  /// The block that is likely to be wanted next, which may lie beyond a subspan. After the very last, that itself.
  const Block& after(std::size_t index) const { return *blocks_.data()[index + 1 < reach_ ? index + 1 : index]; }

  Iterator begin() const { return {blocks_.data()}; }
  Iterator end() const { return {blocks_.data() + blocks_.size()}; }

 private:
  std::span<Block* const> blocks_;
  std::size_t reach_ = 0;  ///< How many blocks there are from the first of these to the last of all.
};

}  // namespace sinew
