// Clusters that are each other's best partner are joined, round after round (Meister and Bittner, "Parallel
// locally-ordered clustering for bounding volume hierarchy construction", 2018).
#include "spatial/binary_tree.hpp"

namespace sinew {
namespace {

/// A cluster looks for its partner this far along the list, each way.
constexpr std::size_t search_radius = 8;

/// Puts neighbours near each other in the list. Unlike a Morton code, medians are not upset by a far outlier.
void order_by_place(std::span<IndexEntry> entries) {
  if (entries.size() < 2) return;
  const std::size_t half = split_at_median(entries, longest_axis(bounds_of_centers(entries)));
  order_by_place(entries.first(half));
  order_by_place(entries.subspan(half));
}

/// Pairs the list off in order. The odd one out is its own partner.
std::size_t next_door(std::size_t cluster, std::size_t count) { return std::min(cluster ^ 1, count - 1); }

/// Ties go next door, so that equal boxes are all joined in one round.
std::size_t best_partner(std::span<const BinaryTree::Subtree> clusters, std::size_t cluster) {
  const auto area_with = [&](std::size_t other) {
    return other == cluster ? max_float : surface_area(merge(clusters[cluster].bounds, clusters[other].bounds));
  };
  std::size_t best = next_door(cluster, clusters.size());
  float least = area_with(best);
  const std::size_t end = std::min(cluster + search_radius + 1, clusters.size());
  for (std::size_t other = cluster - std::min(cluster, search_radius); other < end; ++other) {
    const float area = area_with(other);
    best = area < least ? other : best;
    least = min(area, least);
  }
  return best;
}

void join_partners(BinaryTree& tree) {
  std::pmr::vector<BinaryTree::Subtree>& clusters = tree.clusters;
  std::size_t kept = 0;
  for (std::size_t cluster = 0; cluster < clusters.size(); ++cluster) {
    const std::size_t partner = tree.partners[cluster];
    if (partner == cluster || tree.partners[partner] != cluster) {
      clusters[kept++] = clusters[cluster];
    } else if (cluster < partner) {
      clusters[kept++] = tree.join(clusters[cluster], clusters[partner]);
    }
  }
  clusters.resize(kept);
}

}  // namespace

void build_bottom_up(BinaryTree& tree) {
  tree.clear_nodes();
  order_by_place(tree.entries);
  tree.clusters.clear();
  for (const IndexEntry& entry : tree.entries) tree.clusters.push_back(tree.leaf(entry));

  for (int round = 0; tree.clusters.size() > 1; ++round) {
    const std::size_t count = tree.clusters.size();
    tree.partners.resize(count);
    for (std::size_t cluster = 0; cluster < count; ++cluster) {
      tree.partners[cluster] = static_cast<std::uint32_t>(
          round < BinaryTree::max_free_depth ? best_partner(tree.clusters, cluster) : next_door(cluster, count));
    }
    join_partners(tree);
  }
}

}  // namespace sinew
