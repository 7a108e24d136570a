#include "sinew/asset/state_graph.hpp"

#include "anim/graphs/graph_checks.hpp"
#include "anim/graphs/graph_codec.hpp"
#include "asset/envelope.hpp"
#include "asset/records.hpp"

namespace sinew {
namespace {

Result<StateGraphDef> load_from(FileSystem& files, const std::filesystem::path& file) {
  SINEW_ASSIGN(const Bytes bytes, files.read(file));
  SINEW_ASSIGN(const std::span<const std::byte> payload, unseal(graph_kind, bytes));
  ByteReader reader(payload);
  StateGraphDef def = read_graph(reader);
  SINEW_TRY(check_finished(reader));
  SINEW_TRY(check_graph(def));
  return def;
}

}  // namespace

Result<StateGraphDef> load_state_graph(const std::filesystem::path& path, FileSystem* files) {
  const bool is_file = to_lower_case(to_utf8(path.extension())) == graph_kind.extension;
  const std::filesystem::path file = is_file ? path : path / graph_file_name;
  DiskFileSystem disk;
  Result<StateGraphDef> def = load_from(files != nullptr ? *files : disk, file);
  if (!def) return blame_file(file, def.error());
  return def;
}

}  // namespace sinew
