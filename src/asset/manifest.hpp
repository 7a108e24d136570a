#pragma once

#include "asset/records.hpp"
#include "sinew/asset/prefab.hpp"

namespace sinew {

/// What a prefab was compiled from, so that the next compile can tell that it has nothing to do.
struct Provenance {
  std::uint64_t settings = 0;  ///< A hash of the compiler's version and options.
  /// Every file that was read, relative to the source's folder, with a hash of its bytes. None: unknown.
  std::vector<FileReference> inputs;
  std::vector<std::string> warnings;  ///< Without the source's name.
};

/// What a `.prefab` file holds: a Prefab with references in the place of its shared pieces.
struct Manifest {
  /// Enough to choose a clip without opening its file.
  struct ClipEntry {
    FileReference file;
    std::string name;
    float duration = 0;
  };
  struct MaterialEntry {
    Material material;
    int texture = -1;  ///< Into `textures`, or -1.
  };
  struct PartEntry {
    PrefabPart part;
    int mesh = 0;  ///< Into `meshes`.
  };

  std::string name;
  FileReference skeleton;
  std::vector<ClipEntry> clips;
  std::vector<FileReference> bindings;
  std::vector<FileReference> meshes;
  std::vector<FileReference> textures;
  std::vector<MaterialEntry> materials;
  std::vector<PrefabNode> nodes;
  std::vector<PartEntry> parts;
  std::vector<FileReference> colliders;
  Provenance provenance;
};

void write_manifest(const Manifest& manifest, ByteWriter& writer);

/// Checks the indices of meshes and textures. The rest is left to validate(), once the pieces are in place.
Result<Manifest> read_manifest(ByteReader& reader);

}  // namespace sinew
