#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/errors.hpp"

namespace sinew {

/// What was wrong with one source but did not stop its import. Each sentence is kept once, behind the file's name.
class Warnings {
 public:
  explicit Warnings(std::string file_name) : file_name_(std::move(file_name)) {}

  template <class... Parts>
  void add(const Parts&... parts) {
    std::string sentence = concatenate(file_name_, ": ", parts...);
    if (seen_.insert(sentence).second) sentences_.push_back(std::move(sentence));
  }

  const std::vector<std::string>& sentences() const { return sentences_; }

 private:
  std::string file_name_;
  std::set<std::string> seen_;
  std::vector<std::string> sentences_;
};

}  // namespace sinew
