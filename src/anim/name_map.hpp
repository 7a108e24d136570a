#pragma once

#include <vector>

#include "sinew/anim/clip_set.hpp"

namespace sinew {

/// For each joint and morph of a clip's own skeleton, the one of the same name in another skeleton, or -1.
struct NameMap {
  std::vector<int> joints;
  std::vector<int> morphs;

  const std::vector<int>& targets(ChannelProperty property) const {
    return property == ChannelProperty::morph_weight ? morphs : joints;
  }
};

struct BoundClipAccess {
  static const ClipData& data(const BoundClip& clip) { return *clip.data_; }
  /// Null if every index stays what it is.
  static const NameMap* map(const BoundClip& clip) { return clip.map_.get(); }
};

}  // namespace sinew
