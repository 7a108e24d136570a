// Which pairs the user has been told are touching. A pair with triangles touches while any of its patches does.
#include <algorithm>

#include "physics/filter.hpp"
#include "physics/narrow_phase.hpp"

namespace sinew {

void NarrowPhase::doubt_touch(std::int32_t link) {
  doubted_.push_back(pairs_[link].head != none ? pairs_[link].head : link);
}

void NarrowPhase::report_touches() {
  std::erase_if(doubted_, [&](std::int32_t link) { return !is_live_pair(link); });
  std::ranges::sort(doubted_, {}, [&](std::int32_t link) { return pairs_[link].colliders; });
  for (const std::int32_t link : doubted_) {
    const auto is_touching = [&](std::int32_t contact) {
      const Lane<ContactBlock> lane = graph_.contact_lane(contact);
      return lane.block.is_touching[lane.index] != 0;
    };
    bool touches = graph_[link].kind == LinkKind::contact && is_touching(link);
    for (std::int32_t patch = pairs_[link].next_patch; patch != none; patch = pairs_[patch].next_patch) {
      touches = touches || is_touching(patch);
    }
    set_touching(link, touches);
  }
  doubted_.clear();
}

// A link that was doubted may have gone since, and been used again.
bool NarrowPhase::is_live_pair(std::int32_t link) const {
  const LinkKind kind = graph_[link].kind;
  return (kind == LinkKind::nearby || kind == LinkKind::contact) && pairs_[link].head == none;
}

void NarrowPhase::set_touching(std::int32_t link, bool touches) {
  Pair& pair = pairs_[link];
  if (pair.is_touching == touches) return;
  pair.is_touching = touches;
  events_.contacts.push_back({touches ? ContactEventKind::begin : ContactEventKind::end,
                              ref_of(bodies_, pair.colliders.a), ref_of(bodies_, pair.colliders.b)});
}

}  // namespace sinew
