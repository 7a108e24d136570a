#include "viewer/model.hpp"

#include <fmt/core.h>

#include "viewer/model_files.hpp"

namespace sinew {

std::shared_ptr<const Prefab> open_model(const std::filesystem::path& path,
                                         std::span<const std::filesystem::path> animation_files, ImportDef def,
                                         const FitOptions& fit) {
  std::vector<std::string> warnings;
  std::shared_ptr<const Prefab> model = ModelFiles(path, animation_files, std::move(def), fit).load(warnings);
  for (const std::string& warning : warnings) fmt::print(stderr, "warning: {}\n", warning);
  return model;
}

}  // namespace sinew
