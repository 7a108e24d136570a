#include "scene/streaming.hpp"

#include <algorithm>

#include "anim/skin_state.hpp"
#include "asset/library/library_access.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "scene/reloading.hpp"
#include "scene/scene_state.hpp"
#include "sinew/anim/kernels.hpp"

namespace sinew {
namespace {

LayerDef layer_def_of(const OneOffDef& def) {
  return {.order = def.order,
          .weight = def.weight,
          .joint_mask = def.joint_mask,
          .morph_mask = def.morph_mask,
          .mode = def.mode,
          .fade_in = def.fade_in,
          .detach_when_finished = true,
          .fade_out = def.fade_out};
}

Result<std::shared_ptr<const Pose>> pose_at(const BoundClip& clip, float time) {
  auto pose = std::make_shared<Pose>(clip.skeleton()->rest_pose());
  SINEW_TRY(sample(clip, time, *pose));
  return pose;
}

}  // namespace

Result<void> check_one_off(const OneOffDef& def, const Skeleton& skeleton) {
  if (!is_finite(def.speed) || def.speed == 0) {
    return make_error(ErrorCode::invalid_argument, "the speed is ", def.speed, "; it must be finite and not zero");
  }
  return check_layer(layer_def_of(def), skeleton);
}

Library& Streaming::library() {
  if (!library_) LibraryAccess::rewind(library_.emplace(def_), 0, next_tick_, {});
  return *library_;
}

Result<LoadId> Streaming::play_once(InstanceId instance, const OneOffDef& def) {
  SINEW_TRY(check_one_off(def, *skin_of(instance).skeleton()));
  const LoadId id = library().request_clip(def.clip, def.load);
  one_offs_.push_back({.id = id, .instance = instance, .def = def});
  return id;
}

std::optional<std::uint32_t> Streaming::layer_of(const OneOff& one_off) const {
  const std::shared_ptr<Controller> player = one_off.player.lock();
  const std::pmr::vector<Layer>& layers = SkinState::of(skin_of(one_off.instance)).layers;
  const auto layer = std::ranges::find(layers, player, &Layer::controller);
  return layer != layers.end() ? std::optional<std::uint32_t>(layer - layers.begin()) : std::nullopt;
}

OneOffState Streaming::state_of(const OneOff& one_off) const {
  if (layer_of(one_off)) return OneOffState::playing;
  return library_->is_pending(one_off.id) ? OneOffState::loading : OneOffState::over;
}

OneOffState Streaming::state_of(LoadId id) const {
  const auto one_off = std::ranges::find(one_offs_, id, &OneOff::id);
  return one_off != one_offs_.end() ? state_of(*one_off) : OneOffState::over;
}

Result<void> Streaming::stop(LoadId id) {
  const OneOffState state = state_of(id);
  if (state == OneOffState::over) return make_error(ErrorCode::stale_id, "the one-off is over, or never existed");
  if (state == OneOffState::loading) return library_->cancel(id);
  const OneOff& one_off = *std::ranges::find(one_offs_, id, &OneOff::id);
  return skin_of(one_off.instance).fade_out(*one_off.player.lock(), one_off.def.fade_out);
}

void Streaming::forget(InstanceId instance) {
  for (const OneOff& one_off : one_offs_) {
    if (one_off.instance == instance) static_cast<void>(library_->cancel(one_off.id));  // It may have landed.
  }
  std::erase_if(one_offs_, [&](const OneOff& one_off) { return one_off.instance == instance; });
}

Result<void> Streaming::start(OneOff& one_off, const std::shared_ptr<const Clip>& clip) {
  Skin& skin = skin_of(one_off.instance);
  SINEW_ASSIGN(const std::shared_ptr<const ClipSet> clips, ClipSet::create(skin.skeleton(), {&clip, 1}));
  const auto player = std::allocate_shared<ClipPlayer>(one_offs_.get_allocator(), clips);
  const float start_time = one_off.def.speed < 0 ? clip->duration() : 0;
  SINEW_TRY(player->play(0, {.time = start_time, .speed = one_off.def.speed, .mode = PlayMode::hold}));

  LayerDef layer = layer_def_of(one_off.def);
  if (layer.mode == LayerMode::additive) {
    SINEW_ASSIGN(layer.reference, pose_at(clips->clips().front(), start_time));
  }
  SINEW_TRY(skin.attach(player, layer));
  one_off.player = player;
  return {};
}

Result<void> Streaming::apply(const Landing& landing) {
  if (!landing.id) return swap_reloaded_clips(landing, instances_);
  const auto one_off = std::ranges::find(one_offs_, landing.id, &OneOff::id);
  return one_off != one_offs_.end() ? start(*one_off, landing.clip) : Result<void>();
}

void Streaming::land(std::uint64_t tick) {
  if (has_landed(tick)) return;
  next_tick_ = tick + 1;
  if (!library_) return;
  const StandardFloatMode float_mode;
  for (Landing& landing : library_->land(tick)) {
    if (!landing.error) {
      if (const Result<void> applied = apply(landing); !applied) landing.error = applied.error();
    }
    landings_.push_back(std::move(landing));
  }
  std::erase_if(one_offs_, [this](const OneOff& one_off) { return state_of(one_off) == OneOffState::over; });
}

Library& Scene::library() { return state_->streaming.library(); }

std::span<const Landing> Scene::landings() const { return state_->streaming.landings(); }

Result<LoadId> Scene::play_once(InstanceId instance, const OneOffDef& def) {
  const StandardFloatMode float_mode;
  SINEW_TRY(state_->check(instance));
  return state_->streaming.play_once(instance, def);
}

Result<void> Scene::stop_one_off(LoadId one_off) { return state_->streaming.stop(one_off); }

OneOffState Scene::one_off_state(LoadId one_off) const { return state_->streaming.state_of(one_off); }

}  // namespace sinew
