#include "sinew/anim/blend_space.hpp"

#include "anim/graphs/blend_layout.hpp"
#include "anim/graphs/graph_checks.hpp"
#include "anim/graphs/graph_codec.hpp"
#include "anim/root_path.hpp"
#include "core/float_mode.hpp"
#include "sinew/core/hash.hpp"

namespace sinew {

BlendSpace::BlendSpace() = default;
BlendSpace::~BlendSpace() = default;

Result<std::shared_ptr<const BlendSpace>> BlendSpace::create(const std::shared_ptr<const ClipSet>& clips,
                                                             BlendSpaceDef def) {
  if (!clips) return make_error(ErrorCode::invalid_argument, "the clip set is null");
  const StandardFloatMode mode;
  DefPlace place;
  if (const Result<void> checked = check_samples(def.samples, place); !checked) return at_place(place, checked.error());
  SINEW_TRY(check_root_motion(def.root_motion, *clips->skeleton()));

  std::shared_ptr<BlendSpace> space(new BlendSpace);
  std::vector<Vec2> positions;
  std::vector<std::byte> content;
  ByteWriter writer(content);
  write_blend_space(def, writer);
  for (const BlendSampleDef& sample : def.samples) {
    SINEW_ASSIGN(const int index, clips->find(sample.clip));
    space->clips_.push_back(clips->clips()[index]);
    writer.write(space->clips_.back().clip()->content_hash());
    positions.push_back(sample.position);
  }
  SINEW_ASSIGN(BlendLayout layout, BlendLayout::create(positions));
  space->layout_ = std::make_unique<BlendLayout>(std::move(layout));
  space->content_hash_ = hash_bytes(content);
  space->def_ = std::move(def);
  return space;
}

BlendShares BlendSpace::shares_at(Vec2 position) const {
  if (!is_finite(position)) return {{{0, 1}}};
  const StandardFloatMode mode;
  return layout_->shares_at(position);
}

}  // namespace sinew
