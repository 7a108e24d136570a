#include "import/source_asset.hpp"

#include "import/anim/source.hpp"
#include "import/bvh/bvh.hpp"
#include "import/gltf/gltf.hpp"

namespace sinew {

Result<SourceAsset> read_any_source(const std::filesystem::path& source, const ImportDef& def, Warnings& warnings) {
  const std::string extension = to_lower_case(to_utf8(source.extension()));
  if (extension == ".bvh") return bvh::read_bvh(source, def, warnings);
  if (extension == ".anim") return anim_format::read_anim(source, def, warnings);
  return gltf::read_gltf(source, def, warnings);
}

}  // namespace sinew
