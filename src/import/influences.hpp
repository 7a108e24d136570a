#pragma once

#include <span>
#include <vector>

#include "sinew/anim/mesh.hpp"

namespace sinew {

/// Four influences for each vertex, as a source has them.
struct InfluenceSet {
  static constexpr int width = 4;

  std::vector<float> slots;
  std::vector<float> weights;
};

/// How many vertices needed what.
struct InfluenceRepairs {
  int weightless = 0;  ///< They follow their first joint.
  int crowded = 0;     ///< They lost their weakest influences.
};

/// Gives each vertex of `mesh` its strongest influences from one or more sets, strongest first and summing to 1.
/// The mesh gets only as many a vertex as its most crowded vertex needs.
Result<InfluenceRepairs> set_influences(std::span<const InfluenceSet> sets, MeshDef& mesh);

}  // namespace sinew
