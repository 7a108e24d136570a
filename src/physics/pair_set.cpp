#include "physics/pair_set.hpp"

namespace sinew {

void PairSet::insert(ColliderPair pair) {
  if (2 * ++size_ > slots_.size()) {
    std::pmr::vector<ColliderPair> old(2 * slots_.size(), slots_.get_allocator());
    old.swap(slots_);
    for (const ColliderPair kept : old) {
      if (kept != vacant) slots_[slot_for(kept)] = kept;
    }
  }
  slots_[slot_for(pair)] = pair;
}

// Later entries move back into the hole where they may, so churn leaves no tombstones (Knuth, Algorithm 6.4R).
void PairSet::erase(ColliderPair pair) {
  std::size_t hole = slot_for(pair);
  for (std::size_t slot = wrap(hole + 1); slots_[slot] != vacant; slot = wrap(slot + 1)) {
    if (wrap(slot - home_of(slots_[slot])) < wrap(slot - hole)) continue;
    slots_[hole] = slots_[slot];
    hole = slot;
  }
  slots_[hole] = vacant;
  --size_;
}

void PairSet::clear() {
  slots_.assign(slots_.size(), vacant);
  size_ = 0;
}

}  // namespace sinew
