#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "sinew/character/ragdoll_fit.hpp"
#include "sinew/import/import.hpp"

namespace sinew::cli {

struct RagdollOptions {
  std::filesystem::path model;
  std::vector<std::filesystem::path> animation_files;
  std::filesystem::path output;
  std::optional<std::filesystem::path> checked;  ///< A description to check, instead of fitting one.
  RagdollFitDef fit;
  ImportDef import;
};

Result<void> run_ragdoll(const RagdollOptions& options);

}  // namespace sinew::cli
