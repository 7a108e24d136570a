#pragma once

#include "viewer/editor/clip_draft.hpp"

namespace sinew {

/// A draft's exact curves. They are not compressed, and only what has changed is baked again, so that an edit of a long
/// clip shows at once.
class ClipCurves {
 public:
  /// If the draft is not a valid clip, that is thrown and nothing changes.
  void bake(const ClipDraft& draft);

  /// Relative to its parent.
  Transform joint_at(int joint, float frame) const;
  /// From the joint's space to the model's.
  Mat3x4 model_matrix_at(int joint, float frame) const;
  Pose pose_at(float frame) const;

 private:
  bool is_baked(TrackId id, const ClipDraft& draft) const;

  ClipDraft baked_;
  std::map<TrackId, ChannelDef> channels_;
};

/// What a key at `frame` would hold if it changed nothing there: the track's value, without any motion.
Vec4 keyed_value(const ClipDraft& draft, TrackId id, float frame);

}  // namespace sinew
