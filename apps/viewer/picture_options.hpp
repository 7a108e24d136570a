#pragma once

#include <CLI/App.hpp>
#include <optional>

#include "viewer/model_files.hpp"
#include "viewer/picture.hpp"

namespace sinew {

/// Declares --screenshot and --size, which every program that draws has.
inline void add_picture_options(CLI::App& command, std::optional<std::filesystem::path>& screenshot, PixelSize& size) {
  const auto set_screenshot = [&screenshot](const std::string& path) {
    if (extension_of(path) != ".png") throw CLI::ValidationError("--screenshot", "the file's name must end in .png");
    screenshot = path;
  };
  const auto set_size = [&size](const std::vector<int>& sides) { size = {sides[0], sides[1]}; };
  command.add_option_function<std::string>("--screenshot", set_screenshot, "Write a picture; this needs no display")
      ->type_name("FILE.png");
  command.add_option_function<std::vector<int>>("--size", set_size, "In pixels, up to 8192 each (default: 1280 720)")
      ->expected(2)
      ->allow_extra_args(false)
      ->check(CLI::Range(1, 8192))
      ->option_text("WIDTH HEIGHT");
}

}  // namespace sinew
