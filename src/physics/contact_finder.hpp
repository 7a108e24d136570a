#pragma once

#include "collision/manifold_set.hpp"
#include "collision/seams.hpp"
#include "physics/broad_phase.hpp"
#include "physics/constraint_graph.hpp"
#include "physics/pair.hpp"

namespace sinew {

/// Collides one pair of colliders where their bodies stand, and smooths the seams between either and its neighbours.
/// It changes nothing but the pair's cache, so each thread can have one.
class ContactFinder {
 public:
  ContactFinder(const Bodies& bodies, const BroadPhase& broad_phase, const ConstraintGraph& graph,
                const SparseArray<Pair>& pairs, const KnownPairs& known)
      : bodies_(bodies), broad_phase_(broad_phase), graph_(graph), pairs_(pairs), known_(known) {}

  /// No more than the gap between two colliders, and quick to find. Negative if it knows of none.
  float least_gap(ColliderPair pair) const;
  /// For a pair with no triangles.
  Manifold find(Pair& pair, float margin);
  /// For a convex collider, `a`, and one with triangles.
  void find(ColliderPair pair, float margin, ManifoldSet& contacts);

  /// Whether an answer owed anything to a third collider, and so holds only while that stays where it is.
  bool used_neighbors() const { return used_neighbors_; }

 private:
  /// A collider that slides, and the one that it slides on.
  struct Slide {
    std::int32_t slider;
    std::int32_t floor;
    RigidTransform slider_pose;
  };

  bool smooth_seam_under(std::int32_t slider, std::int32_t floor, Vec3 origin, float margin, Manifold& manifold);
  bool is_overtopped(const Slide& slide, const Brink& brink);
  bool is_dropped(std::int32_t slider, std::int32_t other) const;

  const Bodies& bodies_;
  const BroadPhase& broad_phase_;
  const ConstraintGraph& graph_;
  const SparseArray<Pair>& pairs_;
  const KnownPairs& known_;
  bool used_neighbors_ = false;
};

}  // namespace sinew
