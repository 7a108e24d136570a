#include <array>

#include "anim/ik/goal_seeker.hpp"
#include "anim/ik/limb.hpp"
#include "anim/ik/rig_checks.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"

namespace sinew {
namespace {

class TwoBoneIk final : public ik::GoalSeeker {
 public:
  TwoBoneIk(const TwoBoneIkDef& def, const ik::Limb& limb, Allocator* allocator)
      : GoalSeeker(ik::Description(def), def.skeleton, std::array{limb.upper, limb.middle, limb.end}, allocator),
        limb_(limb) {}

 private:
  void solve(ik::Figure& figure, const IkGoal& goal, float& roll) override {
    solve_limb(figure, limb_, goal, roll);
    orient_end(figure, goal);
  }

  ik::Limb limb_;
};

}  // namespace

Result<std::shared_ptr<IkController>> make_two_bone_ik(const TwoBoneIkDef& def) {
  const StandardFloatMode float_mode;
  SINEW_TRY(ik::check_has_skeleton(def.skeleton));
  SINEW_TRY(ik::check_range("softness", def.softness, 0, 1));
  SINEW_ASSIGN(ik::Limb limb, ik::find_limb(*def.skeleton, def.limb));
  limb.softness = def.softness;
  return ik::make_in<TwoBoneIk>(def.allocator, def, limb);
}

}  // namespace sinew
