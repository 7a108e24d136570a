#include "import/graphs/compile_graph.hpp"

#include "anim/graphs/graph_codec.hpp"
#include "asset/envelope.hpp"
#include "core/errors.hpp"
#include "import/output_folder.hpp"

namespace sinew {

Result<ImportedPrefab> compile_state_graph(const std::filesystem::path& source, const std::filesystem::path& folder,
                                           const ImportDef& def) {
  SINEW_ASSIGN(const StateGraphDef graph, import_state_graph(source));
  Bytes payload;
  ByteWriter writer(payload);
  write_graph(graph, writer);
  const CompiledFile file{std::string(graph_file_name), seal(graph_kind, payload)};

  const Result<Bytes> earlier = read_file(folder / graph_file_name, max_compiled_gibibytes);
  const bool is_unchanged = def.skip_unchanged && earlier && *earlier == file.bytes && !has_leftovers(folder);
  if (!is_unchanged) SINEW_TRY(replace_folder(folder, {&file, 1}));
  Prefab empty{.name = to_utf8(source.filename())};
  SINEW_ASSIGN(empty.skeleton, Skeleton::create({.name = empty.name}));
  SINEW_ASSIGN(empty.clip_set, ClipSet::create(empty.skeleton, {}));
  return ImportedPrefab{.prefab = std::move(empty), .was_unchanged = is_unchanged};
}

}  // namespace sinew
