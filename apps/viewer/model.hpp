#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "sinew/import/import.hpp"
#include "viewer/clip_fitting.hpp"

namespace sinew {

/// Opens a source or a compiled asset, and prints its warnings. The clips of `animation_files`, if there are any, take
/// the place of its own.
std::shared_ptr<const Prefab> open_model(const std::filesystem::path& path,
                                         std::span<const std::filesystem::path> animation_files = {},
                                         ImportDef def = {}, const FitOptions& fit = {});

}  // namespace sinew
