#include "import/provenance.hpp"

#include <algorithm>

#include "asset/envelope.hpp"
#include "asset/load.hpp"
#include "sinew/core/hash.hpp"

namespace sinew {
namespace {

using std::filesystem::path;

// Every option that can change the output belongs here.
std::uint64_t hash_settings(const path& source, const ImportDef& def) {
  Bytes bytes;
  ByteWriter writer(bytes);
  writer.write_string(SINEW_VERSION);
  writer.write_string(to_utf8(source.filename()));
  writer.write(def.max_error);
  writer.write<std::uint8_t>(def.decode_textures);
  writer.write<std::uint8_t>(def.allow_outside_files);
  writer.write(def.collider);
  writer.write(def.hull.max_vertices);
  writer.write(def.bvh_unit);
  writer.write(def.bvh_up);
  return hash_bytes(bytes);
}

std::string name_from(const path& source, const path& file) {
  std::error_code ignored;
  const path name = absolute(file, ignored).lexically_relative(absolute(source, ignored).parent_path());
  const std::u8string text = name.lexically_normal().generic_u8string();
  return {text.begin(), text.end()};
}

bool inputs_match(const path& source, const Provenance& provenance) {
  const auto matches = [&](const FileReference& input) {
    return InputLog::hash_of(read_input(source.parent_path() / path_from_utf8(input.name))) == input.hash;
  };
  return !provenance.inputs.empty() && std::ranges::all_of(provenance.inputs, matches);
}

}  // namespace

Provenance make_provenance(const std::filesystem::path& source, const ImportDef& def, const InputLog& log,
                           std::span<const std::string> warnings) {
  if (def.keep_clip) return {};  // There is no telling what a function would choose next time.
  Provenance provenance{.settings = hash_settings(source, def)};
  for (const InputLog::Input& input : log.inputs()) {
    provenance.inputs.push_back({name_from(source, input.file), input.hash});
  }
  const std::string source_name = to_utf8(source);
  for (const std::string& warning : warnings) {
    provenance.warnings.push_back(warning.starts_with(source_name) ? warning.substr(source_name.size())
                                                                   : ": " + warning);
  }
  return provenance;
}

std::optional<ImportedPrefab> load_if_unchanged(const std::filesystem::path& source,
                                                const std::filesystem::path& folder, const ImportDef& def) {
  if (def.keep_clip) return std::nullopt;
  const Result<Manifest> manifest = load_manifest_at({.file = folder / prefab_file_name});
  if (!manifest) return std::nullopt;
  const Provenance& provenance = manifest->provenance;
  if (provenance.settings != hash_settings(source, def) || !inputs_match(source, provenance)) return std::nullopt;
  Result<Prefab> prefab = load_prefab(folder);
  if (!prefab) return std::nullopt;

  ImportedPrefab unchanged{.prefab = *std::move(prefab), .was_unchanged = true};
  for (const std::string& warning : provenance.warnings) unchanged.warnings.push_back(to_utf8(source) + warning);
  return unchanged;
}

}  // namespace sinew
