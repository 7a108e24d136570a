#include "character/ragdoll_frame.hpp"

#include <algorithm>

#include "anim/skin_stages.hpp"
#include "anim/skin_state.hpp"
#include "character/ragdoll_state.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"
#include "core/team.hpp"
#include "physics/validation.hpp"

namespace sinew {
namespace {

constexpr int ragdolls_per_piece = 4;
/// As in physics, a shorter tick is taken as none.
constexpr float min_tick = 1e-6F;

/// Lists the skins that have a divider and work to do.
void list_busy(RagdollRoster& roster, std::span<Skin* const> skins) {
  roster.busy.clear();
  for (Skin* skin : skins) {
    const std::shared_ptr<Controller>* divider = find_divider(*skin);
    if (divider == nullptr || (!SkinState::of(*skin).is_half_posed && (*divider)->is_idle())) continue;
    roster.busy.push_back({skin, std::static_pointer_cast<RagdollState>(*divider)});
  }
}

JobSystem* jobs_for(const RagdollRoster& roster) {
  return std::ssize(roster.busy) > ragdolls_per_piece ? roster.simulation->def().jobs : nullptr;
}

void for_each_busy(RagdollRoster& roster, Team& team, FunctionRef<void(RagdollRoster::Busy&)> work) {
  team.parallel_for(static_cast<int>(roster.busy.size()), ragdolls_per_piece, [&](int begin, int end, int /*member*/) {
    for (int index = begin; index < end; ++index) work(roster.busy[index]);
  });
}

Result<void> check_update(const World& world, std::span<Skin* const> skins, float dt) {
  SINEW_TRY(check_range("update's length in seconds", dt, 0, 1));
  for (const Skin* skin : skins) {
    if (!SkinState::exists(skin)) {
      return make_error(ErrorCode::invalid_argument, "one of the skins is null or has been moved from");
    }
    const RagdollState* ragdoll = RagdollState::of(*skin);
    if (ragdoll != nullptr && !ragdoll->belongs_to(simulation_of(world))) {
      return make_error(ErrorCode::mismatch, "one of the skins has a ragdoll in another world");
    }
  }
  return {};
}

}  // namespace

void aim_ragdolls(World& world, std::span<Skin* const> skins, float dt) {
  RagdollRoster* roster = RagdollRoster::find(world);
  if (roster == nullptr) return;
  roster->destroy_skinless();
  if (dt < min_tick) return;
  list_busy(*roster, skins);
  std::erase_if(roster->busy, [&](const RagdollRoster::Busy& busy) {
    return !busy.ragdoll->exists() || !busy.ragdoll->belongs_to(*roster->simulation);
  });
  if (roster->busy.empty()) return;
  Team::run(jobs_for(*roster), [&](Team& team) {
    for_each_busy(*roster, team, [dt](auto& busy) { busy.ragdoll->read_animation(*half_pose(*busy.skin, dt), dt); });
    for (const RagdollRoster::Busy& busy : roster->busy) busy.ragdoll->change_world(dt);
    roster->simulation->joints().prepare_steering();
    for_each_busy(*roster, team, [](auto& busy) { busy.ragdoll->aim(); });
    for (const RagdollRoster::Busy& busy : roster->busy) busy.ragdoll->wake_stirred_parts();
  });
  roster->busy.clear();
}

// A ragdoll whose layer fades out here is let go of last, on this thread, since that changes the world.
void pose_ragdolls(World& world, std::span<Skin* const> skins, float dt) {
  const std::shared_ptr<RagdollRoster> roster = RagdollRoster::of(world);
  list_busy(*roster, skins);
  if (roster->busy.empty()) return;
  Team::run(jobs_for(*roster),
            [&](Team& team) { for_each_busy(*roster, team, [dt](auto& busy) { finish_posing(*busy.skin, dt); }); });
  for (RagdollRoster::Busy& busy : roster->busy) busy.ragdoll.reset();
  roster->busy.clear();
}

Result<void> update_before_physics(World& world, std::span<Skin* const> skins, float dt) {
  const StandardFloatMode float_mode;
  SINEW_TRY(check_update(world, skins, dt));
  start_posing_skins(skins, dt, simulation_of(world).def().jobs);
  aim_ragdolls(world, skins, dt);
  return {};
}

Result<void> update_after_physics(World& world, std::span<Skin* const> skins, float dt) {
  const StandardFloatMode float_mode;
  SINEW_TRY(check_update(world, skins, dt));
  pose_ragdolls(world, skins, dt);
  display_skins(skins, 1, simulation_of(world).def().jobs);
  return {};
}

}  // namespace sinew
