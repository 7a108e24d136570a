// A ClipPlayer's state and description.
#include <utility>

#include "anim/player_extras.hpp"
#include "anim/remaking.hpp"
#include "core/errors.hpp"
#include "sinew/core/hash.hpp"

namespace sinew {
namespace {

const Clip* stray_clip(const PlayerExtras* extras, const ClipSet* clips) {
  if (extras == nullptr || !extras->broken_off) return nullptr;
  return find_by_hash(clips, extras->broken_off->content_hash()) == nullptr ? extras->broken_off.get() : nullptr;
}

}  // namespace

void ClipPlayer::save(ByteWriter& writer) const {
  Voice{playing_, playhead_}.save(writer);
  const bool has_extras = extras_ != nullptr && extras_->is_at_work();
  writer.write(static_cast<std::uint8_t>(has_extras));
  if (has_extras) extras_->save(writer);
}

Result<void> ClipPlayer::restore(ByteReader& reader) {
  return restore(reader, clips_.get(), extras_ != nullptr ? extras_->broken_off : nullptr);
}

Result<void> ClipPlayer::restore(ByteReader& reader, const ClipSet* clips, const std::shared_ptr<const Clip>& stray) {
  SINEW_ASSIGN(const Voice voice, Voice::restore(reader, clips));
  const bool has_extras = reader.read<std::uint8_t>() != 0;
  if (!reader.ok()) return make_error(ErrorCode::malformed, "the saved state of a clip player is cut short");
  if (has_extras) {
    SINEW_TRY(extras().restore(reader, clips, stray));
  } else if (extras_ != nullptr) {
    extras_->clear();
  }
  playing_ = voice.clip;
  playhead_ = voice.playhead;
  changed_ = true;
  return {};
}

std::string_view ClipPlayer::kind() const { return clip_player_kind; }

void ClipPlayer::describe(ControllerDescription& description) const {
  const bool has_stray = stray_clip(extras_, clips_.get()) != nullptr;
  ByteWriter writer(description.bytes);
  writer.write(static_cast<std::uint8_t>(clips_ != nullptr));
  writer.write(static_cast<std::uint8_t>(has_stray));
  if (!clips_) return;
  for (const BoundClip& bound : clips_->clips()) description.clips.push_back(bound.clip());
  if (has_stray) description.clips.push_back(extras_->broken_off);
}

std::uint64_t ClipPlayer::description_hash() const {
  if (!clips_) return 0;
  const Clip* stray = stray_clip(extras_, clips_.get());
  return stray == nullptr ? clips_->content_hash() : hash_bytes({}, clips_->content_hash()) ^ stray->content_hash();
}

PlayerClips PlayerClips::of(const ClipPlayer& player) {
  return {player.clips_, player.extras_ != nullptr ? player.extras_->broken_off : nullptr};
}

Result<PlayerClips> PlayerClips::from(const ControllerRecipe& recipe) {
  ByteReader reader(recipe.bytes);
  const bool has_set = reader.read<std::uint8_t>() != 0;
  const bool has_stray = reader.read<std::uint8_t>() != 0;
  if (!reader.ok() || (has_stray && recipe.clips.empty())) return damaged_recipe();
  PlayerClips clips;
  if (!has_set) return clips;
  SINEW_ASSIGN(clips.set, ClipSet::create(recipe.skeleton, recipe.clips.first(recipe.clips.size() - has_stray)));
  if (has_stray) clips.stray = recipe.clips.back();
  return clips;
}

Result<void> PlayerClips::restore(ClipPlayer& player, ByteReader& reader) const {
  SINEW_TRY(player.restore(reader, set.get(), stray));
  player.clips_ = set;
  return {};
}

}  // namespace sinew
