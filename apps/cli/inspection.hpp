#pragma once

#include "sinew/anim/state_machine.hpp"
#include "sinew/asset/ragdoll_description.hpp"
#include "sinew/import/import.hpp"

namespace sinew::cli {

/// What a file holds.
struct Inspection {
  Prefab prefab;  ///< For one file of a compiled folder, only what that file has: the skeleton may be null.
  std::vector<std::shared_ptr<const Mesh>> meshes;       ///< Each once, however many parts use it.
  std::vector<std::shared_ptr<const Texture>> textures;  ///< Likewise.
  std::vector<std::string> warnings;
  std::optional<StateGraphDef> state_graph;
  std::optional<RagdollDescription> ragdoll;
};

Inspection inspect_prefab(Prefab prefab);

/// A source, a compiled folder, or any file in one.
Result<Inspection> inspect_file(const std::filesystem::path& file, const ImportDef& def);

/// The size and the worst error of all the prefab's clips, in words.
std::string clip_summary(const Prefab& prefab);

/// In metres on a 1.8 m rig, as Clip gives it, to millimetres.
inline float error_in_millimetres(const Clip& clip) { return clip.error() * 1000; }

/// The memory that its arrays take.
std::size_t size_in_bytes(const Mesh& mesh);

struct ColliderSummary {
  std::string_view kind;
  std::size_t vertices = 0;
  int faces = 0;
  int dropped_triangles = 0;
  Aabb bounds;
};

/// `collider` is one of a prefab's.
ColliderSummary summarize(const Shape& collider);

std::vector<std::string> clips_of(const StateDef& state);

std::string_view name_of(AlphaMode mode);

}  // namespace sinew::cli
