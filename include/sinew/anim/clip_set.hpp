#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "sinew/anim/clip.hpp"

namespace sinew {

struct ClipData;
struct NameMap;

/// A clip with its joints and morphs matched by name, once, to the skeleton that it will drive. Cheap to copy.
class BoundClip {
 public:
  /// What the skeleton lacks is left out. Fails if that is more than half of the joints that the clip animates.
  static Result<BoundClip> create(std::shared_ptr<const Clip> clip, std::shared_ptr<const Skeleton> skeleton);

  const std::shared_ptr<const Clip>& clip() const { return clip_; }
  /// The skeleton that it drives.
  const std::shared_ptr<const Skeleton>& skeleton() const { return skeleton_; }

 private:
  friend class ClipSet;
  friend struct BoundClipAccess;
  BoundClip() = default;

  const ClipData* data_ = nullptr;
  std::shared_ptr<const NameMap> map_;
  std::shared_ptr<const Clip> clip_;
  std::shared_ptr<const Skeleton> skeleton_;
};

/// The clips that a player can choose from, bound to one skeleton. Immutable: a crowd shares one.
class ClipSet {
 public:
  /// The clips may come from any files. Fails, naming the clip and its missing joints, if one does not fit.
  static Result<std::shared_ptr<const ClipSet>> create(std::shared_ptr<const Skeleton> skeleton,
                                                       std::span<const std::shared_ptr<const Clip>> clips);

  const std::shared_ptr<const Skeleton>& skeleton() const { return skeleton_; }
  /// In the order given.
  std::span<const BoundClip> clips() const { return clips_; }

  /// The index of the first clip with this name. The error gives the nearest names.
  Result<int> find(std::string_view name) const;

  /// Of the skeleton and the clips: the same in every process.
  std::uint64_t content_hash() const { return content_hash_; }

 private:
  ClipSet() = default;

  std::vector<BoundClip> clips_;
  std::shared_ptr<const Skeleton> skeleton_;
  std::uint64_t content_hash_ = 0;
};

}  // namespace sinew
