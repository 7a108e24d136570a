// The kinds of this module's controllers, and how each is made again from its description.
#pragma once

#include "sinew/anim/clip_player.hpp"
#include "sinew/anim/controller_description.hpp"
#include "sinew/anim/foot_placement.hpp"

namespace sinew {

inline constexpr std::string_view clip_player_kind = "sinew.clip_player";
inline constexpr std::string_view blend_space_player_kind = "sinew.blend_space_player";
inline constexpr std::string_view state_machine_kind = "sinew.state_machine";
inline constexpr std::string_view ik_kind = "sinew.ik";
inline constexpr std::string_view foot_placement_kind = "sinew.foot_placement";

using RemadeController = Result<std::shared_ptr<Controller>>;

RemadeController remake_blend_space_player(const ControllerRecipe& recipe);
RemadeController remake_state_machine(const ControllerRecipe& recipe);
RemadeController remake_ik(const ControllerRecipe& recipe);
RemadeController remake_foot_placement(const ControllerRecipe& recipe, const GroundQuery& ground);

inline Error damaged_recipe() { return {ErrorCode::malformed, "its description is damaged or cut short"}; }

/// What describes a ClipPlayer. Unlike that of any other controller, it can change.
struct PlayerClips {
  std::shared_ptr<const ClipSet> set;
  std::shared_ptr<const Clip> stray;  ///< One that left with the last set, and whose ranges have yet to be ended.

  static PlayerClips of(const ClipPlayer& player);
  static Result<PlayerClips> from(const ControllerRecipe& recipe);
  /// ClipPlayer::restore(), with these clips in place of the player's. On failure it stays as it was.
  Result<void> restore(ClipPlayer& player, ByteReader& reader) const;
};

}  // namespace sinew
