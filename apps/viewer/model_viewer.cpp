#include "viewer/model_viewer.hpp"

#include <fmt/core.h>

#include <cmath>

namespace sinew {

ModelViewer::ModelViewer(const std::shared_ptr<const Prefab>& model, const std::optional<std::string>& clip,
                         std::optional<float> time, PixelSize size)
    : exhibit_(model), size_(size), paused_(time.has_value()), rest_height_(exhibit_.bounds().lower.y) {
  select_clip(clip ? or_throw(model->clip_set->find(*clip)) : 0, time.value_or(0));
  frame_model();
}

void ModelViewer::update(const Input& input, PixelSize size) {
  size_ = size;
  camera_.steer(input);
  for (const Key key : input.keys) press(key);
  exhibit_.step(input.seconds);
}

void ModelViewer::press(Key key) {
  if (key == Key::f) frame_model();
  if (clip_count() == 0) return;
  if (key == Key::right) select_clip((clip_ + 1) % clip_count(), 0);
  if (key == Key::left) select_clip((clip_ + clip_count() - 1) % clip_count(), 0);
  if (key == Key::r) go_to(0);
  if (key == Key::space) {
    paused_ = !paused_;
    go_to(exhibit_.time());
  }
}

void ModelViewer::select_clip(int clip, float time) {
  if (clip_count() == 0) {
    bounds_ = exhibit_.bounds();
    start_height_ = rest_height_;
    return;
  }
  clip_ = clip;
  exhibit_.hold(clip, 0);
  start_height_ = exhibit_.bounds().lower.y;
  bounds_ = exhibit_.bounds_through(clip);
  go_to(time);
  bounds_ = merge(bounds_, exhibit_.bounds());
}

void ModelViewer::go_to(float time) {
  exhibit_.hold(clip_, time);
  if (!paused_) exhibit_.play(clip_, time);
}

void ModelViewer::frame_model() {
  camera_ = {};
  camera_.frame(bounds_, size_.aspect());
}

Shot ModelViewer::shot() {
  const float extent = distance(bounds_.lower, bounds_.upper);
  const float size = extent > 0 ? extent : 1;
  // A model that stands near y = 0 is meant to stand on it, even if a clip swings its sword through the floor.
  const float gap = min(abs(bounds_.lower.y), min(abs(rest_height_), abs(start_height_)));
  const float floor_height = gap < 0.03F * size ? 0 : bounds_.lower.y;
  const float reach = 1.5F * size + distance(camera_.target, center_of(bounds_));
  return {.items = exhibit_.draw_items(),
          .camera = camera_,
          .stage = {.floor_height = floor_height,
                    .tile_size = std::exp2(std::round(std::log2(size / 5))),
                    .shadow_radius = reach},
          .size = size_};
}

std::string ModelViewer::title() const {
  const Prefab& model = exhibit_.model();
  if (model.clips.empty()) return fmt::format("{} - Sinew", model.name);
  return fmt::format("{}: {} ({} of {}{}) - Sinew", model.name, model.clips[clip_]->name(), clip_ + 1, clip_count(),
                     paused_ ? ", paused" : "");
}

}  // namespace sinew
