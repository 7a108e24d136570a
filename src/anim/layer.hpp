// A controller as it is attached to a skin. Callers of what computes hold a StandardFloatMode.
#pragma once

#include <memory>
#include <vector>

#include "anim/fade_clock.hpp"
#include "sinew/anim/skin.hpp"

namespace sinew {

struct WeightFade {
  float from = 0;
  float to = 0;
  FadeClock clock;
  std::uint32_t then_detaches = 0;

  bool is_under_way() const { return !clock.is_over() || then_detaches != 0; }
};

/// What most layers do without.
struct LayerOptions {
  struct Delete {
    void operator()(LayerOptions* options) const;
  };

  LayerOptions(const LayerDef& def, Allocator* allocator);

  WeightFade fade;
  float fade_out;
  bool detach_when_finished;
  std::pmr::vector<float> joint_mask;
  std::pmr::vector<float> morph_mask;
  std::shared_ptr<const Pose> reference;  // Null unless the layer is additive.
  Pose difference_source;                 // What an additive layer's controller writes into.
};

struct Layer {
  /// The definition has been checked.
  static Layer create(std::shared_ptr<Controller> controller, const LayerDef& def,
                      const std::shared_ptr<const Skeleton>& skeleton, Allocator* allocator);

  Blend blend() const { return options ? Blend{weight, options->joint_mask, options->morph_mask} : Blend{weight}; }
  bool is_additive() const { return options && options->reference; }
  bool is_due_to_leave() const { return options->detach_when_finished && controller->is_finished(); }
  bool is_idle() const {
    return controller->is_idle() && !(options && (options->fade.is_under_way() || is_due_to_leave()));
  }

  LayerOptions& make_options(Allocator* allocator);
  void set_fade(const WeightFade& fade, Allocator* allocator);
  void start_fade(float to, float seconds, bool then_detaches, Allocator* allocator);
  /// Before the controller's update.
  void advance_fade(float dt);
  /// After it. Starts the fade of a controller that has finished, and returns whether the layer is to go now.
  bool should_leave();

  void save(ByteWriter& writer) const;
  Result<void> restore(ByteReader& reader, Allocator* allocator);

  std::shared_ptr<Controller> controller;
  Controller::BatchUpdate batch_update;
  float weight;
  int order;
  std::unique_ptr<LayerOptions, LayerOptions::Delete> options;
};

Result<void> check_layer(const LayerDef& def, const Skeleton& skeleton);

}  // namespace sinew
