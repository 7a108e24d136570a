#include "scene/reloading.hpp"

#include <algorithm>
#include <map>

#include "core/errors.hpp"

namespace sinew {
namespace {

using SharedSet = std::shared_ptr<const ClipSet>;

// The set itself if the reload does not concern it.
Result<SharedSet> bring_up_to_date(const SharedSet& set, const Landing& reload) {
  std::vector<std::shared_ptr<const Clip>> before;
  for (const BoundClip& bound : set->clips()) before.push_back(bound.clip());
  std::vector<std::shared_ptr<const Clip>> after = before;
  if (reload.clip) {
    std::ranges::replace(after, reload.replaced_clip, reload.clip);
  } else if (set == reload.replaced_prefab->clip_set || (!before.empty() && before == reload.replaced_prefab->clips)) {
    after = reload.prefab->clips;
  }
  if (after == before) return set;
  return ClipSet::create(set->skeleton(), after);
}

}  // namespace

Result<void> swap_reloaded_clips(const Landing& reload, Instances& instances) {
  std::map<SharedSet, Result<SharedSet>> successors;  // A crowd that shared one set goes on sharing one.
  Result<void> outcome;
  for (std::uint32_t index = 0; index < instances.slot_count(); ++index) {
    if (!instances.is_live(index)) continue;
    ClipPlayer& player = *instances[index].player;
    const SharedSet set = player.clips();
    if (!set) continue;
    if (!successors.contains(set)) successors.emplace(set, bring_up_to_date(set, reload));
    const Result<SharedSet>& successor = successors.at(set);
    if (successor && *successor == set) continue;
    const Result<void> swapped = successor ? player.set_clips(*successor) : successor.error();
    if (outcome) outcome = swapped;
  }
  return outcome;
}

}  // namespace sinew
