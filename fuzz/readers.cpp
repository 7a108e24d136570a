#include "readers.hpp"

#include "asset/envelope.hpp"
#include "core/errors.hpp"
#include "sinew/asset/pieces.hpp"
#include "sinew/asset/state_graph.hpp"
#include "sinew/import/import.hpp"
#include "sinew/import/ragdoll_file.hpp"
#include "sinew/import/state_graph.hpp"

namespace sinew::fuzz {
namespace {

const std::filesystem::path arm_folder = stored_assets / "arm.glb";

/// The disk, but for one file.
class Substitution final : public FileSystem {
 public:
  explicit Substitution(const Bytes& bytes) : bytes_(bytes) {}

  Result<Bytes> read(const std::filesystem::path& file) override {
    if (file.stem() == "substitute") return bytes_;
    return DiskFileSystem().read(file);
  }

 private:
  const Bytes& bytes_;
};

/// Puts a piece in the place of the arm's own, unless it does not fit.
Result<void> try_in_arm(const FileKind& kind, const std::filesystem::path& path, FileSystem* files) {
  Prefab arm = *stored_arm();
  if (kind.tag == skeleton_kind.tag) {
    SINEW_ASSIGN(arm.skeleton, load_skeleton(path, files));
    arm = {.skeleton = arm.skeleton, .clips = arm.clips};
  } else if (kind.tag == clip_kind.tag) {
    SINEW_ASSIGN(arm.clips.front(), load_clip(path, files));
  } else if (kind.tag == binding_kind.tag) {
    SINEW_ASSIGN(arm.bindings.front(), load_binding(path, files));
  } else if (kind.tag == mesh_kind.tag) {
    SINEW_ASSIGN(arm.parts.front().mesh, load_mesh(path, files));
  } else if (kind.tag == texture_kind.tag) {
    SINEW_ASSIGN(arm.materials.front().base_color_texture, load_texture(path, files));
  } else {
    SINEW_ASSIGN(arm.colliders.front(), load_collider(path, files));
  }
  SINEW_ASSIGN(arm.clip_set, ClipSet::create(arm.skeleton, arm.clips));
  return try_out(std::make_shared<const Prefab>(std::move(arm)));
}

template <class T>
Result<void> try_if_read(const Result<T>& read) {
  if (!read) return read.error();
  return try_out(*read);
}

}  // namespace

const std::shared_ptr<const Prefab>& stored_arm() {
  static const auto arm = std::make_shared<const Prefab>(*load_prefab(arm_folder));
  return arm;
}

Result<void> read_compiled(const Bytes& file) {
  const FileKind* named = kind_of(file);
  const FileKind& kind = named != nullptr ? *named : prefab_kind;
  const std::filesystem::path path = (arm_folder / "substitute").concat(kind.extension);
  Substitution files(file);
  if (kind.tag == graph_kind.tag) return try_if_read(load_state_graph(path, &files));
  if (kind.tag == ragdoll_kind.tag) return try_if_read(load_ragdoll(path, &files));
  if (kind.tag != prefab_kind.tag) return try_in_arm(kind, path, &files);
  SINEW_ASSIGN(Prefab prefab, load_prefab(path, &files));
  return try_out(std::make_shared<const Prefab>(std::move(prefab)));
}

Result<void> read_source(const std::filesystem::path& path) {
  if (is_state_graph_source(path)) return try_if_read(import_state_graph(path));
  if (is_ragdoll_source(path)) return try_if_read(import_ragdoll(path));
  SINEW_ASSIGN(ImportedPrefab imported, import_prefab(path));
  return try_out(std::make_shared<const Prefab>(std::move(imported.prefab)));
}

}  // namespace sinew::fuzz
