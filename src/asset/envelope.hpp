// The header that every compiled file starts with. docs/formats.md gives the layout.
#pragma once

#include <span>

#include "asset/files.hpp"

namespace sinew {

struct FileKind {
  std::string_view tag;        ///< The four letters that end the magic number.
  std::string_view extension;  ///< Without its dot, also what messages call the kind.
  std::uint32_t version;

  constexpr std::string_view name() const { return extension.substr(1); }
};

inline constexpr FileKind prefab_kind{"PFAB", ".prefab", 1};
inline constexpr FileKind skeleton_kind{"SKEL", ".skeleton", 1};
inline constexpr FileKind clip_kind{"CLIP", ".clip", 1};
inline constexpr FileKind binding_kind{"BIND", ".binding", 1};
inline constexpr FileKind mesh_kind{"MESH", ".mesh", 1};
inline constexpr FileKind texture_kind{"TXTR", ".texture", 1};
inline constexpr FileKind collider_kind{"COLL", ".collider", 1};
inline constexpr FileKind graph_kind{"GRPH", ".graph", 1};
inline constexpr FileKind ragdoll_kind{"RAGD", ".ragdoll", 1};
inline constexpr FileKind file_kinds[] = {prefab_kind,  skeleton_kind, clip_kind,  binding_kind, mesh_kind,
                                          texture_kind, collider_kind, graph_kind, ragdoll_kind};

inline constexpr std::string_view prefab_file_name = "mesh.prefab";
inline constexpr std::string_view graph_file_name = "states.graph";
inline constexpr std::string_view ragdoll_file_name = "parts.ragdoll";
inline constexpr std::string_view compiled_magic = "SNEW";  ///< The kind's tag follows.
inline constexpr std::size_t envelope_size = 24;
inline constexpr int max_compiled_gibibytes = 2;

/// The kind that the file's magic number names, or null.
const FileKind* kind_of(std::span<const std::byte> file);

/// A whole file: the header, then `payload`.
Bytes seal(const FileKind& kind, std::span<const std::byte> payload);

/// The payload, inside `file`, once its magic number, version, size and checksum have been checked.
Result<std::span<const std::byte>> unseal(const FileKind& kind, std::span<const std::byte> file);

/// Whether the header gives the payload the size that it has here.
bool has_stated_size(std::span<const std::byte> file);

/// The checksum in the header of a sealed file.
std::uint64_t checksum_of(std::span<const std::byte> file);

}  // namespace sinew
