#include "viewer/model_viewer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace sinew {
namespace {

float scale_to_person(const std::shared_ptr<const Prefab>& model) {
  const float size = 2 * max_component(half_extents_of(Exhibit(model).bounds()));
  return size > 0 ? std::exp2(clamp(std::round(std::log2(1.8F / size)), -60, 60)) : 1;
}

/// The index in `to` of a clip of `from`. Of several with one name, the second stays the second.
std::optional<int> matching_clip(const Prefab& from, int clip, const Prefab& to) {
  const auto is_namesake = [&](const std::shared_ptr<const Clip>& other) {
    return other->name() == from.clips[clip]->name();
  };
  auto earlier = std::count_if(from.clips.begin(), from.clips.begin() + clip, is_namesake);
  std::optional<int> match;
  for (int index = 0; index < std::ssize(to.clips); ++index) {
    if (is_namesake(to.clips[index]) && earlier-- >= 0) match = index;
  }
  return match;
}

float diagonal_or_one(const Aabb& bounds) {
  const float extent = distance(bounds.lower, bounds.upper);
  return extent > 0 ? extent : 1;
}

}  // namespace

ModelViewer::ModelViewer(const std::shared_ptr<const Prefab>& model, const std::optional<std::string>& clip,
                         std::optional<float> time, PixelSize size)
    : scale_(scale_to_person(model)),
      exhibit_(model, scale_),
      probe_(model, scale_),
      size_(size),
      rest_height_(probe_.bounds().lower.y) {
  add_colliders();
  playback_.set_paused(time.has_value());
  if (clip || clip_count() > 0) {
    select_clip(clip ? or_throw(model->clip_set->find(*clip)) : 0, time.value_or(0));
  } else {
    measure(std::nullopt);
  }
  frame_model();
}

// They are there to be drawn, and touch nothing.
void ModelViewer::add_colliders() {
  for (const Shape& collider : model().colliders) {
    const Shape shape = or_throw(scaled(collider, {scale_, scale_, scale_}));
    or_throw(exhibit_.scene().world().create_body({.type = BodyType::kinematic}, {.shape = shape, .mask = 0}));
  }
}

void ModelViewer::take_over(const ModelViewer& earlier) {
  std::vector<ClipLayer> layers;
  for (ClipLayer layer : earlier.playback_.layers()) {
    const std::optional<int> clip = matching_clip(earlier.model(), layer.clip, model());
    if (!clip && (!layers.empty() || clip_count() == 0)) continue;
    layer.clip = clip.value_or(0);
    std::erase_if(layer.mask, [this](const MaskBranch& branch) { return !model().skeleton->find_joint(branch.joint); });
    layers.push_back(std::move(layer));
  }
  playback_.speed = earlier.playback_.speed;
  playback_.set_loops(earlier.playback_.loops());
  playback_.set_paused(earlier.playback_.is_paused());
  if (!layers.empty()) {
    playback_.set_layers(layers);
    select_clip(current_clip(), earlier.playback_.time());
  }
  camera_ = earlier.camera_;
}

void ModelViewer::update(const Input& input, PixelSize size) {
  size_ = size;
  use_mouse(input);
  if (!input.control()) {
    for (const Key key : input.keys) press(key);
  }
  playback_.advance(input.seconds);
}

void ModelViewer::use_mouse(Input input) {
  const bool is_down = input.buttons[left_button];
  const bool is_pressed = !std::exchange(was_button_down_, is_down) && is_down;
  const Ray ray = camera_.ray_through(input.cursor, size_);
  if (is_pressed && !input.shift()) puppet_.grab(ray);
  if (puppet_.is_grabbed()) input.turn = input.pan = {};
  if (!is_down) puppet_.let_go();
  puppet_.drag(ray);
  camera_.steer(input);
}

void ModelViewer::press(Key key) {
  if (key == Key::f) frame_model();
  if (key == Key::space) playback_.set_paused(!playback_.is_paused());
  if (key == Key::period) playback_.single_step();
  if (clip_count() == 0) return;
  if (key == Key::right) select_clip((current_clip() + 1) % clip_count());
  if (key == Key::left) select_clip((current_clip() + clip_count() - 1) % clip_count());
  if (key == Key::r) playback_.seek(0);
}

void ModelViewer::select_clip(int clip, float time) {
  std::vector<ClipLayer> layers = playback_.layers();
  if (layers.empty()) layers.emplace_back();
  layers.front().clip = clip;
  playback_.set_layers(std::move(layers));
  playback_.seek(time);
  measure(clip);
}

void ModelViewer::measure(std::optional<int> clip) {
  if (clip) probe_.hold(*clip, playback_.time());
  bounds_ = probe_.bounds();
  float start_height = rest_height_;
  if (clip) {
    probe_.hold(*clip, 0);
    start_height = probe_.bounds().lower.y;
    bounds_ = merge(bounds_, probe_.bounds_through(*clip));
  }
  // A model that stands near y = 0 is meant to stand on it, even if a clip swings its sword through the floor.
  const float gap = min(abs(bounds_.lower.y), min(abs(rest_height_), abs(start_height)));
  floor_height_ = gap < 0.03F * diagonal_or_one(bounds_) ? 0 : bounds_.lower.y;
  puppet_.set_floor(floor_height_);
}

void ModelViewer::frame_model() {
  camera_ = {};
  camera_.frame(merge(bounds_, exhibit_.bounds()), size_.aspect());
}

Shot ModelViewer::shot() {
  const float size = diagonal_or_one(bounds_);
  const float reach = 1.5F * size + distance(camera_.target, center_of(bounds_));
  return {.items = exhibit_.draw_items(),
          .camera = camera_,
          .stage = {.floor_height = floor_height_,
                    .tile_size = std::exp2(std::round(std::log2(size / 5))),
                    .shadow_radius = reach},
          .size = size_};
}

std::string ModelViewer::title() const {
  if (clip_count() == 0) return fmt::format("{} - Sinew", model().name);
  return fmt::format("{}: {} ({} of {}{}) - Sinew", model().name, playback_.clip()->name(), current_clip() + 1,
                     clip_count(), playback_.is_paused() ? ", paused" : "");
}

}  // namespace sinew
