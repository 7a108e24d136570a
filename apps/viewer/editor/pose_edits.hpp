// Changes to the values that a draft's keys hold. Motions are added on top of those, and play no part here.
#pragma once

#include "viewer/editor/clip_draft.hpp"

namespace sinew {

/// Which keys a change of pose goes into.
struct KeyPlace {
  float frame = 0;
  bool is_whole_clip = false;  ///< Every key of the track changes by as much as the value at `frame` does.
};

/// Sets a key that leaves the pose at `frame` as it is.
void hold_value(ClipDraft& draft, TrackId id, float frame);
/// A track that is new also gets its rest value at frame 0, so that its first key makes a movement.
void set_value(ClipDraft& draft, TrackId id, KeyPlace place, Vec4 value);

/// `turn` is in the parent's space, and may be of any size.
void turn_joint(ClipDraft& draft, int joint, KeyPlace place, AxisAngle turn);
/// `shift` is in the parent's space.
void move_joint(ClipDraft& draft, int joint, KeyPlace place, Vec3 shift);

/// Degrees away from the rest rotation. Of the many that a quaternion stands for, those nearest to `near`.
Vec3 angles_at(const ClipDraft& draft, int joint, float frame, Vec3 near = {});
void set_angles(ClipDraft& draft, int joint, KeyPlace place, Vec3 angles);
/// A track of angles or quaternions as either kind, with the same pose at each key. A change of kind drops tangents.
AnimTrack with_rotations_as(AnimProperty property, AnimTrack track, Quat rest);

/// Keeps every frame number and the shape of every curve, and so changes the speed.
void set_frame_rate(ClipDraft& draft, float frame_rate);

}  // namespace sinew
