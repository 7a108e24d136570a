#include "scene/snapshot/saved_assets.hpp"

#include <algorithm>

#include "anim/skin_state.hpp"
#include "asset/files.hpp"
#include "core/errors.hpp"
#include "scene/snapshot/prefab_hash.hpp"
#include "scene/streaming.hpp"

namespace sinew {
namespace {

std::uint64_t content_of(const Prefab& prefab) { return hash_prefab(prefab); }
std::uint64_t content_of(const Clip& clip) { return clip.content_hash(); }

Error lacking(std::string_view what, std::string_view name, std::string_view field) {
  return make_error(
      ErrorCode::mismatch, "the snapshot needs the ", what, " \"", name,
      "\", and none with the same content is in the scene or on offer. Give it in SceneRestoreDef::", field, ".");
}

// What the library made of the row's file, if that is what was saved.
template <class Asset>
Result<std::shared_ptr<const Asset>> as_saved(Result<std::shared_ptr<const Asset>> loaded, const auto& row) {
  const std::string context = concatenate("the snapshot needs \"", row.name, "\"");
  if (!loaded) return with_context(context, loaded.error());
  if (content_of(**loaded) == row.hash) return loaded;
  return make_error(ErrorCode::mismatch, context, ", but ", row.file, " has changed since it was saved");
}

}  // namespace

Error damaged_snapshot(std::string_view what) {
  return make_error(ErrorCode::malformed, "the snapshot is damaged: it goes wrong in ", what);
}

std::span<const std::byte> read_sized(ByteReader& reader) { return reader.read_bytes(reader.read<std::uint32_t>()); }

std::string_view read_text(ByteReader& reader) {
  const std::span<const std::byte> bytes = read_sized(reader);
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

template <class Asset>
SavedAssets::Row<Asset>::Row(ByteReader& reader)
    : hash(reader.read<std::uint64_t>()),
      name(read_text(reader)),
      file(read_text(reader)),
      is_retargeted(reader.read<std::uint8_t>() != 0),
      lock_feet(reader.read<std::uint8_t>() != 0),
      place(reader.read<std::uint32_t>()) {}

Result<void> SavedAssets::read(SnapshotReader& reader, const SceneRestoreDef& def) {
  reader_ = &reader;
  def_ = &def;
  ByteReader prefabs(read_sized(reader)), clips(read_sized(reader)), descriptions(read_sized(reader));
  while (prefabs.remaining() > 0) prefabs_.emplace_back(prefabs);
  while (clips.remaining() > 0) {
    Row<Clip>& row = clips_.emplace_back(clips);
    row.skeleton_hash = clips.read<std::uint64_t>();
  }
  while (descriptions.remaining() > 0) {
    descriptions_.push_back({descriptions.read<std::uint64_t>(), read_text(descriptions), read_sized(descriptions),
                             descriptions.read_bytes(descriptions.read<std::uint32_t>() * sizeof(std::uint32_t))});
  }
  if (reader.ok() && prefabs.ok() && clips.ok() && descriptions.ok()) return {};
  return damaged_snapshot("the list of its assets");
}

void SavedAssets::clear() {
  prefabs_.clear();
  clips_.clear();
  descriptions_.clear();
  offered_hashes_.clear();
  clips_at_hand_.reset();
}

Result<std::shared_ptr<const Prefab>> SavedAssets::prefab(std::uint32_t row) {
  if (row >= prefabs_.size()) return damaged_snapshot("naming a prefab");
  if (!prefabs_[row].asset) {
    SINEW_ASSIGN(prefabs_[row].asset, find(prefabs_[row]));
  }
  return prefabs_[row].asset;
}

Result<std::shared_ptr<const Clip>> SavedAssets::clip(std::uint32_t row) {
  if (row >= clips_.size()) return damaged_snapshot("naming a clip");
  if (!clips_[row].asset) {
    SINEW_ASSIGN(clips_[row].asset, find(clips_[row]));
  }
  return clips_[row].asset;
}

Result<std::shared_ptr<const Prefab>> SavedAssets::find(const Row<Prefab>& row) {
  if (auto kept = reader_->kept<const Prefab>(row.place)) return kept;
  for (std::size_t index = 0; index < def_->prefabs.size(); ++index) {
    const std::shared_ptr<const Prefab>& offered = def_->prefabs[index];
    if (index == offered_hashes_.size()) {
      SINEW_TRY(validate(*offered));
      offered_hashes_.push_back(hash_prefab(*offered));
    }
    if (offered_hashes_[index] == row.hash) return offered;
  }
  for (std::uint32_t index = 0; index < instances_.slot_count(); ++index) {
    if (!instances_.is_live(index)) continue;
    const Blueprint& blueprint = *instances_[index].blueprint;
    if (blueprint.content_hash() == row.hash) return blueprint.shared_prefab();
  }
  if (row.file.empty()) return lacking("prefab", row.name, "prefabs");
  return as_saved(streaming_.library().prefab(path_from_utf8(row.file)), row);
}

void SavedAssets::gather_clips() {
  ControllerDescription all{.clips = {def_->clips.begin(), def_->clips.end()}};
  const auto add_clips_of = [&](const Prefab& prefab) {
    all.clips.insert(all.clips.end(), prefab.clips.begin(), prefab.clips.end());
  };
  for (const std::shared_ptr<const Prefab>& offered : def_->prefabs) add_clips_of(*offered);
  for (std::uint32_t row = 0; row < prefabs_.size(); ++row) {
    if (const auto found = prefab(row)) add_clips_of(**found);
  }
  for (std::uint32_t index = 0; index < instances_.slot_count(); ++index) {
    if (!instances_.is_live(index)) continue;
    add_clips_of(instances_[index].blueprint->prefab());
    for (const Layer& layer : SkinState::of(*skins_.find(instances_[index].skin)).layers) {
      ControllerDescription each;
      layer.controller->describe(each);
      all.clips.insert(all.clips.end(), each.clips.begin(), each.clips.end());
    }
  }
  std::erase(all.clips, nullptr);
  std::ranges::stable_sort(all.clips, {}, &Clip::content_hash);
  clips_at_hand_ = std::move(all.clips);
}

Result<std::shared_ptr<const Clip>> SavedAssets::find(const Row<Clip>& row) {
  if (auto held = row.file.empty() ? reader_->kept<const Clip>(row.place) : reader_->watched<const Clip>(row.place)) {
    return held;
  }
  if (!reader_->is_local() || !def_->clips.empty() || !def_->prefabs.empty()) {
    if (!clips_at_hand_) gather_clips();
    const auto found = std::ranges::lower_bound(*clips_at_hand_, row.hash, {}, &Clip::content_hash);
    if (found != clips_at_hand_->end() && (*found)->content_hash() == row.hash) return *found;
  }
  if (row.file.empty()) return lacking("clip", row.name, "clips");
  ClipAddress address{.file = path_from_utf8(row.file), .lock_feet = row.lock_feet};
  if (row.is_retargeted) {
    SINEW_ASSIGN(address.retarget_to, skeleton(row.skeleton_hash));
  }
  return as_saved(streaming_.library_with_overdraft().clip(address), row);
}

Result<std::shared_ptr<const Skeleton>> SavedAssets::skeleton(std::uint64_t hash) {
  for (std::uint32_t row = 0; row < prefabs_.size(); ++row) {
    const auto found = prefab(row);
    if (found && (*found)->skeleton->content_hash() == hash) return (*found)->skeleton;
  }
  for (const std::shared_ptr<const Prefab>& offered : def_->prefabs) {
    if (offered->skeleton && offered->skeleton->content_hash() == hash) return offered->skeleton;
  }
  return make_error(ErrorCode::mismatch, "the snapshot has a clip that is retargeted to a skeleton which none of its ",
                    "prefabs has. Give one that does in SceneRestoreDef::prefabs.");
}

}  // namespace sinew
