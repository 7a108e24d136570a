#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/team.hpp"
#include "physics/constraint_graph.hpp"
#include "physics/substep.hpp"

namespace sinew {

class Bodies;

/// Holds the anchors of a tree of joints together exactly, in linear time (Baraff, "Linear-Time Dynamics using Lagrange
/// Multipliers", 1996). One pass a substep leaves a joint as soft as its own two bodies are light, so a chain that
/// bears many times their mass would stretch. Such trees are solved in every pass. A ragdoll's joints bear as much
/// only when a part is struck, and are solved as that blow settles. Angles are left to the kernels. Nothing here
/// outlasts a step.
class JointTrees {
 public:
  explicit JointTrees(Allocator* allocator);

  /// Finds the trees among the joints of this step.
  void find(std::span<Color> colors, const Bodies& bodies);

  /// Marks the joints of the ragdolls that this substep has dealt a blow, for Pass::settle. True if there are any.
  bool note_blows(const BodyRows& rows);
  bool has_blows() const { return has_blows_; }

  /// Takes away the error that a sweep of `pass` over the colours has left in the trees' joints.
  void solve(Pass pass, BodyRows& rows, const Substep& substep, Team& team);

  /// Three linear parts, three angular ones, and padding for the compiler's vectors.
  struct alignas(16) Spatial {
    float parts[8] = {};
  };

  /// A joint of either layout whose anchors must meet.
  struct Pivot {
    const BlockHead* head = nullptr;
    JointAnchors* anchors = nullptr;
    int lane = 0;
  };

  /// A body, and the joint to its parent. Children come before their parent; the root is last and has no joint. Each
  /// joint to a body that cannot be moved makes a leaf of that body, so a chain may hang from both ends.
  struct Branch {
    std::int32_t body = nobody;
    std::int32_t parent = none;  ///< In its tree.
    Pivot pivot;

    // As the body would be with only the joints eliminated so far.
    Spatial response[6];  ///< Its velocity for a unit of each part of an impulse.
    Spatial velocity;

    Vec3 arm, parent_arm;
    float damping = 0;  ///< The angular impulse against each unit of its spin.
    Vec3 impulse;       ///< On the body, if no joint nearer the root acted.
    Spatial share[3];   ///< What each part of that gains from an impulse on the parent.
    Spatial received;   ///< From the joints whose impulse is known.
  };

 private:
  struct Edge {
    Pivot pivot;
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
    bool is_strained = false, is_ragdoll = false, is_struck = false;
  };

  void collect_edges(std::span<Color> colors, const BodyRows& rows);
  void add_edge(const Pivot& pivot, const BodyRows& rows);
  void peel_leaves();
  void choose_trees(const Bodies& bodies);
  void lay_out_branches();

  std::pmr::vector<Edge> edges_;   ///< Between bodies that can be moved.
  std::pmr::vector<Edge> peeled_;  ///< Leaves first. The child is `nobody` if it cannot be moved.
  std::pmr::vector<Node> nodes_;   ///< By body. All have default values between calls.
  std::pmr::vector<Tree> trees_;
  std::pmr::vector<Branch> branches_;
  bool has_strain_ = false, has_blows_ = false;
};

}  // namespace sinew
