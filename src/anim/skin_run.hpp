#pragma once

#include <span>

#include "anim/fetch_list.hpp"
#include "anim/skin_state.hpp"

namespace sinew {

/// The skins that one thread takes in order. Reaching a skin's controllers takes three cache misses in a row, so each
/// link of that chain is fetched a batch before the next.
class SkinRun {
 public:
  static constexpr int batch_size = block_width;

  SkinRun(std::span<Skin* const> skins, int begin, int end) : skins_(skins.subspan(begin, end - begin)) {}

  std::size_t size() const { return skins_.size(); }
  SkinState& operator[](std::size_t index) const { return SkinState::of(*skins_[index]); }

  /// The skin whose pose and matrices to fetch while building those of the skin at `index`.
  const SkinState& successor(std::size_t index) const {
    return (*this)[index + batch_size < size() ? index + batch_size : index];
  }

  /// Adds what to fetch while posing the skin at `index`.
  void look_ahead(std::size_t index, FetchList& upcoming) const {
    if (index + batch_size >= size()) return;
    if (index + 3 * batch_size < size()) upcoming.add(&(*this)[index + 3 * batch_size], sizeof(SkinState));
    if (index + 2 * batch_size < size()) {
      const SkinState& later = (*this)[index + 2 * batch_size];
      for (const Layer& layer : later.layers) upcoming.add(&layer);
      upcoming.add(later.bindings.data());
    }
    const SkinState& next = (*this)[index + batch_size];
    for (const Layer& layer : next.layers) upcoming.add(layer.controller.get(), 128);
  }

 private:
  std::span<Skin* const> skins_;
};

}  // namespace sinew
