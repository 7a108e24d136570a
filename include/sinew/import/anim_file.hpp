// `.anim`, the JSON format for clips that people edit, as plain data. docs/clip_sources.md describes the text.
// Times are in frames, which may be fractions. Every call is safe on many threads.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sinew/anim/clip.hpp"

namespace sinew {

/// The way from one key to the next, or through a motion. Later releases may add kinds.
enum class Ease {
  linear,
  step,       ///< Holds, then jumps at the end.
  in,         ///< Starts slowly.
  out,        ///< Stops slowly.
  in_out,     ///< Both.
  overshoot,  ///< Goes a tenth too far, and settles.
  spline,     ///< Follows the keys' tangents, as glTF's cubic spline does. Not for motions.
};

enum class AnimProperty {
  rotation,     ///< A quaternion, relative to the parent.
  translation,  ///< Relative to the parent.
  scale,
  weight,  ///< Of a morph.
  angles,  ///< Degrees away from the rest rotation: about the joint's x, then its turned y, then its turned z.
};

struct AnimKey {
  float frame = 0;
  Vec4 value;  ///< Four components for a rotation, one for a weight, otherwise three. The rest are ignored.
  Ease ease = Ease::linear;  ///< Towards the next key.
  /// Change a second, for splines. One that is not given follows the neighbouring keys, and is flat at either end.
  std::optional<Vec4> in_tangent, out_tangent;
};

struct AnimTrack {
  std::string target;  ///< A joint, or for a weight a morph.
  AnimProperty property = AnimProperty::rotation;
  std::vector<AnimKey> keys;  ///< In order. Two at one frame make a jump. A track with none does nothing.
};

enum class AnimMotionKind { turn, move };

enum class AnimRepeat {
  accumulate,  ///< Each repeat goes on from where the last one stopped.
  restart,     ///< Each repeat jumps back first.
  ping_pong,   ///< Each repeat goes out and comes back, and so lasts twice the range.
};

/// A turn or a move that is added to a joint's keys, or to its rest transform, and that stays once it is over.
struct AnimMotion {
  std::string joint;
  AnimMotionKind kind = AnimMotionKind::turn;
  Vec3 axis = y_axis;  ///< Of any length. In the joint's own axes: as turned so far for a turn, at rest for a move.
  float amount = 0;    ///< Degrees, which may be many turns; or a length in the parent's units.
  float from = 0, to = 0;
  Ease ease = Ease::linear;
  int repeat = 1;
  AnimRepeat mode = AnimRepeat::accumulate;
};

struct AnimEvent {
  std::string name;
  float frame = 0;
  float frames = 0;  ///< The length of a range.
};

/// One clip. To be imported, it needs either `model` or `skeleton`.
struct AnimFile {
  std::string name;      ///< The clip's. If empty, importing uses the file's name without its extension.
  std::string model;     ///< A glTF or BVH file or a compiled folder, relative to the .anim file. UTF-8.
  SkeletonDef skeleton;  ///< Its name is not saved.
  float frame_rate = 30;
  float frames = 0;  ///< The clip's length. The end of the last key, motion or event, if that is later.
  std::vector<AnimTrack> tracks;
  std::vector<AnimMotion> motions;
  std::vector<AnimEvent> events;
};

/// An error names the line and the JSON path. Names are not looked up until the file is baked.
Result<AnimFile> parse_anim(std::string_view text);
Result<AnimFile> import_anim(const std::filesystem::path& path);

/// Text with one key a line, which parses back to the same bits. What parse_anim() would refuse is refused.
Result<std::string> format_anim(const AnimFile& file);
/// If it fails, whatever was at `path` is still there.
Result<void> export_anim(const AnimFile& file, const std::filesystem::path& path);

/// The curves for Clip::create(), on the given skeleton; the file's own `model` and `skeleton` play no part.
Result<ClipDef> bake_anim(const AnimFile& file, std::shared_ptr<const Skeleton> skeleton);

/// A file that bakes to the same curves, and that carries the clip's skeleton: the start for editing an imported clip.
Result<AnimFile> to_anim(const ClipDef& clip, float frame_rate = 30);

}  // namespace sinew
