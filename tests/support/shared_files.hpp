#pragma once

#include <gtest/gtest.h>

#include <filesystem>

/// Skips a test that needs the corpus or the benchmark scenes, if their folder is absent.
#define SINEW_SKIP_WITHOUT_SHARED() \
  if (!std::filesystem::exists(SINEW_SHARED_DIR)) GTEST_SKIP() << SINEW_SHARED_DIR " is absent"

namespace sinew::test {

inline std::filesystem::path shared_file(const std::filesystem::path& relative) { return SINEW_SHARED_DIR / relative; }

}  // namespace sinew::test
