#pragma once

#include <optional>
#include <string>

#include "sinew/import/import.hpp"
#include "viewer/clip_fitting.hpp"

namespace sinew::cli {

struct PoseOptions {
  std::string model;
  std::optional<std::string> anim;
  std::optional<std::string> clip_name;
  std::optional<int> clip_index;
  std::optional<float> time;
  bool vertices = false;
  bool json = false;
  FitOptions fit;
  ImportDef import;
};

Result<void> run_pose(const PoseOptions& options);

}  // namespace sinew::cli
