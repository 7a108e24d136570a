#pragma once

#include <memory>

#include "anim/fade_stack.hpp"

namespace sinew {

/// What a ClipPlayer keeps out of line, from the first time that it needs any of it.
struct PlayerExtras {
  explicit PlayerExtras(Allocator* allocator) : fades(allocator) {}

  bool is_at_work() const { return root_motion.joint >= 0 || fades.is_active() || broken_off != nullptr; }
  void save(ByteWriter& writer) const;
  /// On failure nothing changes. `clips` may be null. See PlayerClips for `stray`.
  Result<void> restore(ByteReader& reader, const ClipSet* clips, const std::shared_ptr<const Clip>& stray);
  /// Keeps its memory.
  void clear();

  RootMotionDef root_motion;
  /// A clip that was left inside a range event, whose end the next update reports.
  std::shared_ptr<const Clip> broken_off;
  double broken_off_at = 0;
  FadeStack fades;
};

}  // namespace sinew
