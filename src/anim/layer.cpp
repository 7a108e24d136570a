#include "anim/layer.hpp"

#include "anim/checks.hpp"
#include "core/errors.hpp"

namespace sinew {
namespace {

LayerOptions* new_options(const LayerDef& def, Allocator* allocator) {
  return std::pmr::polymorphic_allocator<>(allocator).new_object<LayerOptions>(def, allocator);
}

Result<void> check_reference(const LayerDef& def, const Skeleton& skeleton) {
  if (!def.reference) return {};
  if (def.mode != LayerMode::additive) {
    return make_error(ErrorCode::invalid_argument, "the layer has a reference pose, but is not additive");
  }
  const Pose& pose = *def.reference;
  SINEW_TRY(check_pose_fits(pose, skeleton));
  bool finite = true;
  for (int joint = 0; joint < pose.joint_count(); ++joint) finite = finite && is_finite(pose.joint(joint));
  for (const float weight : pose.morph_weights()) finite = finite && is_finite(weight);
  return finite ? Result<void>() : make_error(ErrorCode::invalid_argument, "the reference pose is not finite");
}

}  // namespace

Result<void> check_layer(const LayerDef& def, const Skeleton& skeleton) {
  if (def.mode > LayerMode::additive) {
    return make_error(ErrorCode::invalid_argument, "there is no layer mode ", static_cast<int>(def.mode));
  }
  SINEW_TRY(check_blend({def.weight, def.joint_mask, def.morph_mask}, skeleton.rest_pose()));
  SINEW_TRY(check_seconds(def.fade_in, "the fade in"));
  SINEW_TRY(check_seconds(def.fade_out, "the fade out"));
  return check_reference(def, skeleton);
}

LayerOptions::LayerOptions(const LayerDef& def, Allocator* allocator)
    : fade_out(def.fade_out),
      detach_when_finished(def.detach_when_finished),
      joint_mask(def.joint_mask.begin(), def.joint_mask.end(), allocator),
      morph_mask(def.morph_mask.begin(), def.morph_mask.end(), allocator),
      reference(def.reference),
      difference_source(0, 0, allocator) {}

void LayerOptions::Delete::operator()(LayerOptions* options) const {
  std::pmr::polymorphic_allocator<>(options->joint_mask.get_allocator()).delete_object(options);
}

Layer Layer::create(std::shared_ptr<Controller> controller, const LayerDef& def,
                    const std::shared_ptr<const Skeleton>& skeleton, Allocator* allocator) {
  const Controller::BatchUpdate batch_update = controller->batch_update();
  Layer layer{std::move(controller), batch_update, 0, def.order};
  const bool is_additive = def.mode == LayerMode::additive;
  if (is_additive || def.detach_when_finished || !def.joint_mask.empty() || !def.morph_mask.empty()) {
    layer.options.reset(new_options(def, allocator));
  }
  if (is_additive) {
    if (!def.reference) layer.options->reference = {skeleton, &skeleton->rest_pose()};
    layer.options->difference_source = skeleton->rest_pose();
  }
  layer.start_fade(def.weight, def.fade_in, false, allocator);
  return layer;
}

LayerOptions& Layer::make_options(Allocator* allocator) {
  if (!options) options.reset(new_options({}, allocator));
  return *options;
}

void Layer::set_fade(const WeightFade& fade, Allocator* allocator) {
  if (options || fade.is_under_way()) make_options(allocator).fade = fade;
}

void Layer::start_fade(float to, float seconds, bool then_detaches, Allocator* allocator) {
  if (seconds == 0) weight = to;
  set_fade({weight, to, {seconds}, then_detaches}, allocator);
}

void Layer::advance_fade(float dt) {
  if (!options || options->fade.clock.is_over()) return;
  WeightFade& fade = options->fade;
  fade.clock = fade.clock.after(dt);
  weight = fade.clock.is_over() ? fade.to : clamp(lerp(fade.from, fade.to, fade.clock.eased()), 0, 1);
}

bool Layer::should_leave() {
  if (!options) return false;
  WeightFade& fade = options->fade;
  if (fade.then_detaches == 0 && is_due_to_leave()) fade = {weight, 0, {options->fade_out}, 1};
  return fade.then_detaches != 0 && fade.clock.is_over();
}

void Layer::save(ByteWriter& writer) const {
  writer.write(weight);
  writer.write(options && options->fade.is_under_way() ? options->fade : WeightFade{});
  controller->save(writer);
}

Result<void> Layer::restore(ByteReader& reader, Allocator* allocator) {
  const auto saved_weight = reader.read<float>();
  const auto fade = reader.read<WeightFade>();
  const bool are_weights = check_blend({saved_weight}, 0) && check_blend({fade.from}, 0) && check_blend({fade.to}, 0);
  if (!reader.ok() || !are_weights || !fade.clock.is_valid()) {
    return make_error(ErrorCode::malformed, "the saved state of a layer is damaged or cut short");
  }
  SINEW_TRY(controller->restore(reader));
  weight = saved_weight;
  set_fade(fade, allocator);
  return {};
}

}  // namespace sinew
