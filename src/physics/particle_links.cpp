#include "physics/particle_links.hpp"

#include <algorithm>
#include <numeric>

#include "physics/particle_obstacles.hpp"

namespace sinew {
namespace {

float side_of(ParticleLinkKind kind) {
  return kind == ParticleLinkKind::rod ? 0.0F : kind == ParticleLinkKind::cable ? -1.0F : 1.0F;
}

template <class Tag>
std::int32_t slot_of(Id<Tag> id) {
  return static_cast<std::int32_t>(id.index);
}

}  // namespace

ParticleLinks::ParticleLinks(const ParticleStore& store, const Bodies& bodies, Allocator* allocator)
    : store_(store),
      bodies_(bodies),
      links_(allocator),
      terms_(allocator),
      starts_(allocator),
      strands_(allocator),
      is_linked_(allocator),
      on_bodies_(allocator) {}

ParticleLinkId ParticleLinks::add(ParticleLinkDef def) {
  if (def.body) def.anchor = to_local(bodies_.transform(slot_of(def.body)), def.anchor);
  is_listed_ = false;
  const ParticleLinkId id = links_.insert({.def = def});
  terms_.resize(links_.slot_count());
  terms_[id.index] = {};
  write_terms(slot_of(id));
  return id;
}

void ParticleLinks::set_length(std::int32_t link, float length) {
  links_[link].def.length = length;
  write_terms(link);
}

void ParticleLinks::write_terms(std::int32_t link) {
  const ParticleLinkDef& def = links_[link].def;
  const float side = side_of(def.kind);
  terms_[link] = {def.length.value_or(0), side, side == 0 ? 0 : def.restitution, terms_[link].tension};
}

void ParticleLinks::finish_restore() {
  for_each([&](std::int32_t link) { write_terms(link); });
  is_listed_ = false;
}

void ParticleLinks::remove(std::int32_t link) {
  links_.erase(links_.id_at(link));
  is_listed_ = false;
}

void ParticleLinks::note_gone(std::int32_t particle) {
  if (std::cmp_less(particle, is_linked_.size()) && is_linked_[particle]) is_listed_ = false;
}

bool ParticleLinks::has_ends(const ParticleLink& link) const {
  const ParticleLinkDef& def = link.def;
  return store_.ids().contains(def.particle) && (!def.other || store_.ids().contains(def.other)) &&
         (!def.body || bodies_.ids().contains(def.body));
}

Vec3 ParticleLinks::far_end(const ParticleLink& link) const {
  const ParticleLinkDef& def = link.def;
  if (def.other) return store_.position(slot_of(def.other));
  return def.body ? transform_point(bodies_.transform(slot_of(def.body)), def.anchor) : def.anchor;
}

void ParticleLinks::remove_loose(FunctionRef<void(const ParticleLinkDef&)> visit) {
  if (is_listed_ && std::ranges::all_of(on_bodies_, [&](std::int32_t link) { return has_ends(links_[link]); })) return;
  for_each([&](std::int32_t link) {
    if (has_ends(links_[link])) return;
    visit(links_[link].def);
    remove(link);
  });
  list_strands();
}

// A counting sort.
void ParticleLinks::list_strands() {
  const std::size_t particle_count = links_.size() > 0 ? store_.ids().slot_count() : 0;
  is_linked_.assign(particle_count, false);
  starts_.assign(particle_count + 2, 0);
  on_bodies_.clear();
  for_each([&](std::int32_t link) {
    const ParticleLinkDef& def = links_[link].def;
    ++starts_[def.particle.index + 2];
    is_linked_[def.particle.index] = true;
    if (def.other) is_linked_[def.other.index] = true;
    if (def.body) on_bodies_.push_back(link);
  });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  strands_.resize(starts_.back());
  for_each([&](std::int32_t link) {
    const ParticleLinkDef& def = links_[link].def;
    strands_[starts_[def.particle.index + 1]++] = {link, def.other ? slot_of(def.other) : none};
  });
  is_listed_ = true;
}

inline std::span<const ParticleLinks::Strand> ParticleLinks::strands_of(std::int32_t particle) const {
  if (std::cmp_greater_equal(particle + 1, starts_.size())) return {};
  return std::span(strands_).subspan(starts_[particle], starts_[particle + 1] - starts_[particle]);
}

/// Given its ends and its `partner`. `offset` and `velocity` are those of `a`, from the other end.
inline void ParticleLinks::fill(ParticleConstraint& constraint, Vec3 offset, Vec3 velocity, float dt,
                                float carry_time) const {
  const Terms terms = terms_[constraint.partner];
  offset = with_direction(offset, terms.length, constraint.partner);
  const float apart = length(offset), inverse_apart = 1 / apart;
  const float last_gap = apart - terms.length + dot(offset, velocity) * inverse_apart * dt;
  constraint.lateness = lateness_of(terms.side != 0 ? last_gap * terms.side : -abs(last_gap), dt);
  constraint.offset = offset;
  constraint.distance = terms.length;
  constraint.friction_or_side = terms.side;
  constraint.restitution = terms.restitution;
  constraint.impulse = offset * (-terms.tension * carry_time * inverse_apart);
}

void ParticleLinks::fill_anchor(ParticleTie& tie, const Grain& grain, float dt, float carry_time) const {
  const ParticleLink& link = links_[tie.partner];
  const Vec3 end = far_end(link);
  Vec3 velocity = grain.velocity();
  if (link.def.body) {
    tie.body = slot_of(link.def.body);
    tie.arm = end - bodies_.pose(tie.body).position;
    velocity -= velocity_of_body_at(bodies_.rows(), tie.body, end);
  }
  fill(tie, grain.position() - end, velocity, dt, carry_time);
}

// Ends first and the rest after, since short loops wait for many scattered reads at once.
void ParticleLinks::add_constraints(const ParticleTree& tree, int tile, float dt, float carry_time,
                                    std::pmr::vector<ParticleConstraint>& inner,
                                    std::pmr::vector<ParticleConstraint>& outer,
                                    std::pmr::vector<ParticleTie>& anchors) const {
  if (strands_.empty()) return;
  const std::span<const Grain> grains = tree.grains();
  const RowRange rows = tree.rows_of_tile(tile);
  const auto particle_after = [&](std::int32_t row, int lead) {
    return grains[std::min(row + lead, rows.end - 1)].particle;
  };
  for (std::int32_t row = rows.begin; row < rows.end; ++row) {
    prefetch(starts_[std::min<std::size_t>(particle_after(row, 24), starts_.size() - 1)]);
    for (const Strand& strand : strands_of(particle_after(row, 12))) prefetch(strand);
    for (const Strand strand : strands_of(grains[row].particle)) {
      if (strand.other == none) {
        anchors.push_back({{.a = row, .partner = strand.link}, ConstraintKind::anchor});
        fill_anchor(anchors.back(), grains[row], dt, carry_time);
        continue;
      }
      prefetch(terms_[strand.link]);
      const std::int32_t other = tree.row_of(strand.other);
      ParticleConstraint& constraint = (other / rows_per_tile == tile ? inner : outer).emplace_back();
      constraint.a = row;
      constraint.b = other;
      constraint.partner = strand.link;
    }
  }
  for (auto* constraints : {&inner, &outer}) {
    for (ParticleConstraint& constraint : *constraints) {
      const Grain &a = grains[constraint.a], &b = grains[constraint.b];
      fill(constraint, a.position() - b.position(), a.velocity() - b.velocity(), dt, carry_time);
    }
  }
}

void ParticleLinks::keep_tensions(std::span<const ParticleTile> tiles, float duration, Team& team) {
  const auto keep_batch = [&](const ParticleBatch& batch) {
    batch.for_each([&](const ParticleBlock& block, int lane) {
      const AimedLinks& aim = batch.aim_of(block);
      terms_[block.partner[lane]].tension = (aim.side[lane] < 0 ? aim.push[lane] : -aim.push[lane]) / duration;
    });
  };
  team.parallel_for(static_cast<int>(tiles.size()), 1, [&](int begin, int end, int) {
    for (const ParticleTile& tile : tiles.subspan(begin, end - begin)) {
      keep_batch(tile.inner_links);
      keep_batch(tile.outer_links);
      for (const ParticleTie& tie : tile.ties) {
        if (tie.kind != ConstraintKind::anchor) continue;
        ParticleLink& link = links_[tie.partner];
        link.last_anchor = far_end(link);
        const Vec3 inwards = normalize(link.last_anchor - store_.position(slot_of(link.def.particle)));
        terms_[tie.partner].tension = dot(tie.impulse, inwards) / duration;
      }
    }
  });
}

}  // namespace sinew
