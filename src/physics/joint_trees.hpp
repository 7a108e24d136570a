#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/scratch.hpp"
#include "core/team.hpp"
#include "physics/constraint_graph.hpp"
#include "physics/joint_tree_kernel.hpp"

namespace sinew {

/// Solves the anchors, locks and limits of a tree of joints exactly, in linear time (Baraff, "Linear-Time Dynamics
/// using Lagrange Multipliers", 1996). One pass a substep leaves a joint as soft as its own two bodies are light, so a
/// chain that bears many times their mass would stretch. Such trees are solved in every pass. Any other is solved only
/// while it gives way under a blow. Motors and friction are left to the kernels. What outlasts a step here is
/// only ever what would be found again.
class JointTrees {
 public:
  explicit JointTrees(Allocator* allocator);

  /// Finds the trees among the joints of this step. They can be solved until `scratch` is lent again.
  void find(std::span<Color> colors, const BodyRows& rows, Scratch& scratch, Team& team);

  /// Marks the trees that give way under a blow in this substep, for Pass::settle. True if there are any.
  bool note_blows(const BodyRows& rows, const Substep& substep, Team& team);

  /// Takes away the error that a sweep of `pass` over the colours has left in the trees' joints.
  void solve(Pass pass, BodyRows& rows, const Substep& substep, Team& team);
  /// The same for Pass::settle, in the trees that note_blows() has just marked.
  void settle(TreeSweep sweep, BodyRows& rows, const Substep& substep, Team& team);

 private:
  /// All that the trees depend on in a block of joints. Both inverse masses are zero where a joint is no pivot.
  struct Sighting {
    Pivot first;
    std::array<std::int32_t, block_width> body_a{}, body_b{};
    std::array<float, block_width> inverse_mass_a{}, inverse_mass_b{};

    bool operator==(const Sighting&) const = default;
  };

  struct Edge {
    int pivot;  ///< For pivot_at().
    std::int32_t child, parent;
  };

  struct Node {
    std::int32_t degree = 0;
    std::int32_t edges = 0;  ///< The exclusive or of their indices, which is the last one's when one is left.
    std::int32_t root = nobody;
    std::int32_t anchors = 0;  ///< Of it and all below it. So is the mass.
    float mass = 0;
    std::int32_t tree = none;   ///< Of a root.
    std::int32_t place = none;  ///< In its tree.
  };

  struct Tree {
    std::int32_t root;
    int first = 0, count = 0;  ///< Of its branches.
    int unplaced = 0;
    bool is_bridge = false;  ///< It hangs from more than one anchor.
    bool is_strained = false, is_struck = false;
    int shape = 0;       ///< The same for trees that may be in a batch together.
    int scratch = none;  ///< Where its own begins, if its shape is too rare for batches.
  };

  struct Batch {
    std::span<Tree* const> trees;  ///< A part of chosen_.
    std::size_t first_copy = 0;
  };

  /// Returns whether anything differs from the last step.
  bool look_over(std::span<Color> colors, const BodyRows& rows, Team& team);
  static Sighting sight(const Pivot& first, const BodyRows& rows);
  void clear_nodes(Scratch& scratch);
  void collect_edges();
  /// Of the lanes of all sightings.
  Pivot pivot_at(int place) const;
  void add_edge(int pivot, bool moves_a, bool moves_b);
  void peel_leaves();
  void list_trees(const BodyRows& rows);
  void lay_out_branches();
  void sort_by_shape();
  /// Makes batches of the trees that have `flag`.
  void choose(bool Tree::*flag);
  /// Calls `visit(batch, kernel's batch, member)` in parallel.
  template <class Visit>
  void for_batches(Team& team, const Visit& visit);
  void solve_chosen(Pass pass, TreeSweep sweep, BodyRows& rows, const Substep& substep, Team& team);
  std::span<const Branch> branches_of(const Tree& tree) const {
    return std::span(branches_).subspan(tree.first, tree.count);
  }

  std::pmr::vector<Sighting> sightings_;
  std::pmr::vector<Edge> edges_;   ///< Between bodies that can be moved.
  std::pmr::vector<Edge> peeled_;  ///< Leaves first. The child is `nobody` if it cannot be moved.
  std::span<Node> nodes_;          ///< By body, while the trees are being found. Only those of pivots are set.
  std::pmr::vector<Tree> trees_;
  std::pmr::vector<Branch> branches_;
  std::pmr::vector<std::int32_t> leaves_;
  std::pmr::vector<Tree*> chosen_;
  std::pmr::vector<Batch> batches_;
  std::span<PivotCopy> copies_;
  std::span<TreeScratch> scratch_;  ///< That of each rare tree, and then that of each member.
  std::size_t rare_scratch_ = 0, scratch_per_member_ = 0, most_copies_ = 0;
  bool has_strain_ = false;
};

}  // namespace sinew
