#pragma once

#include <string>
#include <vector>

#include "sinew/import/import.hpp"

namespace sinew::cli {

struct CompileOptions {
  std::vector<std::string> sources;
  std::string output;
  ImportDef import;
};

/// A source that fails does not stop the others; the error then has a line for each.
Result<void> run_compile(const CompileOptions& options);

}  // namespace sinew::cli
