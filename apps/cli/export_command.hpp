#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sinew/import/import.hpp"

namespace sinew::cli {

struct ExportOptions {
  std::string model;
  std::vector<std::string> animation_files;
  std::vector<std::string> clips;
  std::string output;
  ImportDef import;
};

enum class ExportKind { glb, anim };

/// By the file's extension, in any case.
std::optional<ExportKind> export_kind_of(const std::string& output);

Result<void> run_export(const ExportOptions& options);

}  // namespace sinew::cli
