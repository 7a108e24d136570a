#include "anim/matrix_queue.hpp"

#include <algorithm>
#include <utility>

namespace sinew {

void MatrixQueue::add(SkinState& skin, const Pose& source, const SkinState& upcoming) {
  if (skin.bindings.size() != 1) return skin.build_matrices(source, upcoming.pose);
  entries_[count_++] = {&skin, &source, &upcoming};
  if (count_ == entries_.size()) flush();
}

void MatrixQueue::flush() {
  std::span<Entry> waiting(entries_.data(), std::exchange(count_, 0));
  while (!waiting.empty()) {
    const SkinBinding* binding = waiting.front().skin->bindings.front().get();
    const auto others = std::partition(waiting.begin(), waiting.end(), [binding](const Entry& entry) {
      return entry.skin->bindings.front().get() == binding;
    });
    build_together({waiting.begin(), others});
    waiting = {others, waiting.end()};
  }
}

void MatrixQueue::build_together(std::span<const Entry> entries) {
  std::array<CrowdMember, block_width> crowd;
  std::ranges::transform(entries, crowd.begin(), [](const Entry& entry) {
    SkinState& skin = *entry.skin;
    const GroupSet moved = entry.source == &skin.pose && !skin.layers_changed ? skin.moved : all_groups;
    return CrowdMember{entry.source->blocks().data(), skin.matrices.data(), moved, entry.upcoming->pose.blocks().data(),
                       entry.upcoming->matrices.data()};
  });
  const SkinBinding& binding = *entries.front().skin->bindings.front();
  const std::size_t done = kernel::crowd_to_skin_matrices(binding, {crowd.data(), entries.size()});
  for (const Entry& entry : entries.subspan(done)) entry.skin->build_matrices(*entry.source, entry.upcoming->pose);
}

}  // namespace sinew
