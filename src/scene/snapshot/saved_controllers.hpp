#pragma once

#include <set>

#include "anim/layer.hpp"
#include "scene/snapshot/controller_kinds.hpp"
#include "scene/snapshot/saved_assets.hpp"

namespace sinew {

/// A controller of the snapshot, with its layer if it has one.
struct SavedController {
  int order = 0;
  std::span<const std::byte> settings;
  std::uint32_t description = 0;
  std::uint32_t place = 0;  ///< Among what the snapshot keeps or watches.
  std::span<const std::byte> state;

  std::shared_ptr<Controller> controller;  ///< The object that is to be it.
  bool is_new = false;
  std::uint32_t other_clips = no_row;  ///< Set for a clip player that has other clips now.
  std::size_t old_state_end = 0;
};

/// The instance that a controller belongs to.
struct ControllerHome {
  InstanceId id;
  const Prefab& prefab;
  std::span<const Layer> layers;                        ///< Its layers now. None if it has to be made again.
  const std::shared_ptr<ClipPlayer>* player = nullptr;  ///< Its default controller now, if it exists.
};

/// Finds or makes an object for each controller of a snapshot, and gives them all their states or none.
class SavedControllers {
 public:
  SavedControllers(const SkinSet& skins, const Instances& instances, SavedAssets& assets, Allocator* allocator)
      : skins_(skins), instances_(instances), assets_(assets), allocator_(allocator), all_(allocator) {}

  /// `is_own` says that this very scene saved the snapshot, so that the objects which it knows of are for this scene.
  void begin(Scene& scene, const SceneRestoreDef& def, bool is_own);
  /// Reads one, and finds or makes its object. The reference lasts until the next call.
  Result<SavedController*> read(ByteReader& reader, const ControllerHome& home, bool is_default);

  std::span<const SavedController> all() const { return all_; }
  bool is_player(const SavedController& saved) const;

  /// On failure each has the state that it had.
  Result<void> restore();
  /// Lets go of them. Unless the restore went through, those that were made for it are disowned.
  void end(bool has_succeeded);

 private:
  /// The latest that was made from a description, and the skeleton that it was for.
  struct Twin {
    std::uint64_t skeleton_hash = 0;
    const Controller* controller = nullptr;
    std::uint32_t clips = no_row;
  };

  std::shared_ptr<Controller> find_same(const SavedController& saved, const ControllerHome& home) const;
  std::shared_ptr<Controller> claim_alike(const SavedController& saved, const ControllerHome& home, bool is_default);
  bool is_in_scene(const Controller& controller) const;
  Result<void> make(SavedController& saved, const ControllerHome& home);
  Result<void> give_clips(SavedController& saved, const ControllerHome& home);
  Twin& twin_of(const SavedController& saved, const ControllerHome& home);
  Result<ControllerRecipe> recipe_of(const SavedController& saved, const ControllerHome& home);
  Result<void> restore(SavedController& saved, std::span<const std::byte> state);

  const SkinSet& skins_;
  const Instances& instances_;
  SavedAssets& assets_;
  Allocator* allocator_;
  Scene* scene_ = nullptr;
  const SceneRestoreDef* def_ = nullptr;
  bool is_own_ = false;

  std::pmr::vector<SavedController> all_;
  std::vector<std::byte> old_states_;
  std::vector<Twin> twins_;
  std::vector<PlayerClips> player_clips_;
  std::set<const Controller*> claimed_;
  ControllerDescription scratch_;
};

}  // namespace sinew
