#include "anim/player_extras.hpp"

#include "anim/root_path.hpp"
#include "core/errors.hpp"

namespace sinew {
namespace {

struct SavedExtras {
  std::uint64_t broken_off_hash;
  double broken_off_at;
  std::int32_t root_joint;
  std::uint8_t x, y, z, yaw;
};

}  // namespace

void PlayerExtras::save(ByteWriter& writer) const {
  const RootMotionDef& root = root_motion;
  writer.write(SavedExtras{broken_off ? broken_off->content_hash() : 0, broken_off ? broken_off_at : 0, root.joint,
                           root.x, root.y, root.z, root.yaw});
  fades.save(writer);
}

Result<void> PlayerExtras::restore(ByteReader& reader, const ClipSet* clips, const std::shared_ptr<const Clip>& stray) {
  const auto saved = reader.read<SavedExtras>();
  const RootMotionDef root{saved.root_joint, saved.x != 0, saved.y != 0, saved.z != 0, saved.yaw != 0};
  if (!reader.ok() || (clips != nullptr && !check_root_motion(root, *clips->skeleton()))) {
    return make_error(ErrorCode::malformed, "the saved state of a clip player is damaged or cut short");
  }
  SINEW_TRY(fades.restore(reader, clips));
  root_motion = root;
  const BoundClip* bound = find_by_hash(clips, saved.broken_off_hash);
  const bool is_stray = stray && stray->content_hash() == saved.broken_off_hash;
  broken_off = bound != nullptr ? bound->clip() : is_stray ? stray : nullptr;
  broken_off_at = saved.broken_off_at;
  return {};
}

void PlayerExtras::clear() {
  root_motion = {};
  broken_off = nullptr;
  fades.clear();
}

}  // namespace sinew
