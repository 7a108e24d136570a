#include "sinew/anim/skin_history.hpp"

#include "anim/skin_stages.hpp"
#include "anim/skin_state.hpp"

namespace sinew {

SkinHistory::SkinHistory(Allocator* allocator)
    : matrices_(allocator_or_default(allocator)),
      first_matrices_(allocator_or_default(allocator)),
      morph_weights_(allocator_or_default(allocator)) {}

void SkinHistory::record(const Skin& skin) {
  SkinState& state = SkinState::of(skin);
  state.catch_up_display();
  matrices_.assign(state.matrices.begin(), state.matrices.end());
  first_matrices_.assign(state.first_matrices.begin(), state.first_matrices.end());
  const std::span<const float> weights = displayed_pose(skin).morph_weights();
  morph_weights_.assign(weights.begin(), weights.end());
}

std::span<const Mat3x4> SkinHistory::matrices(int binding) const {
  if (binding < 0 || binding >= std::ssize(first_matrices_) - 1) return {};
  return {matrices_.data() + first_matrices_[binding], matrices_.data() + first_matrices_[binding + 1]};
}

}  // namespace sinew
