#pragma once

#include <string>

namespace sinew::bench {

/// Skins the positions and normals of a model's meshes, beside ozz if the build has it. Gives a line of JSON.
std::string run_skinning_benchmark(const std::string& model_path);

}  // namespace sinew::bench
