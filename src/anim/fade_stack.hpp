#pragma once

#include <vector>

#include "anim/inertia.hpp"
#include "anim/voice.hpp"
#include "sinew/anim/clip_player.hpp"

namespace sinew {

/// The clips of a player in transition: each fades in over all those before it, which play on until it has arrived.
/// So a transition can be interrupted at any moment with no jump. Callers hold a StandardFloatMode.
class FadeStack {
 public:
  explicit FadeStack(Allocator* allocator) : entries_(allocator), mixed_(0, 0, allocator), single_(0, 0, allocator) {}

  bool is_active() const { return !entries_.empty(); }
  void clear() { entries_.clear(); }

  /// Starts a fade, of some length, from `outgoing` to whatever the player plays next.
  void begin(const Voice& outgoing, const FadeDef& fade, const Skeleton& skeleton);
  void rebind(const ClipSet& clips);

  /// Moves an active stack on and writes it over the pose. `incoming` is the player's voice before this step.
  /// Returns the incoming voice's share, from 0 to 1.
  float update(float dt, const Voice& incoming, const RootMotionDef& root, const ControllerTask& task,
               ControllerOutput* output);

  void save(ByteWriter& writer) const;
  /// On failure nothing changes.
  Result<void> restore(ByteReader& reader, const ClipSet* clips);

 private:
  struct Entry {
    Voice voice;
    FadeClock clock;
    std::pmr::vector<PoseGap> gaps;  // Empty in a cross-fade.
    bool has_measured_gaps = false;
  };

  Allocator* allocator() const { return entries_.get_allocator().resource(); }
  void prepare_poses(const Skeleton& skeleton);
  void show(const Entry& entry, float ahead, const RootMotionDef& root, const Pose& below, Pose& pose) const;
  void mix(std::size_t count, float ahead, const RootMotionDef& root, const Pose& below);
  void measure_new_gaps(const RootMotionDef& root, const Pose& below);
  RootMotion advance(float dt, const RootMotionDef& root, const RootMotion& below);
  void drop_covered();

  std::pmr::vector<Entry> entries_;  // The last mirrors the player's own voice.
  Pose mixed_;
  Pose single_;
};

}  // namespace sinew
