#include "import/compile_description.hpp"

#include "anim/graphs/graph_codec.hpp"
#include "asset/envelope.hpp"
#include "asset/ragdoll_codec.hpp"
#include "core/errors.hpp"
#include "import/output_folder.hpp"
#include "sinew/import/ragdoll_file.hpp"
#include "sinew/import/state_graph.hpp"

namespace sinew {
namespace {

Result<CompiledFile> encode_description(const std::filesystem::path& source) {
  Bytes payload;
  ByteWriter writer(payload);
  if (is_ragdoll_source(source)) {
    SINEW_ASSIGN(const RagdollDescription ragdoll, import_ragdoll(source));
    write_ragdoll_description(ragdoll, writer);
    return CompiledFile{std::string(ragdoll_file_name), seal(ragdoll_kind, payload)};
  }
  SINEW_ASSIGN(const StateGraphDef graph, import_state_graph(source));
  write_graph(graph, writer);
  return CompiledFile{std::string(graph_file_name), seal(graph_kind, payload)};
}

}  // namespace

bool is_description_source(const std::filesystem::path& path) {
  return is_state_graph_source(path) || is_ragdoll_source(path);
}

Result<ImportedPrefab> compile_description(const std::filesystem::path& source, const std::filesystem::path& folder,
                                           const ImportDef& def) {
  SINEW_ASSIGN(const CompiledFile file, encode_description(source));
  const Result<Bytes> earlier = read_file(folder / file.name, max_compiled_gibibytes);
  const bool is_unchanged = def.skip_unchanged && earlier && *earlier == file.bytes && !has_leftovers(folder);
  if (!is_unchanged) SINEW_TRY(replace_folder(folder, {&file, 1}));
  Prefab empty{.name = to_utf8(source.filename())};
  SINEW_ASSIGN(empty.skeleton, Skeleton::create({.name = empty.name}));
  SINEW_ASSIGN(empty.clip_set, ClipSet::create(empty.skeleton, {}));
  return ImportedPrefab{.prefab = std::move(empty), .was_unchanged = is_unchanged};
}

}  // namespace sinew
