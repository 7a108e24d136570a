#pragma once

#include <string>

namespace sinew::bench {

/// Compiles a source, and times loading its clips beside only reading their files. Gives a line of JSON.
std::string run_loading_benchmark(const std::string& model_path);

}  // namespace sinew::bench
