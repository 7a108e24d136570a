#include "viewer/playback.hpp"

#include "sinew/anim/kernels.hpp"
#include "sinew/anim/masks.hpp"

namespace sinew {

LayerDef Playback::describe(const ClipLayer& layer, int order) const {
  const Prefab& model = exhibit_.model();
  if (layer.clip < 0 || layer.clip >= std::ssize(model.clips)) throw std::runtime_error("the model has no such clip");
  if (!(layer.weight >= 0 && layer.weight <= 1)) throw std::runtime_error("a layer's weight must be from 0 to 1");
  LayerDef def{.order = order, .weight = layer.weight};
  if (!layer.mask.empty()) {
    std::vector<MaskEntry> entries;
    entries.reserve(layer.mask.size());
    for (const MaskBranch& branch : layer.mask) entries.push_back({branch.joint, branch.weight});
    def.joint_mask = or_throw(make_joint_mask(*model.skeleton, entries));
  }
  if (layer.is_additive) {
    const auto first_frame = std::make_shared<Pose>(model.skeleton->rest_pose());
    or_throw(sample(model.clip_set->clips()[layer.clip], 0, *first_frame));
    def.mode = LayerMode::additive;
    def.reference = first_frame;
  }
  return def;
}

void Playback::set_layers(std::vector<ClipLayer> layers) {
  std::vector<LayerDef> defs(layers.size());
  for (int index = 0; index < std::ssize(layers); ++index) defs[index] = describe(layers[index], index + 1);

  const float now = time();
  Skin& skin = exhibit_.skin();
  for (const std::shared_ptr<ClipPlayer>& player : players_) or_throw(skin.detach(*player));
  players_.resize(layers.size());
  for (std::size_t index = 0; index < layers.size(); ++index) {
    if (!players_[index] || layers[index].clip != layers_[index].clip) {
      players_[index] = std::make_shared<ClipPlayer>(exhibit_.model().clip_set);
      or_throw(players_[index]->play(layers[index].clip, {.time = now}));
    }
    or_throw(skin.attach(players_[index], defs[index]));
  }
  layers_ = std::move(layers);
  hold_players(now);
  refresh();
}

// A held clip can rest on its last frame, where one that loops would wrap to its first.
void Playback::hold_players(float base_time) {
  are_players_held_ = true;
  if (players_.empty()) return;
  or_throw(players_.front()->play(layers_.front().clip, {.time = base_time, .mode = PlayMode::hold}));
  for (const std::shared_ptr<ClipPlayer>& player : players_) or_throw(player->set_speed(0));
}

void Playback::release_players() {
  if (!std::exchange(are_players_held_, false) || players_.empty()) return;
  const PlayDef def{.time = time(), .mode = loops_ ? PlayMode::loop : PlayMode::hold};
  or_throw(players_.front()->play(layers_.front().clip, def));
  for (const std::shared_ptr<ClipPlayer>& player : players_) or_throw(player->set_speed(1));
}

void Playback::seek(float seconds) {
  hold_players(seconds);
  for (std::size_t index = 1; index < players_.size(); ++index) or_throw(players_[index]->seek(time()));
  run(2);  // What is shown lies between the last two ticks.
}

void Playback::refresh() {
  if (!is_paused_) return;
  hold_players(time());
  run(2);
}

void Playback::set_loops(bool should_loop) {
  loops_ = should_loop;
  hold_players(time());
}

void Playback::set_paused(bool should_pause) {
  is_paused_ = should_pause;
  if (is_paused_) {
    catch_up_display();
  } else if (clip() != nullptr && time() >= clip()->duration()) {
    seek(0);
  }
}

// The picture lags the world by up to a tick. Stopping just short of the next one puts the meshes where the bodies are.
void Playback::catch_up_display() { run(max(static_cast<float>(0.997 - tick_fraction_), 0.F)); }

void Playback::advance(float seconds) {
  const SceneDef def;
  if (!is_paused_) play_for(min(seconds * speed / def.tick_length, def.max_ticks_per_step - 1.F));
}

void Playback::single_step() {
  set_paused(true);
  play_for(1);
}

void Playback::play_for(float ticks) {
  release_players();
  if (run(ticks) == 0) return;
  history_.push_back(exhibit_.scene().last_step_times());
  if (history_.size() > history_length) history_.pop_front();
}

int Playback::run(float ticks) {
  const float tick_length = SceneDef().tick_length, seconds = ticks * tick_length;
  const int count = or_throw(exhibit_.scene().step(seconds));
  tick_fraction_ += static_cast<double>(seconds) / tick_length - count;
  return count;
}

}  // namespace sinew
