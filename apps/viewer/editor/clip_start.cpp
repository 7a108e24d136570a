#include "viewer/editor/clip_start.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sinew/import/export.hpp"
#include "viewer/failure.hpp"

namespace sinew {
namespace {

void require_joints(const Prefab& model) {
  if (model.skeleton->joint_count() > 0 || model.skeleton->morph_count() > 0) return;
  throw std::runtime_error(
      fmt::format("{}: there is nothing to edit, since it has no joints or morphs. A .anim file that animates its "
                  "nodes makes joints of them",
                  model.name));
}

/// Files round their times, and BVH its frame's length, whose error then adds up.
bool is_whole_frame(float frame) { return abs(frame - std::round(frame)) <= 0.002F + frame * 1e-5F; }

/// The first of the usual rates that puts every key on a whole frame.
float frame_rate_of(const ClipDef& clip) {
  for (const float rate : {30.F, 24.F, 25.F, 60.F, 48.F, 50.F, 120.F, 100.F}) {
    const auto suits = [rate](const ChannelDef& channel) {
      return std::ranges::all_of(channel.times, [rate](float time) { return is_whole_frame(time * rate); });
    };
    if (std::ranges::all_of(clip.channels, suits)) return rate;
  }
  return 30;
}

AnimFile on_whole_frames(const ClipDef& clip) {
  const auto snap = [](float& frame) { frame = is_whole_frame(frame) ? std::round(frame) : frame; };
  AnimFile file = or_throw(to_anim(clip, frame_rate_of(clip)));
  snap(file.frames);
  for (AnimTrack& track : file.tracks) {
    for (AnimKey& key : track.keys) snap(key.frame);
  }
  return file;
}

ClipDef read_curves(const ClipOrigin& origin, ImportDef def) {
  def.decode_textures = false;
  def.keep_clip = [&origin](int index, std::string_view) { return index == origin.index; };
  std::vector<ClipDef> clips = or_throw(open_clip_defs(origin.path, def));
  if (clips.empty() || clips.front().name != origin.clip->name())
    throw std::runtime_error(fmt::format("{}: the file has changed. Reload it first", origin.path.string()));
  return std::move(clips.front());
}

}  // namespace

ClipDocument start_empty_clip(const Prefab& model) {
  require_joints(model);
  return ClipDocument({.skeleton = model.skeleton, .frames = 60});
}

ClipDocument start_from_clip(const ModelFiles& files, const Prefab& model, int clip,
                             std::vector<std::string>& warnings) {
  require_joints(model);
  const ClipOrigin origin = files.origins()[clip];
  const bool is_same_rig = origin.clip->skeleton()->content_hash() == model.skeleton->content_hash();
  const bool is_retargeted = origin.clip != model.clips[clip];
  const bool is_as_written = extension_of(origin.path) == ".anim" && std::filesystem::is_regular_file(origin.path) &&
                             (is_same_rig || !is_retargeted);
  AnimFile file = is_as_written   ? or_throw(import_anim(origin.path))
                  : is_retargeted ? on_whole_frames(or_throw(decompress(model.clips[clip])))
                                  : on_whole_frames(read_curves(origin, files.import()));

  const std::string named_model = is_same_rig ? file.model : "";
  std::vector<std::string> missing;
  ClipDraft draft = to_draft(std::move(file), model.skeleton, missing);
  if (missing.empty() && is_as_written) return ClipDocument(std::move(draft), origin.path, named_model);
  if (!missing.empty()) {
    warnings.push_back(fmt::format("{}: this copy leaves out what {} lacks: \"{}\"{}", origin.path.string(), model.name,
                                   missing.front(),
                                   missing.size() > 1 ? fmt::format(" and {} more", missing.size() - 1) : ""));
  }
  return ClipDocument(std::move(draft));
}

}  // namespace sinew
