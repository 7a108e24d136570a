#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sinew/import/import.hpp"
#include "viewer/clip_fitting.hpp"
#include "viewer/picture.hpp"

namespace sinew {

struct ViewOptions {
  std::filesystem::path model;
  std::vector<std::filesystem::path> animation_files;
  std::optional<std::string> clip;
  std::optional<float> time;
  std::optional<std::filesystem::path> screenshot;
  PixelSize size;
  ImportDef import;
  FitOptions fit;
};

/// Shows a model in a window until that is closed, or writes a picture of it. A failure is thrown.
void view(const ViewOptions& options);

}  // namespace sinew
