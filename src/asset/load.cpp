#include "asset/load.hpp"

#include <algorithm>

#include "anim/clip_codec.hpp"
#include "asset/disk_file.hpp"
#include "asset/envelope.hpp"
#include "asset/piece_codecs.hpp"

namespace sinew {
namespace {

using std::filesystem::path;

// A name from inside a file must not lead out of that file's folder.
Result<void> check_name_beside(const path& file, const std::string& name) {
  const auto is_separator = [](char letter) { return letter == '/' || letter == '\\' || letter == ':' || letter == 0; };
  if (name.empty() || name.front() == '.' || std::ranges::any_of(name, is_separator)) {
    return make_error(ErrorCode::malformed, to_utf8(file), ": it names \"", name, "\", which is no file beside it");
  }
  return {};
}

// The bytes of one file. Those of a small one on disk need no allocation.
class FileContents {
 public:
  Result<std::span<const std::byte>> read(LocationView location, std::uintmax_t size_on_disk) {
    if (size_on_disk > 0 && size_on_disk <= sizeof small_) {
      const std::span<std::byte> bytes(small_, size_on_disk);
      // The file may have been replaced since its size was taken.
      if (read_start_of_file(location.file, bytes) && has_stated_size(bytes)) return std::span<const std::byte>(bytes);
    }
    SINEW_ASSIGN(large_, location.files ? location.files->read(location.file) : DiskFileSystem().read(location.file));
    return std::span<const std::byte>(large_);
  }

 private:
  std::byte small_[16 * 1024];
  Bytes large_;
};

// Checks a file whole, and gives what `read` makes of its payload. An error names the file.
template <class Read>
auto load_file(LocationView location, const FileKind& kind, Read read, std::uintmax_t size_on_disk = 0) {
  const auto load = [&]() -> std::invoke_result_t<Read, ByteReader&> {
    FileContents contents;
    SINEW_ASSIGN(const std::span<const std::byte> file, contents.read(location, size_on_disk));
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

// Reads the reference that a clip or a binding starts with, and gets that skeleton.
Result<SharedSkeleton> read_own_skeleton(ByteReader& reader, LocationView location, SkeletonSource skeletons) {
  const FileReference reference = read_reference(reader);
  SINEW_TRY(check_name_beside(location.file, reference.name));
  SINEW_ASSIGN(SharedSkeleton skeleton, skeletons(location, reference));
  if (skeleton->content_hash() != reference.hash) {
    return make_error(ErrorCode::mismatch, "it was made on another skeleton than the ", reference.name,
                      " beside it. Compile its source again.");
  }
  return skeleton;
}

// A SkeletonSource that reads the file unless the skeleton is `known`.
auto known_or_loaded(const SharedSkeleton& known) {
  return [known](LocationView location, const FileReference& reference) -> Result<SharedSkeleton> {
    if (known) return known;
    return load_skeleton_at({location.files, text_of_path_beside(location.file, reference.name)});
  };
}

Result<std::shared_ptr<const SkinBinding>> load_binding_at(const Location& location, const SharedSkeleton& known) {
  return load_file(location, binding_kind, [&](ByteReader& reader) -> Result<std::shared_ptr<const SkinBinding>> {
    SINEW_ASSIGN(SharedSkeleton skeleton, read_own_skeleton(reader, location, known_or_loaded(known)));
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
  PrefabLoader(const Location& location, Manifest manifest) : location_(location), manifest_(std::move(manifest)) {}

  Result<Prefab> load(ClipSource clips) && {
    prefab_.name = std::move(manifest_.name);
    prefab_.nodes = std::move(manifest_.nodes);
    SINEW_ASSIGN(prefab_.skeleton, follow(manifest_.skeleton, load_skeleton_at));
    SINEW_TRY(load_clips(clips));
    SINEW_TRY(load_materials());
    SINEW_TRY(load_parts());
    for (const FileReference& reference : manifest_.colliders) {
      SINEW_ASSIGN(prefab_.colliders.emplace_back(), follow(reference, load_collider_at));
    }
    if (const Result<void> valid = validate(prefab_); !valid) return blame_file(location_.file, valid.error());
    return std::move(prefab_);
  }

 private:
  template <class Piece, class... Arguments>
  Result<Piece> follow(const FileReference& reference, Result<Piece> (*load_at)(const Location&, const Arguments&...),
                       const Arguments&... arguments) const {
    SINEW_ASSIGN(const Location piece, locate_piece(location_, reference));
    return load_at(piece, arguments...);
  }

  Result<void> load_clips(ClipSource clips) {
    for (const Manifest::ClipEntry& entry : manifest_.clips) {
      SINEW_ASSIGN(const Location piece, locate_piece(location_, entry.file));
      SINEW_ASSIGN(SharedClip clip, clips(piece, prefab_.skeleton));
      if (clip->name() != entry.name || clip->duration() != entry.duration) {
        return make_error(ErrorCode::malformed, to_utf8(location_.file), ": its entry for ", entry.file.name,
                          " is wrong");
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

  const Location& location_;
  Manifest manifest_;
  Prefab prefab_;
};

}  // namespace

Location locate_prefab(FileSystem* files, std::filesystem::path path) {
  // An archive may know no folders, so the name decides.
  const bool is_file =
      std::ranges::any_of(file_kinds, [&](const FileKind& kind) { return has_extension(path, kind.extension); });
  if (!is_file) path /= prefab_file_name;
  return {files, std::move(path)};
}

Result<Location> locate_piece(const Location& prefab, const FileReference& reference) {
  SINEW_TRY(check_name_beside(prefab.file, reference.name));
  return Location{prefab.files, text_of_path_beside(prefab.file, reference.name), reference.hash};
}

Result<Manifest> load_manifest_at(const Location& location) { return load_file(location, prefab_kind, read_manifest); }

Result<SharedSkeleton> load_skeleton_at(const Location& location) {
  return load_file(location, skeleton_kind, read_skeleton);
}

Result<SharedClip> load_clip_at(LocationView location, SkeletonSource skeletons, std::uintmax_t size_on_disk) {
  const auto read = [&](ByteReader& reader) -> Result<SharedClip> {
    SINEW_ASSIGN(SharedSkeleton skeleton, read_own_skeleton(reader, location, skeletons));
    SINEW_ASSIGN(SharedClip clip, read_clip(reader, std::move(skeleton)));
    SINEW_TRY(check_finished(reader));
    return clip;
  };
  return load_file(location, clip_kind, read, size_on_disk);
}

Result<Prefab> load_pieces(const Location& location, Manifest manifest, ClipSource clips) {
  return PrefabLoader(location, std::move(manifest)).load(clips);
}

Result<Prefab> load_prefab(const std::filesystem::path& path, FileSystem* files) {
  std::error_code ignored;
  const Location location = files != nullptr
                                ? locate_prefab(files, path)
                                : Location{.file = is_directory(path, ignored) ? path / prefab_file_name : path};
  SINEW_ASSIGN(Manifest manifest, load_manifest_at(location));
  return load_pieces(location, std::move(manifest), [](const Location& clip, const SharedSkeleton& skeleton) {
    return load_clip_at(clip, known_or_loaded(skeleton));
  });
}

Result<SharedSkeleton> load_skeleton(const std::filesystem::path& path, FileSystem* files) {
  return load_skeleton_at({files, path});
}

Result<SharedClip> load_clip(const std::filesystem::path& path, FileSystem* files) {
  return load_clip_at({files, path}, known_or_loaded(nullptr));
}

Result<std::shared_ptr<const SkinBinding>> load_binding(const std::filesystem::path& path, FileSystem* files) {
  return load_binding_at({files, path}, nullptr);
}

Result<std::shared_ptr<const Mesh>> load_mesh(const std::filesystem::path& path, FileSystem* files) {
  return load_mesh_at({files, path});
}

Result<std::shared_ptr<const Texture>> load_texture(const std::filesystem::path& path, FileSystem* files) {
  return load_texture_at({files, path});
}

Result<Shape> load_collider(const std::filesystem::path& path, FileSystem* files) {
  return load_collider_at({files, path});
}

}  // namespace sinew
