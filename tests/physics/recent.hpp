#pragma once

#include "physics/worlds.hpp"

namespace sinew::test {

/// The newest ids that were ever given out, live or not.
template <class Key>
class Recent {
 public:
  /// Returns the oldest, once there are too many.
  Key add(const Result<Key>& id, std::size_t most) {
    if (id) ids_.push_back(*id);
    if (ids_.size() <= most) return {};
    const Key oldest = ids_.front();
    ids_.erase(ids_.begin());
    return oldest;
  }
  Key any(Dice& dice) const { return ids_.empty() ? Key{} : ids_[dice.below(ids_.size())]; }

 private:
  std::vector<Key> ids_;
};

}  // namespace sinew::test
