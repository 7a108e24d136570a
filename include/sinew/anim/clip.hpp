#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sinew/anim/skeleton.hpp"

namespace sinew {

enum class ChannelProperty { rotation, translation, scale, morph_weight };

/// As glTF defines them. A linear rotation is a shortest-path slerp.
enum class Interpolation { step, linear, cubic_spline };

/// The keys of one property of one joint or morph. Before the first key and after the last, the nearest one holds.
struct ChannelDef {
  ChannelProperty property = ChannelProperty::rotation;
  int target = 0;  ///< A joint of the clip's skeleton, or for `morph_weight` one of its morphs.
  Interpolation interpolation = Interpolation::linear;
  std::vector<float> times;  ///< Seconds from zero up, never decreasing. Two keys at one time make a jump.
  /// 4 floats a key for a rotation (of any length from 1e-6 up), 1 for a morph weight, otherwise 3; none beyond 1e15.
  /// A cubic spline has three such values a key: in-tangent, value, out-tangent.
  std::vector<float> values;
};

/// How far a compressed clip may stray from its curves. The error is the largest distance, in model space, by which a
/// joint or a point 3 cm from it along one of its axes is displaced, with the rig scaled to 1.8 m.
struct CompressionDef {
  float max_error = 0.00025F;  ///< Metres on a 1.8 m rig.
  float rig_size = 0;          ///< What counts as 1.8 m, in model units. Zero: measure the skeleton's rest pose.
  /// For each joint, the distance in model units to the farthest vertex that it carries; or empty. A joint that carries
  /// something large, like a head or a sword, is then held more tightly, so that vertices stray only a few times as
  /// far.
  std::vector<float> joint_reach;
};

/// A named moment of a clip, or with a duration a named range.
struct ClipEvent {
  std::string name;    ///< Not empty. Several events may share one.
  float time = 0;      ///< Seconds from zero up.
  float duration = 0;  ///< Seconds.
};

struct ClipDef {
  std::string name;
  std::shared_ptr<const Skeleton> skeleton;
  std::vector<ChannelDef> channels;  ///< At most one for each property of each target.
  float duration = 0;                ///< Seconds. The time of the last key or event, if that is later.
  CompressionDef compression;
  std::vector<ClipEvent> events;  ///< In any order.
};

struct ClipData;

/// One compressed motion, for the skeleton that it was made on; BoundClip fits it to others. Immutable and shared.
class Clip {
 public:
  static constexpr float max_duration = 3600;

  /// Compresses the curves. The same definition gives the same bytes on every machine. If 32-bit floats are too coarse
  /// for the bound, the clip is as exact as they allow, and error() shows it. Safe to call from many threads.
  static Result<std::shared_ptr<const Clip>> create(const ClipDef& def);
  ~Clip();

  const std::string& name() const;
  float duration() const;  ///< Seconds; zero for a single pose.
  const std::shared_ptr<const Skeleton>& skeleton() const;
  /// By time; those at one time in the order given.
  std::span<const ClipEvent> events() const;

  /// The error that was reached, as CompressionDef defines it: metres on a 1.8 m rig.
  float error() const;
  /// All the memory that the clip holds, apart from the skeleton that it shares.
  std::size_t size_in_bytes() const;
  /// Names the clip in saved state: the same in every process.
  std::uint64_t content_hash() const;

 private:
  friend struct ClipData;
  explicit Clip(std::unique_ptr<const ClipData> data);

  std::unique_ptr<const ClipData> data_;
};

}  // namespace sinew
