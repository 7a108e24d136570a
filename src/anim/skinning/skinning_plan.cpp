#include "anim/skinning/skinning_plan.hpp"

#include <algorithm>
#include <span>

#include "core/float_mode.hpp"

namespace sinew {
namespace {

// As multiples of what one gathered term costs.
constexpr int shared_slot_cost = 5, gathering_cost = 16;

// The slots that move one vertex, each once and in order.
struct VertexTerms {
  void add(std::uint16_t slot, float weight) {
    int at = 0;
    while (at < count && slots[at] < slot) ++at;
    if (at == count || slots[at] != slot) {
      for (int later = count++; later > at; --later) {
        slots[later] = slots[later - 1];
        weights[later] = weights[later - 1];
      }
      slots[at] = slot;
      weights[at] = 0;
    }
    weights[at] += weight;
  }

  float weight_of(std::uint16_t slot) const {
    const auto at = std::find(slots, slots + count, slot) - slots;
    return at < count ? weights[at] : 0;
  }

  std::uint16_t slots[Mesh::max_influences] = {};
  float weights[Mesh::max_influences] = {};
  int count = 0;
};

VertexTerms terms_of(const MeshDef& def, std::size_t vertex) {
  VertexTerms terms;
  if (def.influence_count == 0) terms.add(0, 1);
  for (std::size_t at = vertex * def.influence_count; at < (vertex + 1) * def.influence_count; ++at) {
    if (def.weights[at] > 0) terms.add(def.slots[at], def.weights[at]);
  }
  return terms;
}

class SkinningPlanner {
 public:
  void add_block(std::span<const VertexTerms, block_width> vertices) {
    int term_count = 0;
    bool is_unweighted = true;
    slots_.clear();
    for (const VertexTerms& vertex : vertices) {
      term_count += vertex.count;
      is_unweighted = is_unweighted && vertex.weights[0] == 1;
      for (const std::uint16_t slot : std::span(vertex.slots, vertex.count)) {
        if (std::ranges::find(slots_, slot) == slots_.end()) slots_.push_back(slot);
      }
    }
    std::ranges::sort(slots_);
    if (slots_.size() == 1 && is_unweighted) return extend_run(SkinningPlan::Kind::rigid, 1);
    const bool shares = std::ssize(slots_) * shared_slot_cost <= term_count + gathering_cost;
    shares ? add_shared(vertices) : add_gathered(vertices, term_count);
  }

  SkinningPlan finish() && {
    plan_.runs.shrink_to_fit();
    plan_.slots.shrink_to_fit();
    plan_.weights.shrink_to_fit();
    plan_.terms.shrink_to_fit();
    return std::move(plan_);
  }

 private:
  void add_shared(std::span<const VertexTerms, block_width> vertices) {
    extend_run(SkinningPlan::Kind::shared, static_cast<int>(slots_.size()));
    for (const std::uint16_t slot : slots_) {
      std::ranges::transform(vertices, plan_.weights.emplace_back().lanes,
                             [slot](const VertexTerms& vertex) { return vertex.weight_of(slot); });
    }
  }

  void add_gathered(std::span<const VertexTerms, block_width> vertices, int term_count) {
    plan_.runs.push_back({end_vertex(), end_vertex() + block_width, static_cast<std::uint32_t>(plan_.terms.size()), 0,
                          static_cast<std::uint8_t>(term_count), SkinningPlan::Kind::gathered});
    for (int term = 0; term < Mesh::max_influences; ++term) {
      for (std::uint16_t lane = 0; lane < block_width; ++lane) {
        const VertexTerms& vertex = vertices[lane];
        if (term < vertex.count) plan_.terms.push_back({lane, vertex.slots[term], vertex.weights[term]});
      }
    }
  }

  int end_vertex() const { return plan_.runs.empty() ? 0 : plan_.runs.back().end_vertex; }

  void extend_run(SkinningPlan::Kind kind, int term_count) {
    std::vector<SkinningPlan::Run>& runs = plan_.runs;
    if (runs.empty() || runs.back().kind != kind ||
        !std::ranges::equal(std::span(plan_.slots).subspan(runs.back().first_slot), slots_)) {
      runs.push_back({end_vertex(), end_vertex(), static_cast<std::uint32_t>(plan_.slots.size()),
                      static_cast<std::uint32_t>(plan_.weights.size()), static_cast<std::uint8_t>(term_count), kind});
      plan_.slots.insert(plan_.slots.end(), slots_.begin(), slots_.end());
    }
    runs.back().end_vertex += block_width;
  }

  SkinningPlan plan_;
  std::vector<std::uint16_t> slots_;  // Of the block at hand.
};

}  // namespace

std::shared_ptr<const SkinningPlan> SkinningPlan::create(const MeshDef& def) {
  const StandardFloatMode mode;
  SkinningPlanner planner;
  const std::size_t count = def.positions.size();
  for (std::size_t first = 0; first < count; first += block_width) {
    VertexTerms vertices[block_width];  // Spare lanes repeat the last vertex.
    for (int lane = 0; lane < block_width; ++lane) vertices[lane] = terms_of(def, std::min(first + lane, count - 1));
    planner.add_block(vertices);
  }
  return std::make_shared<const SkinningPlan>(std::move(planner).finish());
}

}  // namespace sinew
