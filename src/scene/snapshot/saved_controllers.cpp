#include "scene/snapshot/saved_controllers.hpp"

#include <algorithm>

#include "anim/skin_state.hpp"
#include "core/errors.hpp"
#include "core/write_packed.hpp"
#include "scene/skin_set.hpp"

namespace sinew {
namespace {

bool is_among(std::span<const Layer> layers, const Controller& controller) {
  return std::ranges::any_of(layers, [&](const Layer& layer) { return layer.controller.get() == &controller; });
}

Error blame_controller(std::string_view kind, const Error& error) {
  return with_context(concatenate("the snapshot's controller of kind \"", kind, "\""), error);
}

}  // namespace

void SavedControllers::begin(Scene& scene, const SceneRestoreDef& def, bool is_own) {
  scene_ = &scene;
  def_ = &def;
  is_own_ = is_own;
}

void SavedControllers::end(bool has_succeeded) {
  for (const SavedController& saved : all_) {
    if (!has_succeeded && saved.is_new) saved.controller->disown();
  }
  all_.clear();
  twins_.clear();
  player_clips_.clear();
  claimed_.clear();
  scratch_.clips.clear();
}

bool SavedControllers::is_player(const SavedController& saved) const {
  return assets_.description(saved.description).kind == clip_player_kind;
}

Result<SavedController*> SavedControllers::read(ByteReader& reader, const ControllerHome& home, bool is_default) {
  SavedController& saved = all_.emplace_back();
  saved.description = reader.read<std::uint32_t>();
  saved.place = reader.read<std::uint32_t>();
  saved.state = read_sized(reader);
  if (!reader.ok() || saved.description >= assets_.description_count()) return damaged_snapshot("a controller");

  const auto settle = [&]() -> Result<void> {
    saved.controller = is_own_ ? find_same(saved, home) : claim_alike(saved, home, is_default);
    if (!saved.controller) SINEW_TRY(make(saved, home));
    if (is_player(saved)) SINEW_TRY(give_clips(saved, home));
    // Other clips are bound to this skeleton, and an object that comes back to its own scene has fitted before.
    const bool is_sure_to_fit = saved.other_clips != no_row || (is_own_ && !saved.is_new);
    return is_sure_to_fit ? Result<void>() : saved.controller->check_fit(*home.prefab.skeleton);
  };
  const Result<void> settled = settle();
  if (!settled) return blame_controller(assets_.description(saved.description).kind, settled.error());
  return &saved;
}

bool SavedControllers::is_in_scene(const Controller& controller) const {
  for (std::uint32_t index = 0; index < instances_.slot_count(); ++index) {
    if (!instances_.is_live(index)) continue;
    if (is_among(SkinState::of(*skins_.find(instances_[index].skin)).layers, controller)) return true;
  }
  return false;
}

// The very object that was saved, if it lives and has not gone to a skin outside the scene.
std::shared_ptr<Controller> SavedControllers::find_same(const SavedController& saved,
                                                        const ControllerHome& home) const {
  std::shared_ptr<Controller> same = assets_.snapshot().watched<Controller>(saved.place);
  const bool is_free = same && (is_among(home.layers, *same) || !SkinState::is_attached(*same) || is_in_scene(*same));
  if (!is_free) same = nullptr;
  return same;
}

// One of the instance's that was made in the same way.
std::shared_ptr<Controller> SavedControllers::claim_alike(const SavedController& saved, const ControllerHome& home,
                                                          bool is_default) {
  if (home.player == nullptr) return nullptr;
  const SavedDescription& description = assets_.description(saved.description);
  const std::shared_ptr<ClipPlayer>& player = *home.player;
  if (is_default) {
    const bool is_at_home = is_among(home.layers, *player) || !SkinState::is_attached(*player);
    return is_player(saved) && is_at_home && claimed_.insert(player.get()).second ? player : nullptr;
  }
  for (const Layer& layer : home.layers) {
    const Controller& each = *layer.controller;
    if (&each == player.get() || each.kind() != description.kind) continue;
    scratch_.clips.clear();
    if (hash_of_description(each, scratch_) == description.hash && claimed_.insert(&each).second)
      return layer.controller;
  }
  return nullptr;
}

SavedControllers::Twin& SavedControllers::twin_of(const SavedController& saved, const ControllerHome& home) {
  twins_.resize(assets_.description_count());
  Twin& twin = twins_[saved.description];
  if (twin.skeleton_hash != home.prefab.skeleton->content_hash()) twin = {home.prefab.skeleton->content_hash()};
  return twin;
}

Result<ControllerRecipe> SavedControllers::recipe_of(const SavedController& saved, const ControllerHome& home) {
  const SavedDescription& description = assets_.description(saved.description);
  scratch_.clips.clear();
  for (ByteReader rows(description.clip_rows); rows.remaining() > 0;) {
    SINEW_ASSIGN(scratch_.clips.emplace_back(), assets_.clip(rows.read<std::uint32_t>()));
  }
  return ControllerRecipe{.kind = description.kind,
                          .bytes = description.bytes,
                          .clips = scratch_.clips,
                          .skeleton = home.prefab.skeleton,
                          .allocator = allocator_,
                          .twin = twin_of(saved, home).controller};
}

Result<void> SavedControllers::make(SavedController& saved, const ControllerHome& home) {
  if (is_player(saved)) {
    saved.controller = std::allocate_shared<ClipPlayer>(all_.get_allocator(), home.prefab.clip_set, allocator_);
  } else {
    SINEW_ASSIGN(const ControllerRecipe recipe, recipe_of(saved, home));
    SINEW_ASSIGN(saved.controller, remake_controller(recipe, {*scene_, home.id, *def_}));
    if (SkinState::is_attached(*saved.controller) || !claimed_.insert(saved.controller.get()).second) {
      return make_error(ErrorCode::invalid_argument, "SceneRestoreDef::make_controller gave one that is in use");
    }
    twin_of(saved, home).controller = saved.controller.get();
  }
  saved.is_new = true;
  return {};
}

Result<void> SavedControllers::give_clips(SavedController& saved, const ControllerHome& home) {
  const auto& player = static_cast<const ClipPlayer&>(*saved.controller);
  if (player.description_hash() == assets_.description(saved.description).hash && player.clips()) return {};
  Twin& twin = twin_of(saved, home);
  if (twin.clips == no_row) {
    SINEW_ASSIGN(const ControllerRecipe recipe, recipe_of(saved, home));
    SINEW_ASSIGN(player_clips_.emplace_back(), PlayerClips::from(recipe));
    twin.clips = count_of(player_clips_) - 1;
  }
  player_clips_.push_back(player_clips_[twin.clips]);
  saved.other_clips = count_of(player_clips_) - 1;
  return {};
}

// A player trades clips with its entry, so that a second call goes back.
Result<void> SavedControllers::restore(SavedController& saved, std::span<const std::byte> state) {
  ByteReader reader(state);
  if (saved.other_clips == no_row) return saved.controller->restore(reader);
  auto& player = static_cast<ClipPlayer&>(*saved.controller);
  PlayerClips old_clips = PlayerClips::of(player);
  SINEW_TRY(player_clips_[saved.other_clips].restore(player, reader));
  player_clips_[saved.other_clips] = std::move(old_clips);
  return {};
}

Result<void> SavedControllers::restore() {
  old_states_.clear();
  ByteWriter way_back(old_states_);
  for (auto saved = all_.begin(); saved != all_.end(); ++saved) {
    if (!saved->is_new) saved->controller->save(way_back);
    saved->old_state_end = old_states_.size();
    const Result<void> restored = restore(*saved, saved->state);
    if (restored) continue;

    std::size_t start = 0;
    for (SavedController& done : std::span(all_.begin(), saved)) {
      if (!done.is_new)
        static_cast<void>(restore(done, std::span(old_states_).first(done.old_state_end).subspan(start)));
      start = done.old_state_end;
    }
    return blame_controller(assets_.description(saved->description).kind, restored.error());
  }
  return {};
}

}  // namespace sinew
