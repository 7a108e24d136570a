// What a scene's snapshots need of its Library.
#pragma once

#include <span>

#include "sinew/asset/library.hpp"
#include "sinew/core/function_ref.hpp"

namespace sinew {

/// Where an asset can be loaded from again.
struct AssetOrigin {
  std::string file;  ///< In UTF-8. A `.clip` or a `.prefab`.
  bool is_retargeted = false;
  bool lock_feet = false;
};

/// A background load as it was asked for.
struct LoadRequest {
  LoadId id;
  std::uint64_t asked_at = 0;  ///< The tick that was to land next.
  LoadDef def;
  bool is_prefab = false;
  ClipAddress address;  ///< For a prefab, only its file.
};

struct LibraryAccess {
  /// Calls `visit`, with a lock held, if the library loaded this clip or prefab, and says whether it did.
  static bool visit_origin(const Library& library, const void* asset, FunctionRef<void(const AssetOrigin&)> visit);

  static std::uint64_t request_count(const Library& library);
  /// In the order of asking.
  static void visit_pending(const Library& library, FunctionRef<void(const LoadRequest&)> visit);
  /// Goes to a moment at which `request_count` loads had been asked for and these were pending. A load that it has met
  /// before, among these or asked for again on the same tick, lands when it did then. Another of these lands at once.
  static void rewind(Library& library, std::uint64_t request_count, std::uint64_t next_tick,
                     std::span<const LoadRequest> pending);

  /// While this is on, clips are loaded even if those that are held leave no room in the budget. A restore has to hold
  /// the clips of two moments at once.
  static void allow_overdraft(Library& library, bool is_allowed);
};

/// The number of loads asked for before this one.
inline std::uint64_t number_of(LoadId id) { return std::uint64_t{id.generation - 1} << 32 | id.index; }

}  // namespace sinew
