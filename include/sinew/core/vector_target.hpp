#pragma once

#include <string_view>
#include <vector>

#include "sinew/core/result.hpp"

namespace sinew {

/// The instruction sets that kernels can use on this processor, best first: some of "avx512", "avx2", "sse4" and
/// "neon", then "scalar". They differ in speed only; every one gives the same bits.
std::vector<std::string_view> supported_vector_targets();

/// The instruction set in use: the best one, unless use_vector_target() chose another.
std::string_view vector_target();

/// Chooses the instruction set, for tests and benchmarks. This is Highway's setting for the whole process, so call it
/// only while no other thread is inside Sinew.
Result<void> use_vector_target(std::string_view name);

}  // namespace sinew
