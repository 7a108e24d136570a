#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sinew/core/result.hpp"
#include "sinew/math/vector.hpp"

namespace sinew {

struct SkinningPlan;

/// What each vertex gains at weight 1. An array is empty or has an entry for each vertex.
struct MorphTarget {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<Vec3> tangents;
};

/// Every vertex array but `positions` may be empty.
struct MeshDef {
  std::string name;
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<Vec4> tangents;  ///< `w` is the handedness, 1 or -1.
  std::vector<Vec2> texture_coordinates;
  std::vector<Vec4> colors;            ///< Linear red, green, blue and alpha.
  std::vector<std::uint32_t> indices;  ///< Three for each counter-clockwise triangle.

  int influence_count = 0;           ///< Slots and weights a vertex, up to 8. Zero for a rigid mesh.
  std::vector<std::uint16_t> slots;  ///< Into a SkinBinding, vertex by vertex.
  std::vector<float> weights;        ///< Beside `slots`. Not negative; those of one vertex sum to 1.

  std::vector<MorphTarget> morph_targets;
};

/// Triangles of one material: a glTF primitive. Immutable and shared.
class Mesh {
 public:
  static constexpr int max_influences = 8;

  static Result<std::shared_ptr<const Mesh>> create(MeshDef def);

  const MeshDef& def() const { return def_; }
  int vertex_count() const { return static_cast<int>(def_.positions.size()); }
  /// How many skin matrices it needs: one more than its highest slot, or zero if it is rigid.
  int slot_count() const { return slot_count_; }

 private:
  friend struct SkinningPlan;
  Mesh() = default;

  MeshDef def_;
  int slot_count_ = 0;
  std::shared_ptr<const SkinningPlan> skinning_plan_;
};

}  // namespace sinew
