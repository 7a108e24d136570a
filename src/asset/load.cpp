#include <optional>

#include "anim/clip_codec.hpp"
#include "asset/envelope.hpp"
#include "asset/manifest.hpp"
#include "asset/piece_codecs.hpp"

namespace sinew {
namespace {

using std::filesystem::path;
using SharedSkeleton = std::shared_ptr<const Skeleton>;

// A file to load, and the checksum that a prefab expects of it.
struct Location {
  path file;
  std::optional<std::uint64_t> checksum;
};

// A name from inside a file must not lead out of that file's folder.
Result<path> path_beside(const path& file, const std::string& name) {
  constexpr std::string_view separators("/\\:\0", 4);
  if (name.empty() || name.front() == '.' || name.find_first_of(separators) != std::string::npos) {
    return make_error(ErrorCode::malformed, to_utf8(file), ": it names \"", name, "\", which is no file beside it");
  }
  return file.parent_path() / path_from_utf8(name);
}

// Checks a file whole, and gives what `read` makes of its payload. An error names the file.
template <class Read>
auto load_file(const Location& location, const FileKind& kind, Read read) {
  const auto load = [&]() -> std::invoke_result_t<Read, ByteReader&> {
    SINEW_ASSIGN(const Bytes file, read_file(location.file, max_compiled_gibibytes));
    SINEW_ASSIGN(const std::span<const std::byte> payload, unseal(kind, file));
    if (location.checksum && location.checksum != checksum_of(file)) {
      return make_error(ErrorCode::mismatch, "it is not the file that its prefab was compiled with. Compile again.");
    }
    ByteReader reader(payload);
    return read(reader);
  };
  auto loaded = load();
  if (loaded) return loaded;
  return decltype(loaded)(blame_file(location.file, loaded.error()));
}

// Reads the reference that a clip or a binding starts with, and loads that skeleton unless the caller has it.
Result<SharedSkeleton> read_own_skeleton(ByteReader& reader, const path& file, SharedSkeleton skeleton) {
  const FileReference reference = read_reference(reader);
  if (!skeleton) {
    SINEW_ASSIGN(const path skeleton_file, path_beside(file, reference.name));
    SINEW_ASSIGN(skeleton, load_skeleton(skeleton_file));
  }
  if (skeleton->content_hash() != reference.hash) {
    return make_error(ErrorCode::mismatch, "it was made on another skeleton than the ", reference.name,
                      " beside it. Compile its source again.");
  }
  return skeleton;
}

Result<SharedSkeleton> load_skeleton_at(const Location& location) {
  return load_file(location, skeleton_kind, read_skeleton);
}

Result<std::shared_ptr<const Clip>> load_clip_at(const Location& location, const SharedSkeleton& known) {
  return load_file(location, clip_kind, [&](ByteReader& reader) -> Result<std::shared_ptr<const Clip>> {
    SINEW_ASSIGN(SharedSkeleton skeleton, read_own_skeleton(reader, location.file, known));
    SINEW_ASSIGN(std::shared_ptr<const Clip> clip, read_clip(reader, std::move(skeleton)));
    SINEW_TRY(check_finished(reader));
    return clip;
  });
}

Result<std::shared_ptr<const SkinBinding>> load_binding_at(const Location& location, const SharedSkeleton& known) {
  return load_file(location, binding_kind, [&](ByteReader& reader) -> Result<std::shared_ptr<const SkinBinding>> {
    SINEW_ASSIGN(SharedSkeleton skeleton, read_own_skeleton(reader, location.file, known));
    return read_binding(reader, std::move(skeleton));
  });
}

Result<std::shared_ptr<const Mesh>> load_mesh_at(const Location& location) {
  return load_file(location, mesh_kind, read_mesh);
}

Result<std::shared_ptr<const Texture>> load_texture_at(const Location& location) {
  return load_file(location, texture_kind, read_texture);
}

Result<Shape> load_collider_at(const Location& location) { return load_file(location, collider_kind, read_collider); }

// Puts the pieces that a manifest names in the place of its references.
class PrefabLoader {
 public:
  PrefabLoader(path file, Manifest manifest) : file_(std::move(file)), manifest_(std::move(manifest)) {}

  Result<Prefab> load() && {
    prefab_.name = std::move(manifest_.name);
    prefab_.nodes = std::move(manifest_.nodes);
    SINEW_ASSIGN(prefab_.skeleton, follow(manifest_.skeleton, load_skeleton_at));
    SINEW_TRY(load_clips());
    SINEW_TRY(load_materials());
    SINEW_TRY(load_parts());
    for (const FileReference& reference : manifest_.colliders) {
      SINEW_ASSIGN(prefab_.colliders.emplace_back(), follow(reference, load_collider_at));
    }
    if (const Result<void> valid = validate(prefab_); !valid) return blame_file(file_, valid.error());
    return std::move(prefab_);
  }

 private:
  template <class Piece, class... Arguments>
  Result<Piece> follow(const FileReference& reference, Result<Piece> (*load_at)(const Location&, const Arguments&...),
                       const Arguments&... arguments) const {
    SINEW_ASSIGN(path file, path_beside(file_, reference.name));
    return load_at({std::move(file), reference.hash}, arguments...);
  }

  Result<void> load_clips() {
    for (const Manifest::ClipEntry& entry : manifest_.clips) {
      SINEW_ASSIGN(std::shared_ptr<const Clip> clip, follow(entry.file, load_clip_at, prefab_.skeleton));
      if (clip->name() != entry.name || clip->duration() != entry.duration) {
        return make_error(ErrorCode::malformed, to_utf8(file_), ": its entry for ", entry.file.name, " is wrong");
      }
      prefab_.clips.push_back(std::move(clip));
    }
    SINEW_ASSIGN(prefab_.clip_set, ClipSet::create(prefab_.skeleton, prefab_.clips));
    return {};
  }

  Result<void> load_materials() {
    std::vector<std::shared_ptr<const Texture>> textures;
    for (const FileReference& reference : manifest_.textures) {
      SINEW_ASSIGN(textures.emplace_back(), follow(reference, load_texture_at));
    }
    for (auto& [material, texture] : manifest_.materials) {
      if (texture >= 0) material.base_color_texture = textures[texture];
      prefab_.materials.push_back(std::move(material));
    }
    return {};
  }

  Result<void> load_parts() {
    for (const FileReference& reference : manifest_.bindings) {
      SINEW_ASSIGN(prefab_.bindings.emplace_back(), follow(reference, load_binding_at, prefab_.skeleton));
    }
    std::vector<std::shared_ptr<const Mesh>> meshes;
    for (const FileReference& reference : manifest_.meshes) {
      SINEW_ASSIGN(meshes.emplace_back(), follow(reference, load_mesh_at));
    }
    for (auto& [part, mesh] : manifest_.parts) {
      part.mesh = meshes[mesh];
      prefab_.parts.push_back(std::move(part));
    }
    return {};
  }

  path file_;
  Manifest manifest_;
  Prefab prefab_;
};

}  // namespace

Result<Prefab> load_prefab(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::filesystem::path file = is_directory(path, ignored) ? path / prefab_file_name : path;
  SINEW_ASSIGN(Manifest manifest, load_file({file}, prefab_kind, read_manifest));
  return PrefabLoader(file, std::move(manifest)).load();
}

Result<SharedSkeleton> load_skeleton(const std::filesystem::path& path) { return load_skeleton_at({path}); }

Result<std::shared_ptr<const Clip>> load_clip(const std::filesystem::path& path) {
  return load_clip_at({path}, nullptr);
}

Result<std::shared_ptr<const SkinBinding>> load_binding(const std::filesystem::path& path) {
  return load_binding_at({path}, nullptr);
}

Result<std::shared_ptr<const Mesh>> load_mesh(const std::filesystem::path& path) { return load_mesh_at({path}); }

Result<std::shared_ptr<const Texture>> load_texture(const std::filesystem::path& path) {
  return load_texture_at({path});
}

Result<Shape> load_collider(const std::filesystem::path& path) { return load_collider_at({path}); }

}  // namespace sinew
