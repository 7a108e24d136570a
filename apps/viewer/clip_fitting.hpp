#pragma once

#include <filesystem>
#include <optional>

#include "sinew/import/import.hpp"

namespace sinew {

/// Asking for a map or for locked feet asks for retargeting.
struct FitOptions {
  bool retarget = false;
  bool lock_feet = false;
  std::optional<std::filesystem::path> map;
};

/// The clips of `source`, for `target`. They are retargeted if that is asked for, or if they are of the same rig with
/// other proportions; otherwise they are left to be bound by name.
Result<std::vector<std::shared_ptr<const Clip>>> fit_clips(const Prefab& source, const Prefab& target,
                                                           const FitOptions& options, const ImportDef& import);

}  // namespace sinew
