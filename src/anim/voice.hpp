#pragma once

#include <cstdint>

#include "sinew/anim/clip_set.hpp"
#include "sinew/anim/playhead.hpp"

namespace sinew {

/// Null if there is none, or no set.
const BoundClip* find_by_hash(const ClipSet* clips, std::uint64_t content_hash);

/// A clip and a place in it. Without a clip it shows the layers below.
struct Voice {
  const BoundClip* clip = nullptr;
  Playhead playhead;

  float duration() const { return clip != nullptr ? clip->clip()->duration() : 0; }
  void save(ByteWriter& writer) const;
  /// `clips` may be null.
  static Result<Voice> restore(ByteReader& reader, const ClipSet* clips);
  /// Changes to the clip of the same name among `clips`, or to none.
  void rebind(const ClipSet& clips);
};

}  // namespace sinew
