#pragma once

#include <gtest/gtest.h>

#include "sinew/core/vector_target.hpp"
#include "support/results.hpp"

namespace sinew::test {

/// Calls `body` once under each vector target that this machine has.
template <class Body>
void for_each_vector_target(const Body& body) {
  const std::string_view before = vector_target();
  for (const std::string_view name : supported_vector_targets()) {
    SCOPED_TRACE(name);
    must(use_vector_target(name));
    body();
  }
  must(use_vector_target(before));
}

}  // namespace sinew::test
