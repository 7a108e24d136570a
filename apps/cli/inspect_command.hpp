#pragma once

#include <string>

#include "sinew/import/import.hpp"

namespace sinew::cli {

struct InspectOptions {
  std::string file;
  bool json = false;
  ImportDef import;
};

Result<void> run_inspect(const InspectOptions& options);

}  // namespace sinew::cli
