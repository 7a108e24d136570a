// What every kind of controller shares. A Ref to one has its instance's id, and lasts while it is attached.
#pragma once

#include <concepts>

#include "lua/api.hpp"
#include "sinew/anim/ik.hpp"
#include "sinew/anim/state_machine.hpp"

namespace sinew::lua {

/// `{spine = 1, neck = 0}`. Sorted by name.
struct NamedWeights {
  std::vector<std::pair<std::string_view, float>> entries;
};

struct Masks {
  std::optional<NamedWeights> joint_mask, morph_mask;
};

struct ScriptLayerDef : Masks {
  LayerDef layer{.order = 1};
};

const Type& type_of(Tag<NamedWeights>);
const Type& type_of(Tag<LayerMode>);
const Type& type_of(Tag<ScriptLayerDef>);
const Type& type_of(Tag<PlayMode>);
const Type& type_of(Tag<PlayDef>);
const Type& type_of(Tag<Ref<Controller>>);
const Type& type_of(Tag<Ref<ClipPlayer>>);
const Type& type_of(Tag<Ref<StateMachine>>);
const Type& type_of(Tag<Ref<IkController>>);
const Type& type_of(Tag<Ref<FootPlacement>>);
const Type& type_of(Tag<Ref<Ragdoll>>);
const Type& type_of(Tag<Ref<SpringBones>>);

bool is_still_attached(Session& session, const Held& controller);
/// The Type of a kind of controller.
Type controller_type(std::string_view name, ExistenceTest exists = is_still_attached);

/// With the class that the controller really has.
Held hold_controller(InstanceId instance, const std::shared_ptr<Controller>& controller);

template <class Kind>
Result<Ref<Kind>> controller_ref(InstanceId instance, const Result<std::shared_ptr<Kind>>& controller) {
  if (!controller) return controller.error();
  return Ref<Kind>{hold_controller(instance, *controller)};
}

/// The instance must exist, as any does that has been read.
Skin& skin_of(Session& session, InstanceId instance);
Result<void> make_masks(const Skeleton& skeleton, const Masks& masks, std::vector<float>& joint_mask,
                        std::vector<float>& morph_mask);
Result<void> attach_layer(Skin& skin, const std::shared_ptr<Controller>& controller, const ScriptLayerDef& def);

template <class Kind>
Result<Ref<Kind>> attach(Call& call, InstanceId instance, const Result<std::shared_ptr<Kind>>& controller,
                         const ScriptLayerDef& layer) {
  if (controller) SINEW_TRY(attach_layer(skin_of(call.session(), instance), *controller, layer));
  return controller_ref(instance, controller);
}

template <std::derived_from<Controller> Kind>
Kind& receiver(Call& call, Tag<Kind> /*tag*/ = {}) {
  return static_cast<Kind&>(*static_cast<Controller*>(call.self().object.get()));
}

}  // namespace sinew::lua
