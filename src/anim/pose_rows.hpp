// A pose as the rows of its blocks that differ from another's. Clips mostly turn joints, so against the rest pose or
// the pose of the tick before, that is less than half of them.
#pragma once

#include "sinew/anim/pose.hpp"
#include "sinew/core/bytes.hpp"

namespace sinew {

/// They are of one size.
bool have_same_bits(const Pose& a, const Pose& b);

/// The two poses have one size.
void write_pose_rows(const Pose& pose, const Pose& base, ByteWriter& writer);
/// Reads past them, and says whether they are finite and fit a pose of the size of `shape`.
bool check_pose_rows(ByteReader& reader, const Pose& shape);
/// They have been checked.
void read_pose_rows(ByteReader& reader, const Pose& base, Pose& pose);

}  // namespace sinew
