#include "sinew/anim/skin_binding.hpp"

#include "anim/walk_plan.hpp"
#include "core/errors.hpp"

namespace sinew {

Result<std::shared_ptr<const SkinBinding>> SkinBinding::create(SkinBindingDef def) {
  if (!def.skeleton) return make_error(ErrorCode::invalid_argument, "the skin binding has no skeleton");
  if (def.inverse_binds.empty()) def.inverse_binds.resize(def.joints.size());
  if (def.inverse_binds.size() != def.joints.size()) {
    return make_error(ErrorCode::invalid_argument, "the skin binding has ", def.joints.size(), " joints but ",
                      def.inverse_binds.size(), " inverse bind matrices");
  }
  for (std::size_t slot = 0; slot < def.joints.size(); ++slot) {
    if (def.joints[slot] >= def.skeleton->joint_count()) {
      return make_error(ErrorCode::invalid_argument, "slot ", slot, " of the skin binding names joint ",
                        def.joints[slot], ", but the skeleton has ", def.skeleton->joint_count());
    }
    if (!is_finite(def.inverse_binds[slot])) {
      return make_error(ErrorCode::invalid_argument, "the inverse bind matrix of joint \"",
                        def.skeleton->joint_names()[def.joints[slot]], "\" is not finite");
    }
  }
  SkinBinding binding;
  binding.walk_plan_ = WalkPlan::create(def);
  binding.def_ = std::move(def);
  return std::make_shared<const SkinBinding>(std::move(binding));
}

}  // namespace sinew
