// Finding the trees, and choosing which to solve.
#include "physics/joint_trees.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <tuple>
#include <utility>

#include "spatial/index_entry.hpp"

namespace sinew {
namespace {

/// A joint that bears this many times the reduced mass of its bodies opens by about a millimetre under gravity.
constexpr float min_strain = 32;

/// A body whose constraints change its velocity by this much in a substep, in m/s, has been struck.
constexpr float min_blow = 0.3F;

constexpr int trees_per_piece = 16, sightings_per_piece = 16;

/// A batch takes the memory of a full one, which for fewer trees of a shape would mostly be waste.
constexpr int min_trees_to_batch = 4;

float inverse_mass(const BodyRows& rows, std::int32_t body) { return rows.masses[body].inverse_moments.w; }

/// For a batch, whose roots have no joints. It is rounded up so that the next batch's are aligned for any vector.
std::size_t copy_count(int branch_count, int tree_count) {
  const std::size_t count = static_cast<std::size_t>(branch_count - 1) * scratch_per_branch(tree_count);
  return (count + block_width - 1) / block_width * block_width;
}

GeneralJointBlock* as_general(BallJointBlock& /*block*/) { return nullptr; }
GeneralJointBlock* as_general(GeneralJointBlock& block) { return &block; }

bool anchors_meet(const GeneralJointBlock& block, int lane) {
  return (block.features[lane] & (pinned_anchor | radial_axis)) == pinned_anchor && block.axes[0].low[lane] == 0 &&
         block.axes[1].low[lane] == 0 && block.axes[2].low[lane] == 0;
}

}  // namespace

JointTrees::JointTrees(Allocator* allocator)
    : sightings_(allocator),
      edges_(allocator),
      peeled_(allocator),
      trees_(allocator),
      branches_(allocator),
      leaves_(allocator),
      chosen_(allocator),
      batches_(allocator) {}

void JointTrees::find(std::span<Color> colors, const BodyRows& rows, Scratch& scratch, Team& team) {
  if (look_over(colors, rows, team)) {
    clear_nodes(scratch);
    collect_edges();
    peel_leaves();
    list_trees(rows);
    lay_out_branches();
    sort_by_shape();
  }
  std::tie(scratch_, copies_) =
      scratch.lend<TreeScratch, PivotCopy>(rare_scratch_ + team.size() * scratch_per_member_, most_copies_);
  for (const Tree& tree : trees_) {
    if (!tree.is_strained) continue;
    for (const Branch& branch : branches_of(tree).first(tree.count - 1))
      branch.pivot.anchors->is_in_tree[branch.pivot.lane] = 1;
  }
}

void JointTrees::choose(bool Tree::*flag) {
  chosen_.clear();
  batches_.clear();
  for (Tree& tree : trees_) {
    if (!(tree.*flag)) continue;
    const bool joins =
        !chosen_.empty() && chosen_.back()->shape == tree.shape && batches_.back().trees.size() < block_width;
    chosen_.push_back(&tree);
    if (!joins) batches_.emplace_back();
    batches_.back().trees = std::span(chosen_).last(batches_.back().trees.size() + 1);
  }
}

template <class Visit>
void JointTrees::for_batches(Team& team, const Visit& visit) {
  team.parallel_for(static_cast<int>(batches_.size()), 1, [&](int begin, int end, int member) {
    for (const Batch& batch : std::span(batches_).subspan(begin, end - begin)) {
      std::array<const Branch*, block_width> firsts{};
      std::ranges::transform(batch.trees, firsts.begin(), [&](const Tree* tree) { return &branches_[tree->first]; });
      visit(batch, TreeBatch{std::span(firsts).first(batch.trees.size()), batch.trees[0]->count}, member);
    }
  });
}

bool JointTrees::note_blows(const BodyRows& rows, const Substep& substep, Team& team) {
  const auto is_struck = [&](const Branch& branch) {
    const Vec3 change = xyz(rows.velocities[branch.body].linear - rows.unconstrained[branch.body].linear);
    return length_squared(change) > square(min_blow) && inverse_mass(rows, branch.body) > 0;
  };
  team.parallel_for(static_cast<int>(trees_.size()), trees_per_piece, [&](int begin, int end, int) {
    for (Tree& tree : std::span(trees_).subspan(begin, end - begin)) {
      // To close a taut bridge's open joints all at once would make a catapult of it.
      tree.is_struck = !tree.is_bridge && std::ranges::any_of(branches_of(tree), is_struck);
    }
  });
  choose(&Tree::is_struck);
  if (chosen_.empty()) return false;
  for_batches(team, [&](const Batch& batch, const TreeBatch& trees, int /*member*/) {
    const std::uint32_t giving_way = trees_giving_way(trees, rows, substep.duration);
    for (std::size_t i = 0; i < batch.trees.size(); ++i) batch.trees[i]->is_struck = (giving_way >> i & 1) != 0;
  });
  choose(&Tree::is_struck);
  return !chosen_.empty();
}

void JointTrees::solve(Pass pass, BodyRows& rows, const Substep& substep, Team& team) {
  if (!has_strain_) return;
  choose(&Tree::is_strained);
  solve_chosen(pass, {}, rows, substep, team);
}

void JointTrees::settle(TreeSweep sweep, BodyRows& rows, const Substep& substep, Team& team) {
  solve_chosen(Pass::settle, sweep, rows, substep, team);
}

void JointTrees::solve_chosen(Pass pass, TreeSweep sweep, BodyRows& rows, const Substep& substep, Team& team) {
  if (sweep.is_first) {
    std::size_t count = 0;
    for (Batch& batch : batches_) {
      batch.first_copy = count;
      count += copy_count(batch.trees[0]->count, static_cast<int>(batch.trees.size()));
    }
  }
  for_batches(team, [&](const Batch& batch, const TreeBatch& trees, int member) {
    const int own = batch.trees[0]->scratch;
    TreeScratch* const scratch = &scratch_[own != none ? own : rare_scratch_ + member * scratch_per_member_];
    solve_trees(trees, {scratch, &copies_[batch.first_copy], sweep}, pass, rows, substep, member);
  });
}

bool JointTrees::look_over(std::span<Color> colors, const BodyRows& rows, Team& team) {
  std::size_t count = 0;
  std::atomic<bool> has_changed = false;
  const auto list = [&](auto& block) {
    if (count == sightings_.size()) sightings_.emplace_back();
    Pivot& listed = sightings_[count++].first;
    if (const Pivot first{&block.head, &block.anchors, as_general(block)}; listed != first) {
      listed = first;
      has_changed.store(true, std::memory_order_relaxed);
    }
  };
  for (Color& color : colors) {
    color.joints.for_each([&](auto& joints) {
      for (auto& block : joints.blocks()) list(block);
    });
  }
  const bool has_fewer = count < sightings_.size();
  sightings_.resize(count);

  team.parallel_for(static_cast<int>(count), sightings_per_piece, [&](int begin, int end, int) {
    for (Sighting& last : std::span(sightings_).subspan(begin, end - begin)) {
      // Threads that keep the line in their caches lose it at any write.
      for (float& is_in_tree : last.first.anchors->is_in_tree) {
        if (is_in_tree != 0) is_in_tree = 0;
      }
      if (const Sighting seen = sight(last.first, rows); seen != last) {
        last = seen;
        has_changed.store(true, std::memory_order_relaxed);
      }
    }
  });
  return has_fewer || has_changed;
}

JointTrees::Sighting JointTrees::sight(const Pivot& first, const BodyRows& rows) {
  Sighting seen{first};
  for (int lane = 0; lane < block_width; ++lane) {
    if (first.general != nullptr && !anchors_meet(*first.general, lane)) continue;
    seen.inverse_mass_a[lane] = inverse_mass(rows, seen.body_a[lane] = first.head->body_a[lane]);
    seen.inverse_mass_b[lane] = inverse_mass(rows, seen.body_b[lane] = first.head->body_b[lane]);
  }
  return seen;
}

void JointTrees::clear_nodes(Scratch& scratch) {
  std::int32_t last = 0;
  for (const Sighting& seen : sightings_)
    last = std::max({last, std::ranges::max(seen.body_a), std::ranges::max(seen.body_b)});
  std::tie(nodes_) = scratch.lend<Node>(last + 1);
  for (const Sighting& seen : sightings_) {
    for (int lane = 0; lane < block_width; ++lane) {
      for (const std::int32_t body : {seen.body_a[lane], seen.body_b[lane]}) {
        if (body != nobody) nodes_[body] = {};
      }
    }
  }
}

void JointTrees::collect_edges() {
  reserve_at_least(edges_, sightings_.size() * block_width);
  reserve_at_least(peeled_, sightings_.size() * block_width);
  edges_.clear();
  peeled_.clear();
  int place = 0;
  for (const Sighting& seen : sightings_) {
    for (int lane = 0; lane < block_width; ++lane, ++place) {
      const bool moves_a = seen.inverse_mass_a[lane] > 0, moves_b = seen.inverse_mass_b[lane] > 0;
      if (moves_a || moves_b) add_edge(place, moves_a, moves_b);
    }
  }
}

Pivot JointTrees::pivot_at(int place) const {
  Pivot pivot = sightings_[place / block_width].first;
  pivot.lane = place % block_width;
  return pivot;
}

void JointTrees::add_edge(int pivot, bool moves_a, bool moves_b) {
  const std::int32_t a = pivot_at(pivot).body_a(), b = pivot_at(pivot).body_b();
  if (moves_a != moves_b) peeled_.push_back({pivot, nobody, moves_a ? a : b});
  if (!moves_a || !moves_b) return;
  for (const std::int32_t body : {a, b}) {
    ++nodes_[body].degree;
    nodes_[body].edges ^= static_cast<std::int32_t>(edges_.size());
  }
  edges_.push_back({pivot, a, b});
}

/// Bodies in loops are never leaves, so they are left as the roots of whatever hangs from them. Leaves go in the order
/// of their bodies, so that trees which were made alike are laid out alike.
void JointTrees::peel_leaves() {
  leaves_.clear();
  for (const Edge& edge : edges_) {
    for (const std::int32_t body : {edge.child, edge.parent}) {
      if (nodes_[body].degree == 1) leaves_.push_back(body);
    }
  }
  std::ranges::sort(leaves_);
  for (std::int32_t body : leaves_) {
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

void JointTrees::list_trees(const BodyRows& rows) {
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
    if (root.tree == none) {
      root.tree = static_cast<std::int32_t>(trees_.size());
      trees_.push_back({.root = parent.root, .is_bridge = root.anchors > 1});
    }
    if (strain >= min_strain) has_strain_ = trees_[root.tree].is_strained = true;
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
    branches_[tree.first + tree.count - 1] = {.body = tree.root};
  }

  for (auto edge = peeled_.rbegin(); edge != peeled_.rend(); ++edge) {
    if (tree_of(*edge) == none) continue;
    Tree& tree = trees_[tree_of(*edge)];
    const std::int32_t place = --tree.unplaced;
    if (edge->child != nobody) nodes_[edge->child].place = place;
    const Pivot pivot = pivot_at(edge->pivot);
    const std::int32_t body = pivot.body_a() == edge->parent ? pivot.body_b() : pivot.body_a();
    branches_[tree.first + place] = {body, nodes_[edge->parent].place, pivot};
  }
}

void JointTrees::sort_by_shape() {
  const auto precedes = [&](const Tree& a, const Tree& b) {
    return std::ranges::lexicographical_compare(branches_of(a), branches_of(b), {}, &Branch::parent, &Branch::parent);
  };
  std::ranges::sort(trees_, precedes);

  rare_scratch_ = scratch_per_member_ = most_copies_ = 0;
  int shape = 0;
  for (auto first = trees_.begin(); first != trees_.end();) {
    const std::span<Tree> alike(first, std::upper_bound(first, trees_.end(), *first, precedes));
    std::ranges::sort(alike, {}, &Tree::root);  // As the lanes are, so that a thread meets the bodies that it knows.
    const bool is_rare = alike.size() < min_trees_to_batch;
    const std::size_t size = static_cast<std::size_t>(first->count) * scratch_per_branch(is_rare ? 1 : block_width);
    if (!is_rare) scratch_per_member_ = std::max(scratch_per_member_, size);
    const std::size_t batch_count = is_rare ? alike.size() : (alike.size() + block_width - 1) / block_width;
    most_copies_ += batch_count * copy_count(first->count, is_rare ? 1 : block_width);
    for (Tree& tree : alike) {
      tree.shape = is_rare ? shape++ : shape;
      if (is_rare) tree.scratch = static_cast<int>(std::exchange(rare_scratch_, rare_scratch_ + size));
    }
    ++shape;
    first += std::ssize(alike);
  }
  chosen_.reserve(trees_.capacity());
  batches_.reserve(trees_.capacity());
}

}  // namespace sinew
