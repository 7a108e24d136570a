// From source files (.glb, .gltf, .bvh and .anim) to prefabs and compiled assets. Every call blocks and is safe on
// many threads. A source named like `hero.ani.glb` gives a prefab of skeleton and clips only.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "sinew/asset/prefab.hpp"
#include "sinew/core/jobs.hpp"
#include "sinew/geometry/convex_hull.hpp"

namespace sinew {

/// What Prefab::colliders is made of. Later releases may add kinds.
enum class ColliderKind {
  none,
  hull,   ///< One convex hull around the whole model.
  hulls,  ///< A convex hull for each node that has a mesh: a compound, for a moving body that is not convex.
  mesh,   ///< One triangle mesh, for a static or kinematic body.
};

/// Which way is up in a file that does not say.
enum class UpAxis {
  guess,  ///< Z for a person who stands along it, with a warning; otherwise Y.
  y,
  z,  ///< The file is turned so that +Z becomes +Y, and -Y becomes +Z.
};

struct ImportDef {
  float max_error = 0.00025F;   ///< How far clips may stray, in metres on a 1.8 m rig. See CompressionDef.
  bool decode_textures = true;  ///< Without it, no material has a texture.
  /// Asked once about each clip, in order, on the calling thread. Those that it turns down are left out of the prefab,
  /// and cost no compression. Unset keeps them all.
  std::function<bool(int index, std::string_view name)> keep_clip;
  /// Lets a source name buffers, images and models outside its own folder. Nothing is ever read from a network.
  bool allow_outside_files = false;
  JobSystem* jobs = nullptr;                   ///< Compresses clips side by side.
  bool skip_unchanged = true;                  ///< See compile().
  ColliderKind collider = ColliderKind::none;  ///< An `.ani` source gets none.
  HullDef hull;                                ///< For each hull among the colliders.
  float bvh_unit = 0;  ///< Metres in a BVH file's unit of length. Zero: guess it from the figure's size.
  UpAxis bvh_up = UpAxis::guess;
};

struct ImportedPrefab {
  Prefab prefab;
  /// What was missing, repaired or left out: sentences that begin with the file's name.
  std::vector<std::string> warnings;
  bool was_unchanged = false;  ///< compile() found nothing to do, and loaded its earlier output.
};

/// Reads a source file into memory, through the same compression as compile().
Result<ImportedPrefab> import_prefab(const std::filesystem::path& source, const ImportDef& def = {});

/// import_prefab() for a source, or load_prefab() for a compiled folder or prefab. A compiled `.clip` file gives a
/// prefab of that clip and its skeleton. Of `def`, only `keep_clip` applies to what is compiled already.
Result<ImportedPrefab> open_prefab(const std::filesystem::path& path, const ImportDef& def = {});

/// Imports `hero.glb` and writes it to `output_folder/hero.glb/`, which is created if need be. What an earlier compile
/// put there stays whole until the new prefab is in place, and is then removed. Two calls at once must not write to the
/// same place. With `skip_unchanged` and no `keep_clip`, nothing is written if the earlier output is whole and was made
/// by this release, with these options, from the same bytes: the source's and those of every file that it names.
/// A `.states.json` source is compiled for load_state_graph(), and a `.ragdoll.json` one for load_ragdoll(); each gives
/// a prefab with nothing in it.
Result<ImportedPrefab> compile(const std::filesystem::path& source, const std::filesystem::path& output_folder,
                               const ImportDef& def = {});

/// The source's clips before compression: the exact curves that import_prefab() gives to Clip::create().
Result<std::vector<ClipDef>> import_clip_defs(const std::filesystem::path& source, const ImportDef& def = {});

}  // namespace sinew
