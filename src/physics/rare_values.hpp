#pragma once

#include <cstdint>
#include <utility>

#include "core/paged_array.hpp"

namespace sinew {

/// A value for each index, where most have the default. It takes no memory past the last that has ever differed.
template <class T>
class RareValues {
 public:
  explicit RareValues(Allocator* allocator) : values_(allocator) {}

  const T& operator[](std::int32_t index) const {
    return std::cmp_less(index, values_.size()) ? values_[index] : usual;
  }

  void set(std::int32_t index, const T& value, bool is_usual) {
    if (std::cmp_greater_equal(index, values_.size())) {
      if (is_usual) return;
      values_.resize(index + 1);
    }
    values_[index] = value;
  }

 private:
  static constexpr T usual{};

  PagedArray<T> values_;
};

}  // namespace sinew
