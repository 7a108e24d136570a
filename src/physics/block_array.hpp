#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/pool.hpp"
#include "math/block_width.hpp"
#include "physics/block_span.hpp"
#include "physics/body_rows.hpp"

namespace sinew {

/// The end of a list, or the link in an empty lane.
inline constexpr std::int32_t none = -1;

// One field of a block: a value for each lane.
using FloatLanes = float[block_width];
using IntLanes = std::int32_t[block_width];

/// How every block begins: which link of the constraint graph each lane belongs to, and that link's bodies.
struct alignas(64) BlockHead {
  IntLanes link;
  IntLanes body_a;
  IntLanes body_b;
};

inline Vec3 get_lane(const FloatLanes (&field)[3], int lane) {
  return {field[0][lane], field[1][lane], field[2][lane]};
}

inline void set_lane(FloatLanes (&field)[3], int lane, Vec3 value) {
  for (int axis = 0; axis < 3; ++axis) field[axis][lane] = value[axis];
}

inline void set_lane(FloatLanes (&field)[4], int lane, Quat value) {
  field[0][lane] = value.x;
  field[1][lane] = value.y;
  field[2][lane] = value.z;
  field[3][lane] = value.w;
}

template <class Visit>
void for_each_bit(std::uint32_t mask, const Visit& visit) {
  for (; mask != 0; mask &= mask - 1) visit(std::countr_zero(mask));
}

/// One lane of a block.
template <class Block>
struct Lane {
  Block& block;
  int index;
};

/// Copies one lane of the first `count` rows of a block, or of an annex.
inline void copy_rows(const void* from, int from_lane, void* to, int to_lane, std::size_t count) {
  for (std::size_t row = 0; row < count * sizeof(FloatLanes); row += sizeof(FloatLanes)) {
    std::memmove(static_cast<std::byte*>(to) + row + to_lane * sizeof(float),
                 static_cast<const std::byte*>(from) + row + from_lane * sizeof(float), sizeof(float));
  }
}

/// Makes every lane a spare one, which joins nobody to nobody and is safe to solve.
template <class Block>
void clear_lanes(Block& block) {
  std::construct_at(&block);
  for (int lane = 0; lane < block_width; ++lane) {
    block.head.link[lane] = none;
    block.head.body_a[lane] = block.head.body_b[lane] = nobody;
  }
}

/// A block may end with a pointer, in a row of its own, to more fields that few items need. While that is null they are
/// taken to have their default values.
template <class Block>
concept HasAnnex = requires(Block block) {
  block.annex;
};

template <class Annex>
inline constexpr Annex default_annex{};

template <class Block>
struct AnnexOf {
  using Type = BlockHead;  ///< Any will do, since none is made.
};
template <HasAnnex Block>
struct AnnexOf<Block> {
  using Type = std::remove_pointer_t<decltype(Block::annex)>;
};

/// Items packed without gaps into the lanes of blocks, where they stay from step to step. A Block is a BlockHead named
/// `head`, then fields of 32-bit lanes. Only the last block has spare lanes. The blocks are borrowed from a pool, so
/// what one array lets go of serves another.
template <class Block>
class BlockArray {
  static_assert(std::is_trivially_copyable_v<Block> && sizeof(Block) % sizeof(FloatLanes) == 0);

 public:
  using Annex = typename AnnexOf<Block>::Type;

  explicit BlockArray(Pool<Block>& pool) : pool_(pool), blocks_(pool.allocator()) {}
  template <class... Pooled>
  explicit BlockArray(Pools<Pooled...>& pools) : BlockArray(pools.template of<Block>()) {
    if constexpr (HasAnnex<Block>) annex_pool_ = &pools.template of<Annex>();
  }
  BlockArray(BlockArray&&) noexcept = default;

  int size() const { return size_; }
  int block_count() const { return static_cast<int>(blocks_.size()); }
  BlockSpan<Block> blocks() { return BlockSpan<Block>(blocks_); }

  Lane<Block> operator[](int item) { return {*blocks_[item / block_width], item % block_width}; }
  Lane<const Block> operator[](int item) const { return {*blocks_[item / block_width], item % block_width}; }

  /// Adds an item whose other fields are zero, or the defaults of an annex, and returns its place.
  int push(std::int32_t link, std::int32_t body_a, std::int32_t body_b) {
    if (size_ % block_width == 0) add_block();
    reset((*this)[size_], link, body_a, body_b);
    return size_++;
  }

  /// Adds a copy of a lane of another array, and returns its place.
  int push_copy(Lane<Block> lane) {
    if (size_ % block_width == 0) add_block();
    copy(lane, (*this)[size_]);
    return size_++;
  }

  /// Makes it hold `size` items, whose fields the caller must then fill.
  void resize(int size) {
    while (block_count() > size / block_width) remove_block();
    while (block_count() * block_width < size) add_block();
    size_ = size;
  }

  /// Fills the place of `item` with the last item, and returns that item's link.
  std::int32_t remove(int item) {
    const Lane<Block> last = (*this)[--size_];
    const std::int32_t moved = last.block.head.link[last.index];
    copy(last, (*this)[item]);
    reset(last, none, nobody, nobody);
    if (last.index == 0) remove_block();
    return moved;
  }

  void swap(int item, int other) {
    const Lane<Block> a = (*this)[item], b = (*this)[other];
    swap_rows(&a.block, a.index, &b.block, b.index, field_count);
    if constexpr (HasAnnex<Block>) {
      if (a.block.annex == nullptr && b.block.annex == nullptr) return;
      swap_rows(&annex_of(a.block), a.index, &annex_of(b.block), b.index, sizeof(Annex) / sizeof(FloatLanes));
    }
  }

  /// Makes it if need be.
  Annex& annex_of(Block& block) {
    if (block.annex == nullptr) block.annex = annex_pool_->take();
    return *block.annex;
  }

  void remove_annex(Block& block) {
    if (block.annex != nullptr) annex_pool_->give_back(std::exchange(block.annex, nullptr));
  }

 private:
  static constexpr std::size_t field_count = sizeof(Block) / sizeof(FloatLanes) - (HasAnnex<Block> ? 1 : 0);

  static void swap_rows(void* a, int lane_a, void* b, int lane_b, std::size_t count) {
    for (std::size_t row = 0; row < count * sizeof(FloatLanes); row += sizeof(FloatLanes)) {
      std::byte* const word_a = static_cast<std::byte*>(a) + row + lane_a * sizeof(float);
      std::byte* const word_b = static_cast<std::byte*>(b) + row + lane_b * sizeof(float);
      std::byte kept[sizeof(float)];
      std::memcpy(kept, word_a, sizeof kept);
      std::memmove(word_a, word_b, sizeof kept);
      std::memcpy(word_b, kept, sizeof kept);
    }
  }

  /// `from` may be null.
  void copy_annex(const Annex* from, int from_lane, Lane<Block> to) {
    if (from == nullptr && to.block.annex == nullptr) return;
    copy_rows(from != nullptr ? from : &default_annex<Annex>, from_lane, &annex_of(to.block), to.index,
              sizeof(Annex) / sizeof(FloatLanes));
  }

  void copy(Lane<Block> from, Lane<Block> to) {
    copy_rows(&from.block, from.index, &to.block, to.index, field_count);
    if constexpr (HasAnnex<Block>) copy_annex(from.block.annex, from.index, to);
  }

  void reset(Lane<Block> lane, std::int32_t link, std::int32_t body_a, std::int32_t body_b) {
    std::byte* const first = reinterpret_cast<std::byte*>(&lane.block) + lane.index * sizeof(float);
    for (std::size_t field = 0; field < field_count; ++field)
      std::memset(first + field * sizeof(FloatLanes), 0, sizeof(float));
    if constexpr (HasAnnex<Block>) copy_annex(nullptr, 0, lane);
    lane.block.head.link[lane.index] = link;
    lane.block.head.body_a[lane.index] = body_a;
    lane.block.head.body_b[lane.index] = body_b;
  }

  void add_block() { clear_lanes(*blocks_.emplace_back(pool_.take_unset())); }

  void remove_block() {
    if constexpr (HasAnnex<Block>) remove_annex(*blocks_.back());
    pool_.give_back(blocks_.back());
    blocks_.pop_back();
  }

  Pool<Block>& pool_;
  Pool<Annex>* annex_pool_ = nullptr;
  std::pmr::vector<Block*> blocks_;
  int size_ = 0;
};

}  // namespace sinew
