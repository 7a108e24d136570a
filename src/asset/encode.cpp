#include "asset/encode.hpp"

#include <map>

#include "anim/clip_codec.hpp"
#include "asset/envelope.hpp"
#include "asset/file_names.hpp"
#include "asset/manifest.hpp"
#include "asset/piece_codecs.hpp"

namespace sinew {
namespace {

class PrefabEncoder {
 public:
  explicit PrefabEncoder(const Prefab& prefab) : prefab_(prefab) {}

  std::vector<CompiledFile> encode(const Provenance& provenance) && {
    manifest_.provenance = provenance;
    manifest_.name = prefab_.name;
    manifest_.nodes = prefab_.nodes;
    manifest_.skeleton = add_file("rig", skeleton_kind, *prefab_.skeleton, write_skeleton);
    for (const auto& clip : prefab_.clips) {
      manifest_.clips.push_back({add_file(clip->name(), clip_kind, *clip, write_clip), clip->name(), clip->duration()});
    }
    for (const auto& binding : prefab_.bindings) {
      manifest_.bindings.push_back(add_file("skin", binding_kind, *binding, write_binding));
    }
    for (const Material& material : prefab_.materials) manifest_.materials.push_back({material, add_texture(material)});
    for (const PrefabPart& part : prefab_.parts) manifest_.parts.push_back({part, add_mesh(*part.mesh)});
    for (const Shape& collider : prefab_.colliders) {
      manifest_.colliders.push_back(add_file("shape", collider_kind, collider, write_collider));
    }
    add_file("mesh", prefab_kind, manifest_, write_manifest);
    return std::move(files_);
  }

 private:
  template <class Piece>
  FileReference add_file(std::string_view name, const FileKind& kind, const Piece& piece,
                         void (*write)(const Piece&, ByteWriter&)) {
    Bytes payload;
    ByteWriter writer(payload);
    if constexpr (requires { piece.skeleton(); }) {
      write_reference({manifest_.skeleton.name, piece.skeleton()->content_hash()}, writer);
    }
    write(piece, writer);
    files_.push_back({names_.claim(name.empty() ? kind.name() : name, kind.extension), seal(kind, payload)});
    return {files_.back().name, checksum_of(files_.back().bytes)};
  }

  int add_texture(const Material& material) {
    const Texture* texture = material.base_color_texture.get();
    if (texture == nullptr) return -1;
    const auto [entry, is_new] = indices_.try_emplace(texture, manifest_.textures.size());
    if (is_new) manifest_.textures.push_back(add_file(material.name, texture_kind, *texture, write_texture));
    return entry->second;
  }

  int add_mesh(const Mesh& mesh) {
    const auto [entry, is_new] = indices_.try_emplace(&mesh, manifest_.meshes.size());
    if (is_new) manifest_.meshes.push_back(add_file(mesh.def().name, mesh_kind, mesh, write_mesh));
    return entry->second;
  }

  const Prefab& prefab_;
  Manifest manifest_;
  FileNames names_;
  std::map<const void*, int> indices_;  // Of the meshes and textures that have a file already.
  std::vector<CompiledFile> files_;
};

}  // namespace

Result<std::vector<CompiledFile>> encode_prefab(const Prefab& prefab, const Provenance& provenance) {
  SINEW_TRY(validate(prefab));
  for (const auto& clip : prefab.clips) {
    if (clip->skeleton()->content_hash() != prefab.skeleton->content_hash()) {
      return make_error(ErrorCode::mismatch, "clip \"", clip->name(), "\" was made on another skeleton");
    }
  }
  std::vector<CompiledFile> files = PrefabEncoder(prefab).encode(provenance);
  for (const CompiledFile& file : files) {
    if (file.bytes.size() > max_compiled_gibibytes * gibibyte) {
      return make_error(ErrorCode::limit_exceeded, file.name, " would have ", file.bytes.size(),
                        " bytes; the limit is ", max_compiled_gibibytes, " GiB");
    }
  }
  return files;
}

}  // namespace sinew
