// Finding the trees. joint_tree_solver.cpp solves them.
#include "physics/joint_trees.hpp"

#include <algorithm>
#include <utility>

#include "physics/bodies.hpp"

namespace sinew {
namespace {

/// A joint that bears this many times the reduced mass of its bodies opens by about a millimetre under gravity.
constexpr float min_strain = 32;

/// A body whose constraints change its velocity by this much in a substep, in m/s, has been struck.
constexpr float min_blow = 0.3F;

float inverse_mass(const BodyRows& rows, std::int32_t body) { return rows.masses[body].inverse_moments.w; }

bool anchors_meet(const BallJointBlock& /*block*/, int /*lane*/) { return true; }

bool anchors_meet(const GeneralJointBlock& block, int lane) {
  return (block.features[lane] & (pinned_anchor | radial_axis)) == pinned_anchor && block.axes[0].low[lane] == 0 &&
         block.axes[1].low[lane] == 0 && block.axes[2].low[lane] == 0;
}

}  // namespace

JointTrees::JointTrees(Allocator* allocator)
    : edges_(allocator), peeled_(allocator), nodes_(allocator), trees_(allocator), branches_(allocator) {}

void JointTrees::find(std::span<Color> colors, const Bodies& bodies) {
  collect_edges(colors, bodies.rows());
  peel_leaves();
  choose_trees(bodies);
  lay_out_branches();
  for (const Edge& edge : edges_) nodes_[edge.child] = nodes_[edge.parent] = {};
  for (const Edge& edge : peeled_) nodes_[edge.parent] = {};
}

bool JointTrees::note_blows(const BodyRows& rows) {
  const auto is_struck = [&](const Branch& branch) {
    const Vec3 change = xyz(rows.velocities[branch.body].linear - rows.unconstrained[branch.body].linear);
    return inverse_mass(rows, branch.body) > 0 && length_squared(change) > square(min_blow);
  };
  has_blows_ = false;
  for (Tree& tree : trees_) {
    const std::span branches = std::span(branches_).subspan(tree.first, tree.count);
    const bool was_struck = std::exchange(tree.is_struck, tree.is_ragdoll && std::ranges::any_of(branches, is_struck));
    has_blows_ = has_blows_ || tree.is_struck;
    if (tree.is_struck == was_struck) continue;
    for (const Branch& branch : branches.first(branches.size() - 1)) {
      branch.pivot.anchors->is_struck[branch.pivot.lane] = tree.is_struck ? 1 : 0;
    }
  }
  return has_blows_;
}

void JointTrees::collect_edges(std::span<Color> colors, const BodyRows& rows) {
  edges_.clear();
  peeled_.clear();
  for (Color& color : colors) {
    color.joints.for_each([&](auto& joints) {
      for (int item = 0; item < joints.size(); ++item) {
        const auto [block, lane] = joints[item];
        block.anchors.is_in_tree[lane] = block.anchors.is_struck[lane] = 0;
        if (anchors_meet(block, lane)) add_edge({&block.head, &block.anchors, lane}, rows);
      }
    });
  }
}

void JointTrees::add_edge(const Pivot& pivot, const BodyRows& rows) {
  const std::int32_t a = pivot.head->body_a[pivot.lane], b = pivot.head->body_b[pivot.lane];
  const bool moves_a = inverse_mass(rows, a) > 0, moves_b = inverse_mass(rows, b) > 0;
  if (std::cmp_greater_equal(std::max(a, b), nodes_.size())) nodes_.resize(std::max(a, b) + 1);
  if (moves_a != moves_b) peeled_.push_back({pivot, nobody, moves_a ? a : b});
  if (!moves_a || !moves_b) return;
  for (const std::int32_t body : {a, b}) {
    ++nodes_[body].degree;
    nodes_[body].edges ^= static_cast<std::int32_t>(edges_.size());
  }
  edges_.push_back({pivot, a, b});
}

/// Bodies in loops are never leaves, so they are left as the roots of whatever hangs from them.
void JointTrees::peel_leaves() {
  for (const Edge& start : edges_) {
    for (std::int32_t body : {start.child, start.parent}) {
      while (nodes_[body].degree == 1) {
        Edge edge = edges_[nodes_[body].edges];
        if (edge.child != body) std::swap(edge.child, edge.parent);
        nodes_[body].degree = 0;
        --nodes_[edge.parent].degree;
        nodes_[edge.parent].edges ^= nodes_[body].edges;
        peeled_.push_back(edge);
        body = edge.parent;
      }
    }
  }
}

void JointTrees::choose_trees(const Bodies& bodies) {
  const BodyRows& rows = bodies.rows();
  for (const Edge& edge : peeled_) {
    Node& parent = nodes_[edge.parent];
    parent.anchors += edge.child == nobody ? 1 : nodes_[edge.child].anchors;
    if (edge.child != nobody) parent.mass += nodes_[edge.child].mass + 1 / inverse_mass(rows, edge.child);
  }

  trees_.clear();
  has_strain_ = false;
  for (auto edge = peeled_.rbegin(); edge != peeled_.rend(); ++edge) {
    Node& parent = nodes_[edge->parent];
    if (parent.root == nobody) parent.root = edge->parent;
    if (edge->child == nobody) continue;
    Node &child = nodes_[edge->child], &root = nodes_[parent.root];
    child.root = parent.root;

    // A joint bears the side of it that nothing else holds up.
    const float below = child.mass + 1 / inverse_mass(rows, edge->child);
    const float above = root.mass + 1 / inverse_mass(rows, parent.root) - below;
    const bool is_held_below = child.anchors > 0, is_held_above = root.anchors > child.anchors || root.degree > 0;
    const float load = is_held_below != is_held_above ? (is_held_below ? above : below)
                       : is_held_below                ? (above + below) / 2
                                                      : min(above, below);
    const float strain = load * (inverse_mass(rows, edge->child) + inverse_mass(rows, edge->parent));
    const bool is_ragdoll = bodies.traits(edge->child).kinship.family != 0;
    if (strain < min_strain && !is_ragdoll) continue;
    if (root.tree == none) {
      root.tree = static_cast<std::int32_t>(trees_.size());
      trees_.push_back({parent.root});
    }
    if (strain >= min_strain) has_strain_ = trees_[root.tree].is_strained = true;
    if (is_ragdoll) trees_[root.tree].is_ragdoll = true;
  }
}

void JointTrees::lay_out_branches() {
  const auto tree_of = [&](const Edge& edge) { return nodes_[nodes_[edge.parent].root].tree; };
  for (const Edge& edge : peeled_) {
    if (tree_of(edge) != none) ++trees_[tree_of(edge)].count;
  }
  int total = 0;
  for (Tree& tree : trees_) {
    tree.first = total;
    tree.unplaced = tree.count;
    total += ++tree.count;
  }
  branches_.resize(total);
  for (const Tree& tree : trees_) {
    nodes_[tree.root].place = tree.count - 1;
    branches_[tree.first + tree.count - 1].body = tree.root;
  }

  for (auto edge = peeled_.rbegin(); edge != peeled_.rend(); ++edge) {
    if (tree_of(*edge) == none) continue;
    Tree& tree = trees_[tree_of(*edge)];
    const std::int32_t place = --tree.unplaced;
    if (edge->child != nobody) nodes_[edge->child].place = place;
    const auto [head, anchors, lane] = edge->pivot;
    Branch& branch = branches_[tree.first + place];
    branch.body = head->body_a[lane] == edge->parent ? head->body_b[lane] : head->body_a[lane];
    branch.parent = nodes_[edge->parent].place;
    branch.pivot = edge->pivot;
    anchors->is_in_tree[lane] = tree.is_strained ? 1 : 0;
  }
}

}  // namespace sinew
