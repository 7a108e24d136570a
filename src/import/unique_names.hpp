#pragma once

#include <map>
#include <string>

#include "core/errors.hpp"

namespace sinew {

/// Hands out names that all differ. Offer every name to try_claim() first, so that no made-up name takes a real one.
class UniqueNames {
 public:
  /// False if the name is empty or taken.
  bool try_claim(const std::string& name) { return !name.empty() && last_numbers_.try_emplace(name, 1).second; }

  /// The first of `name`, `name#2`, `name#3`... that is free. `name` must not be empty.
  std::string claim(const std::string& name) {
    std::string candidate = name;
    while (!try_claim(candidate)) candidate = concatenate(name, "#", ++last_numbers_[name]);
    return candidate;
  }

 private:
  std::map<std::string, int> last_numbers_;
};

}  // namespace sinew
