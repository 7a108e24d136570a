#include "viewer/editor/pose_edits.hpp"

#include <algorithm>
#include <cmath>

#include "sinew/math/euler.hpp"
#include "viewer/editor/clip_curves.hpp"

namespace sinew {
namespace {

Quat rest_rotation(const ClipDraft& draft, int joint) { return draft.skeleton->rest_pose().joint(joint).rotation; }

Quat rotation_of(Vec3 angles, Quat rest) {
  return rest * to_quat(Euler{radians(angles.x), radians(angles.y), radians(angles.z)});
}

/// Every rotation has two sets of angles, and each angle can gain whole turns.
Vec3 angles_of(Quat rotation, Quat rest, Vec3 near) {
  const auto nearest = [near](Vec3 angles) {
    const Vec3 gap = angles - near;
    return angles - Vec3{std::round(gap.x / 360), std::round(gap.y / 360), std::round(gap.z / 360)} * 360;
  };
  const Euler euler = to_euler(inverse(rest) * rotation, EulerOrder::xyz);
  const Vec3 one = nearest({degrees(euler.first), degrees(euler.second), degrees(euler.third)});
  const Vec3 other = nearest({one.x + 180, 180 - one.y, one.z + 180});
  return distance(one, near) <= distance(other, near) ? one : other;
}

void put_key(AnimTrack& track, float frame, Vec4 value) {
  auto next = std::ranges::upper_bound(track.keys, frame, {}, &AnimKey::frame);
  AnimKey key{.frame = frame, .value = value, .ease = Ease::in_out};
  if (!track.keys.empty()) {
    const AnimKey& neighbour = next == track.keys.begin() ? *next : next[-1];
    key.ease = neighbour.ease;
    // A spline with tangents takes quaternions as they are written, and would go the long way round.
    if (track.property == AnimProperty::rotation && dot(value, neighbour.value) < 0) key.value = -value;
  }
  if (next != track.keys.begin() && next[-1].frame == frame) {
    next[-1].value = key.value;
  } else {
    track.keys.insert(next, key);
  }
}

void offset_keys(AnimTrack& track, Vec4 from, Vec4 to) {
  if (track.property != AnimProperty::rotation) {
    for (AnimKey& key : track.keys) key.value = key.value + (to - from);
    return;
  }
  const Quat turn = to_quat(to) * inverse(to_quat(from));
  const auto turned = [turn](Vec4 v) { return to_vec4(turn * Quat{v.x, v.y, v.z, v.w}); };
  for (AnimKey& key : track.keys) {
    key.value = turned(key.value);
    if (key.in_tangent) key.in_tangent = turned(*key.in_tangent);
    if (key.out_tangent) key.out_tangent = turned(*key.out_tangent);
  }
}

}  // namespace

void hold_value(ClipDraft& draft, TrackId id, float frame) {
  AnimTrack track = draft.track(id);
  put_key(track, frame, keyed_value(draft, id, frame));
  draft.set_track(id, std::move(track));
}

void set_value(ClipDraft& draft, TrackId id, KeyPlace place, Vec4 value) {
  AnimTrack track = draft.track(id);
  if (track.keys.empty()) put_key(track, 0, draft.rest_value(id));
  if (place.is_whole_clip) {
    offset_keys(track, keyed_value(draft, id, place.frame), value);
  } else {
    put_key(track, place.frame, value);
  }
  draft.set_track(id, std::move(track));
}

void turn_joint(ClipDraft& draft, int joint, KeyPlace place, AxisAngle turn) {
  const TrackId id{joint, ChannelProperty::rotation};
  const Vec4 before = keyed_value(draft, id, place.frame);
  if (!draft.has_angles(id)) return set_value(draft, id, place, to_vec4(normalize(to_quat(turn) * to_quat(before))));

  // In small steps, so that the angles count whole turns.
  const Quat rest = rest_rotation(draft, joint), start = rotation_of(xyz(before), rest);
  const int steps = 1 + static_cast<int>(min(abs(turn.angle) / radians(20), 1000));
  Vec3 angles = xyz(before);
  for (int step = 1; step <= steps; ++step)
    angles = angles_of(to_quat(AxisAngle{turn.axis, turn.angle * step / steps}) * start, rest, angles);
  set_value(draft, id, place, to_vec4(angles, 0));
}

void move_joint(ClipDraft& draft, int joint, KeyPlace place, Vec3 shift) {
  const TrackId id{joint, ChannelProperty::translation};
  set_value(draft, id, place, keyed_value(draft, id, place.frame) + to_vec4(shift, 0));
}

Vec3 angles_at(const ClipDraft& draft, int joint, float frame, Vec3 near) {
  const TrackId id{joint, ChannelProperty::rotation};
  const Vec4 value = keyed_value(draft, id, frame);
  return draft.has_angles(id) ? xyz(value) : angles_of(to_quat(value), rest_rotation(draft, joint), near);
}

void set_angles(ClipDraft& draft, int joint, KeyPlace place, Vec3 angles) {
  const TrackId id{joint, ChannelProperty::rotation};
  set_value(draft, id, place,
            draft.has_angles(id) ? to_vec4(angles, 0) : to_vec4(rotation_of(angles, rest_rotation(draft, joint))));
}

AnimTrack with_rotations_as(AnimProperty property, AnimTrack track, Quat rest) {
  if (std::exchange(track.property, property) == property) return track;
  Vec4 last;
  for (AnimKey& key : track.keys) {
    last = property == AnimProperty::angles ? to_vec4(angles_of(to_quat(key.value), rest, xyz(last)), 0)
                                            : to_vec4(rotation_of(xyz(key.value), rest));
    key = {key.frame, last, key.ease};
  }
  return track;
}

void set_frame_rate(ClipDraft& draft, float frame_rate) {
  const float factor = frame_rate / draft.frame_rate;
  draft.frame_rate = frame_rate;
  for (auto& [id, shared] : draft.tracks) {
    AnimTrack track = *shared;
    for (AnimKey& key : track.keys) {
      if (key.in_tangent) key.in_tangent = *key.in_tangent * factor;
      if (key.out_tangent) key.out_tangent = *key.out_tangent * factor;
    }
    shared = std::make_shared<const AnimTrack>(std::move(track));
  }
}

}  // namespace sinew
