#pragma once

#include <cstdint>

#include "core/slot_map.hpp"
#include "physics/bodies.hpp"
#include "physics/constraint_graph.hpp"
#include "sinew/physics/joint.hpp"

namespace sinew {

/// The ids of joints. All else about a joint is in its lane. Arguments have been checked by the caller.
class Joints {
 public:
  Joints(const Bodies& bodies, ConstraintGraph& graph, Allocator* allocator)
      : bodies_(bodies), graph_(graph), links_(allocator) {}

  JointId add(const BallJointDef& def);
  void remove(std::int32_t joint);

  const SlotMap<JointId, std::int32_t>& ids() const { return links_; }

  /// Keeps the body's anchors where they are on it, after its mass frame has changed from `old_frame`.
  void follow_mass_frame(std::int32_t body, const RigidTransform& old_frame);

 private:
  const Bodies& bodies_;
  ConstraintGraph& graph_;
  SlotMap<JointId, std::int32_t> links_;
};

}  // namespace sinew
