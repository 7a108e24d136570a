#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/team.hpp"
#include "physics/particle_store.hpp"
#include "sinew/geometry/aabb.hpp"

namespace sinew {

/// What finding contacts needs to know about a particle.
struct alignas(64) Grain {
  Vec4 sphere;  ///< Its position and its radius.
  Vec4 motion;  ///< Its velocity and its inverse mass.
  LayerBits layers = 0;
  LayerBits mask = 0;
  std::uint32_t group = 0;
  float friction = 0;
  float restitution = 0;
  std::int32_t particle = 0;

  Vec3 position() const { return xyz(sphere); }
  float radius() const { return sphere.w; }
  Vec3 velocity() const { return xyz(motion); }
  bool is_kinematic() const { return motion.w == 0; }
};

/// `other` is a Grain or a Collider.
template <class Other>
bool filters_allow(const Grain& grain, const Other& other) {
  return (grain.group == 0 || grain.group != other.group) && (grain.layers & other.mask) != 0 &&
         (other.layers & grain.mask) != 0;
}

inline bool may_collide(const Grain& a, const Grain& b) {
  return filters_allow(a, b) && !(a.is_kinematic() && b.is_kinematic());
}

/// Two particles get a contact if they come within this share of their radii of touching.
inline constexpr float particle_margin = 0.1F;

/// A tile is this many rows in a run. One thread works on it at a time, and its data fits that thread's cache.
inline constexpr int rows_per_tile = 2048;
inline constexpr int max_leaf_rows = 32;

constexpr int tile_count_for(int row_count) { return (row_count + rows_per_tile - 1) / rows_per_tile; }

struct RowRange {
  std::int32_t begin = 0;
  std::int32_t end = 0;
};

/// Sorts particles into rows along Morton's curve, so that any run of rows lies close together, and bounds them by the
/// radix tree of their keys (Karras, "Maximizing Parallelism in the Construction of BVHs, Octrees, and k-d Trees",
/// 2012). A particle is a ball around its path through the step. No SpatialIndex is used, because those keep their
/// items where they are.
class ParticleTree {
 public:
  struct Node {
    Aabb bounds;
    RowRange rows;
    std::int32_t next = 0;  ///< The first node that is not under it. Its children, if it has any, come before that.
  };

  explicit ParticleTree(Allocator* allocator);

  /// Makes room for that many particles.
  void reserve(std::size_t count);
  /// `places` are in ascending order, and must stay for as long as for_each_place() is used.
  void build(const ParticleStore& store, std::span<const std::int32_t> places, float dt, Team& team);

  int size() const { return static_cast<int>(entries_.size()); }
  std::span<const Grain> grains() const { return grains_; }
  std::int32_t place_of(std::int32_t row) const { return entries_[row].place; }
  /// The particle must be in the tree.
  std::int32_t row_of(std::int32_t particle) const { return rows_of_particles_[particle]; }
  RowRange rows_of_tile(int tile) const;

  /// One column of the balls: x, y, z or the radius. A whole block may be read from any row.
  const float* balls(int column) const { return balls_[column].data(); }
  Aabb bounds_of_ball(std::int32_t row) const;
  /// False if the layers and masks rule out every particle in the tree.
  bool may_meet(const Grain& grain) const { return (grain.mask & layers_) != 0 && (grain.layers & masks_) != 0; }

  /// Visits the place and the row of each particle in the order of the places, in which the store is fastest to read.
  /// `fetch` is given each pair a little earlier.
  template <class Visit, class Fetch>
  void for_each_place(Team& team, const Visit& visit, const Fetch& fetch) const {
    constexpr int lead = 24;
    team.parallel_for(size(), rows_per_tile, [&](int begin, int end, int) {
      for (int i = begin; i < end; ++i) {
        if (i + lead < end) fetch(places_[i + lead], rows_[places_[i + lead]]);
        visit(places_[i], rows_[places_[i]]);
      }
    });
  }

  /// The leaves of a tile, in order. No leaf is in two tiles.
  std::span<const std::int32_t> leaves_of(int tile) const {
    return std::span(leaves_).subspan(first_leaves_[tile], first_leaves_[tile + 1] - first_leaves_[tile]);
  }
  const Node& node(std::int32_t index) const { return nodes_[index]; }

  /// Visits, in order, each leaf that overlaps `box` and ends after `first_row`.
  template <class Visit>
  void search(const Aabb& box, std::int32_t first_row, const Visit& visit) const {
    for (std::int32_t index = 0; std::cmp_less(index, nodes_.size());) {
      const Node& node = nodes_[index];
      if (node.rows.end <= first_row || !overlaps(node.bounds, box)) {
        index = node.next;
      } else if (++index == node.next) {
        visit(node);
      }
    }
  }

 private:
  struct Entry {
    std::uint32_t key = 0;
    std::int32_t place = 0;
  };

  void sort(RowRange rows, std::span<const Vec3> positions, Team& team);
  void add_node(RowRange rows, std::span<const Vec3> positions, Team& team);
  void fill_grains(const ParticleStore& store, Team& team);
  void bound_tile(int tile, float dt);

  std::span<const std::int32_t> places_;
  std::pmr::vector<Entry> entries_;
  std::pmr::vector<Entry> spare_entries_;
  std::pmr::vector<std::int32_t> rows_;  ///< By place.
  std::pmr::vector<std::int32_t> rows_of_particles_;
  std::pmr::vector<Grain> grains_;
  std::array<std::pmr::vector<float>, 4> balls_;
  std::pmr::vector<Node> nodes_;
  std::pmr::vector<std::int32_t> leaves_;
  std::pmr::vector<std::int32_t> first_leaves_;  ///< For each tile, and one more.
  alignas(8) LayerBits layers_ = 0;
  alignas(8) LayerBits masks_ = 0;
};

inline Aabb ParticleTree::bounds_of_ball(std::int32_t row) const {
  const Vec3 center{balls_[0][row], balls_[1][row], balls_[2][row]};
  return expand({center, center}, balls_[3][row]);
}

}  // namespace sinew
