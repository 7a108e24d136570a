#pragma once

#include <span>
#include <vector>

#include "core/team.hpp"
#include "physics/constraint_graph.hpp"

namespace sinew {

/// The contacts that Pass::settle sweeps in a substep. They are mostly a few lanes of many blocks, so they are packed
/// into blocks of their own for the time. A lane gets the same bits wherever it is. Nothing here outlasts a substep.
class Landings {
 public:
  /// Packed blocks are borrowed from `pool`.
  explicit Landings(Pool<ContactBlock>& pool);

  /// Lists the contacts that Pass::solve has just marked. True if there are any.
  bool gather(std::span<Color> colors, Team& team);
  /// Blocks that hold all those of one colour.
  BlockSpan<ContactBlock> of_color(std::size_t color) const;
  /// Gives the contacts the impulses that they have settled on.
  void put_back();

 private:
  /// A packed block, and where its lanes came from.
  struct Packing {
    ContactBlock* block;
    int count = 0;
    ContactBlock* homes[block_width] = {};
    std::uint8_t home_lanes[block_width] = {};
  };

  void list(Color& color);
  static void fill(const Packing& packing);

  Pool<ContactBlock>& pool_;
  std::pmr::vector<ContactBlock*> blocks_;
  std::pmr::vector<std::size_t> ends_;  ///< Of each colour's, in `blocks_`.
  std::pmr::vector<Packing> packings_;
};

}  // namespace sinew
