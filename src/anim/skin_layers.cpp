// A skin's stack of controllers: coming, going and fading, and what they hand out.
#include <algorithm>
#include <utility>

#include "anim/checks.hpp"
#include "anim/skin_state.hpp"
#include "core/errors.hpp"

namespace sinew {
namespace {

using Layers = std::pmr::vector<Layer>;

Layers::iterator locate(Layers& layers, const Controller& controller) {
  return std::find_if(layers.begin(), layers.end(),
                      [&](const Layer& each) { return each.controller.get() == &controller; });
}

Result<Layers::iterator> find_layer(SkinState& state, const Controller& controller) {
  const auto layer = locate(state.layers, controller);
  if (layer != state.layers.end()) return layer;
  return make_error(ErrorCode::not_found, "the controller is not attached to this skin");
}

Result<void> fade_layer(SkinState& state, const Controller& controller, float weight, float seconds, bool detaches) {
  SINEW_TRY(check_blend({weight}, 0));
  SINEW_TRY(check_seconds(seconds, "the fade"));
  SINEW_ASSIGN(const auto layer, find_layer(state, controller));
  layer->start_fade(weight, seconds, detaches, state.layers.get_allocator().resource());
  state.layers_changed = true;
  return {};
}

}  // namespace

void SkinState::release(Controller& controller) {
  controller.driven_skeleton_ = nullptr;
  controller.output_ = nullptr;
}

// The controller writes at full weight, so that its difference from the reference can be scaled as a whole.
void SkinState::update_additive(Layer& layer, float dt) {
  LayerOptions& options = *layer.options;
  const std::size_t events_below = output.events_.size();
  const RootMotion below = std::exchange(output.root_motion_, {});
  kernel::copy_pose(*options.reference, options.difference_source);
  layer.controller->update(dt, options.difference_source, {1, options.joint_mask, options.morph_mask});
  kernel::add_poses(options.difference_source, *options.reference, pose, {layer.weight});

  for (FiredEvent& event : std::span(output.events_).subspan(events_below)) event.weight *= layer.weight;
  const RootMotion added = output.root_motion_;
  output.root_motion_ = {below.translation + added.translation * layer.weight,
                         wrap_angle(below.yaw + added.yaw * layer.weight)};
}

void SkinState::drop_departed_layers() {
  for (auto layer = layers.begin(); layer != layers.end();) {
    if (!layer->should_leave()) {
      ++layer;
      continue;
    }
    layer->controller->leave();
    release(*layer->controller);
    layer = layers.erase(layer);
    layers_changed = true;
  }
}

void SkinState::attach(std::shared_ptr<Controller> controller, const LayerDef& layer) {
  controller->driven_skeleton_ = skeleton.get();
  controller->output_ = &output;
  const auto above =
      std::find_if(layers.begin(), layers.end(), [&](const Layer& each) { return each.order > layer.order; });
  layers.insert(above, Layer::create(std::move(controller), layer, skeleton, layers.get_allocator().resource()));
  layers_changed = true;
}

Result<void> Skin::attach(std::shared_ptr<Controller> controller, const LayerDef& layer) {
  if (!controller) return make_error(ErrorCode::invalid_argument, "the controller is null");
  if (SkinState::is_attached(*controller)) {
    return make_error(ErrorCode::invalid_argument, "the controller already drives a skin; detach it first");
  }
  SINEW_TRY(check_layer(layer, *state_->skeleton));
  SINEW_TRY(controller->check_fit(*state_->skeleton));

  state_->attach(std::move(controller), layer);
  return {};
}

Result<void> Skin::detach(const Controller& controller) {
  SINEW_ASSIGN(const auto layer, find_layer(*state_, controller));
  SkinState::release(*layer->controller);
  state_->layers.erase(layer);
  state_->layers_changed = true;
  return {};
}

Result<void> Skin::set_weight(const Controller& controller, float weight, float seconds) {
  return fade_layer(*state_, controller, weight, seconds, false);
}

Result<void> Skin::fade_out(const Controller& controller, float seconds) {
  return fade_layer(*state_, controller, 0, seconds, true);
}

bool Skin::is_attached(const Controller& controller) const {
  return locate(state_->layers, controller) != state_->layers.end();
}

std::vector<std::shared_ptr<Controller>> Skin::controllers() const {
  std::vector<std::shared_ptr<Controller>> attached;
  attached.reserve(state_->layers.size());
  for (const Layer& layer : state_->layers) attached.push_back(layer.controller);
  return attached;
}

Result<float> Skin::weight(const Controller& controller) const {
  SINEW_ASSIGN(const auto layer, find_layer(*state_, controller));
  return layer->weight;
}

std::span<const FiredEvent> Skin::events() const {
  const std::span<const FiredEvent> all = state_->output.events();
  return all.subspan(std::min<std::size_t>(state_->earlier_events, all.size()));
}

RootMotion Skin::root_motion() const { return state_->output.root_motion(); }

}  // namespace sinew
