// Property tests that give the same cases on every run, unless asked for others.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>
#include <sstream>
#include <string_view>

namespace sinew::test {

/// Checks a RapidCheck property as part of the current test, quietly unless it fails.
/// `RC_PARAMS="seed=7 max_success=100000"` in the environment replaces the fixed seed and the number of cases.
template <class Property>
void check_property(const Property& property, int cases = 1000) {
  const char* setting = std::getenv("RC_PARAMS");
  const std::string_view overrides = setting != nullptr ? setting : "";
  auto params = overrides.empty() ? rc::detail::TestParams{} : rc::detail::configuration().testParams;
  if (overrides.find("seed=") == std::string_view::npos) params.seed = 1;
  if (overrides.find("max_success=") == std::string_view::npos) params.maxSuccess = cases;

  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, params);
  if (result.template is<rc::detail::SuccessResult>()) return;
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  ADD_FAILURE() << report.str();
}

}  // namespace sinew::test
