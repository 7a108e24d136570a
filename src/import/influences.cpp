#include "import/influences.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "import/source_errors.hpp"

namespace sinew {
namespace {

struct Influence {
  float slot = 0;
  float weight = 0;
};

// A slot without weight is often garbage, so it is dropped unseen.
Result<void> gather(std::span<const InfluenceSet> sets, std::size_t vertex, std::vector<Influence>& influences) {
  influences.clear();
  for (const InfluenceSet& set : sets) {
    for (std::size_t i = vertex * InfluenceSet::width; i < (vertex + 1) * InfluenceSet::width; ++i) {
      if (!is_finite(set.weights[i])) return malformed("a weight of vertex ", vertex, " is NaN or infinite");
      if (set.weights[i] > 0) influences.push_back({set.slots[i], set.weights[i]});
    }
  }
  std::ranges::sort(influences, {}, [](Influence influence) { return std::pair(-influence.weight, influence.slot); });
  return {};
}

bool is_slot(float value) {
  return value >= 0 && value <= std::numeric_limits<std::uint16_t>::max() && value == floor(value);
}

}  // namespace

Result<InfluenceRepairs> set_influences(std::span<const InfluenceSet> sets, MeshDef& mesh) {
  InfluenceRepairs repairs;
  std::vector<std::array<Influence, Mesh::max_influences>> kept(mesh.positions.size());
  std::vector<Influence> influences;
  mesh.influence_count = 1;
  for (std::size_t vertex = 0; vertex < kept.size(); ++vertex) {
    SINEW_TRY(gather(sets, vertex, influences));
    if (influences.empty()) {
      influences.push_back({sets[0].slots[vertex * InfluenceSet::width], 1});
      ++repairs.weightless;
    } else if (influences.size() > Mesh::max_influences) {
      influences.resize(Mesh::max_influences);
      ++repairs.crowded;
    }
    float sum = 0;
    for (const auto [slot, weight] : influences) {
      if (!is_slot(slot)) return malformed("vertex ", vertex, " names joint ", slot, ", which is no index");
      sum += weight;
    }
    std::ranges::transform(influences, kept[vertex].begin(), [sum](Influence i) {
      return Influence{i.slot, i.weight / sum};
    });
    mesh.influence_count = std::max(mesh.influence_count, static_cast<int>(influences.size()));
  }

  for (const auto& vertex : kept) {
    for (const auto [slot, weight] : std::span(vertex).first(mesh.influence_count)) {
      mesh.slots.push_back(static_cast<std::uint16_t>(slot));
      mesh.weights.push_back(weight);
    }
  }
  return repairs;
}

}  // namespace sinew
