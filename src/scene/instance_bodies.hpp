// The bodies that a scene keeps in step with its instances' roots.
#pragma once

#include "scene/instance_table.hpp"
#include "sinew/character/mover.hpp"

namespace sinew {

/// A mover, which the root hangs from.
struct InstanceMover {
  Mover mover;
  RootMotion owed;  ///< A skin that skips updates gives its travel in lumps, which are spread over the ticks between.
  std::uint32_t ticks_to_pay = 0;
  std::uint32_t has_fallen = 0;  ///< The scene has switched it off, because the ragdoll's pelvis is free.

  /// Leaves out user values, which may be addresses.
  void save_for_hash(InstanceId id, ByteWriter& writer) const;
  void save(ByteWriter& writer) const;
  static std::optional<InstanceMover> load(ByteReader& reader);
};

/// The static body with the prefab's colliders, which follows the root.
struct InstanceSolid {
  BodyId body;
  Mat3x4 root;               ///< As it was last followed. All zero while it hangs from a body.
  Vec3 scale{1, 1, 1};       ///< That the shapes have. A mirror is in the sign of x.
  std::uint32_t is_out = 0;  ///< The scene has disabled the body, because it cannot follow.

  void save(ByteWriter& writer) const;
  static std::optional<InstanceSolid> load(ByteReader& reader);
};

}  // namespace sinew
