// Every operation of math/wide-inl.hpp, run over one block on the vector target in use.
#pragma once

#include "math/block_width.hpp"

namespace sinew::test {

struct alignas(64) WideInput {
  float s[block_width], t[block_width], fraction[block_width];
  float u[3][block_width], v[3][block_width];
  float p[4][block_width], q[4][block_width];
};

/// Takes one result for one lane: what the operation's name is, and its floats by the wide and the plain function.
using CompareResults = void (*)(const char* operation, const float* wide, const float* plain, int count);

/// Returns the number of lanes that it worked with.
int compare_wide_with_plain(const WideInput& input, CompareResults compare);

}  // namespace sinew::test
