#include "sinew/anim/clip_set.hpp"

#include <algorithm>
#include <bit>

#include "anim/clip_format.hpp"
#include "anim/name_map.hpp"
#include "core/errors.hpp"
#include "core/nearest_names.hpp"
#include "sinew/core/hash.hpp"

namespace sinew {
namespace {

std::string list_some(std::span<const std::string_view> names, std::size_t most) {
  std::string list;
  for (const std::string_view name : names.first(std::min(names.size(), most))) {
    list += concatenate(list.empty() ? "" : ", ", name);
  }
  return names.size() > most ? list + ", ..." : list;
}

std::shared_ptr<const NameMap> match_names(const Skeleton& from, const Skeleton& to) {
  if (from.content_hash() == to.content_hash()) return nullptr;
  NameMap map;
  bool in_order = true;
  const auto add = [&in_order](std::vector<int>& targets, std::optional<int> target) {
    in_order = in_order && target == static_cast<int>(targets.size());
    targets.push_back(target.value_or(-1));
  };
  for (const std::string& name : from.joint_names()) add(map.joints, to.find_joint(name));
  for (const std::string& name : from.morph_names()) add(map.morphs, to.find_morph(name));
  return in_order ? nullptr : std::make_shared<const NameMap>(std::move(map));
}

// In the skeleton's order.
std::vector<int> driven_targets(const ClipData& clip, bool morphs) {
  std::vector<int> targets;
  const auto add = [&](GroupTarget group) {
    if ((group.property() == ChannelProperty::morph_weight) != morphs) return;
    for (unsigned lanes = group.driven; lanes != 0; lanes &= lanes - 1) {
      targets.push_back(group.block * block_width + std::countr_zero(lanes));
    }
  };
  for (const TrackGroup& group : clip.groups) add(group.target);
  for (const GroupTarget group : clip.rest_groups) add(group);
  std::sort(targets.begin(), targets.end());
  targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
  return targets;
}

// A clip is judged by its joints, or by its morphs if it has nothing else.
Result<void> check_fit(const ClipData& clip, const NameMap& map, const Skeleton& skeleton) {
  std::vector<int> driven = driven_targets(clip, false);
  const bool morphs = driven.empty();
  if (morphs) driven = driven_targets(clip, true);

  std::vector<std::string_view> missing;
  for (const int index : driven) {
    if ((morphs ? map.morphs : map.joints)[index] >= 0) continue;
    missing.emplace_back((morphs ? clip.skeleton->morph_names() : clip.skeleton->joint_names())[index]);
  }
  if (missing.size() * 2 <= driven.size()) return {};

  const Error error =
      make_error(ErrorCode::mismatch, "clip \"", clip.name, "\" does not fit the skeleton",
                 skeleton.name().empty() ? "" : " of ", skeleton.name(), ": ", missing.size(), " of its ",
                 driven.size(), morphs ? " morphs" : " joints", missing.size() == 1 ? " is" : " are", " missing (",
                 list_some(missing, 3), "). Export both from one rig, or retarget the clip.");
  return clip.skeleton->name().empty() ? error : with_context(clip.skeleton->name(), error);
}

}  // namespace

Result<BoundClip> BoundClip::create(std::shared_ptr<const Clip> clip, std::shared_ptr<const Skeleton> skeleton) {
  SINEW_ASSIGN(const std::shared_ptr<const ClipSet> set, ClipSet::create(std::move(skeleton), {&clip, 1}));
  return set->clips().front();
}

Result<std::shared_ptr<const ClipSet>> ClipSet::create(std::shared_ptr<const Skeleton> skeleton,
                                                       std::span<const std::shared_ptr<const Clip>> clips) {
  if (!skeleton) return make_error(ErrorCode::invalid_argument, "there is no skeleton to bind the clips to");
  ClipSet set;
  set.clips_.reserve(clips.size());
  set.content_hash_ = skeleton->content_hash();
  for (const std::shared_ptr<const Clip>& clip : clips) {
    if (!clip) return make_error(ErrorCode::invalid_argument, "clip ", set.clips_.size(), " is null");
    const bool like_last = !set.clips_.empty() && set.clips_.back().clip_->skeleton() == clip->skeleton();
    BoundClip bound;
    bound.data_ = &ClipData::of(*clip);
    bound.map_ = like_last ? set.clips_.back().map_ : match_names(*clip->skeleton(), *skeleton);
    bound.clip_ = clip;
    bound.skeleton_ = skeleton;
    if (bound.map_) SINEW_TRY(check_fit(*bound.data_, *bound.map_, *skeleton));
    set.content_hash_ = hash_bytes(std::as_bytes(std::span(&bound.data_->content_hash, 1)), set.content_hash_);
    set.clips_.push_back(std::move(bound));
  }
  set.skeleton_ = std::move(skeleton);
  return std::make_shared<const ClipSet>(std::move(set));
}

Result<int> ClipSet::find(std::string_view name) const {
  for (std::size_t index = 0; index < clips_.size(); ++index) {
    if (clips_[index].data_->name == name) return static_cast<int>(index);
  }
  std::vector<std::string_view> names;
  for (const BoundClip& clip : clips_) names.emplace_back(clip.data_->name);
  return make_error(ErrorCode::not_found, "there is no clip named \"", name, "\"",
                    names.empty() ? "; there are no clips" : did_you_mean(name, names));
}

}  // namespace sinew
