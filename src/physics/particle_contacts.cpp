#include "physics/particle_contacts.hpp"

#include <algorithm>
#include <optional>

#include "sinew/core/hash.hpp"

namespace sinew {
namespace {

constexpr int rows_per_chunk = 256;
/// Room for this many contacts a particle is made at once, so that stray ones do not make a steady step allocate.
constexpr std::size_t usual_contacts = 2;

/// A contact with a shape is the same as before if its normal has turned less than this.
constexpr float min_same_cosine = 0.9F;

/// Either may be stopped during the step, as in a falling column that lands, so moving away earns a particle nothing.
std::optional<ParticleConstraint> contact_between(const Grain& a, const Grain& b, float dt) {
  const Vec3 offset = a.position - b.position;
  const float touching = a.radius + b.radius, apart = length(offset);
  const float approach_a = -dot(offset, a.velocity), approach_b = dot(offset, b.velocity);  // Times `apart`.
  if ((apart - touching * (1 + particle_margin)) * apart > (max(approach_a, 0) + max(approach_b, 0)) * dt) return {};
  if ((a.is_kinematic && b.is_kinematic) || !filters_allow(a, b)) return {};

  const std::uint32_t seed = static_cast<std::uint32_t>(a.particle) << 16 ^ static_cast<std::uint32_t>(b.particle);
  return {{.partner = b.particle,
           .offset = with_direction(offset, touching, seed),
           .distance = touching,
           .friction = sqrt(a.friction * b.friction),
           .restitution = max(a.restitution, b.restitution),
           .lateness = lateness_of(apart - touching, -(approach_a + approach_b) / max(apart, 1e-9F), dt)}};
}

}  // namespace

Vec3 with_direction(Vec3 offset, float distance, std::uint32_t seed) {
  const float least = 1e-4F * distance;
  if (length_squared(offset) >= square(least)) return offset;
  const std::uint64_t bits = hash_bytes({}, seed);
  const auto part = [&](int shift) { return static_cast<float>(bits >> shift & 0xFFFF) - 32767.5F; };
  return normalize(Vec3{part(0), part(16), part(32)}) * least;
}

void ParticleContacts::find(const ParticleGrid& grid, const ParticleObstacles& obstacles, ParticleStore& store,
                            float dt, float carry_scale, Team& team) {
  const std::span<const Grain> grains = grid.grains();
  const int count = static_cast<int>(grains.size()), chunk_count = (count + rows_per_chunk - 1) / rows_per_chunk;
  chunks_.swap(last_chunks_);
  chunks_.resize(chunk_count);

  const auto add_contacts = [&](std::int32_t row, Chunk& chunk) {
    const Grain& grain = grains[row];
    const std::size_t first = chunk.size();
    obstacles.add_contacts(row, chunk);
    for (ParticleConstraint& contact : std::span(chunk).subspan(first)) {
      contact.impulse = last_impulse(grain, contact) * carry_scale;
    }
    grid.for_each_neighbor(row, [&](std::int32_t other) {
      std::optional<ParticleConstraint> contact = contact_between(grain, grains[other], dt);
      if (!contact) return;
      contact->a = row;
      contact->b = other;
      contact->impulse = last_impulse(grain, grains[other]) * carry_scale;
      chunk.push_back(*contact);
    });
  };
  team.parallel_for(chunk_count, 1, [&](int begin, int end, int) {
    for (int index = begin; index < end; ++index) {
      Chunk& chunk = chunks_[index];
      chunk.clear();
      chunk.reserve(usual_contacts * rows_per_chunk);
      for (int row = index * rows_per_chunk; row < std::min(count, (index + 1) * rows_per_chunk); ++row) {
        const auto first = static_cast<std::int32_t>(chunk.size());
        add_contacts(row, chunk);
        store.columns().contacts[grid.place_of(row)] = {index, first, static_cast<std::int32_t>(chunk.size()) - first};
      }
    }
  });
}

void ParticleContacts::clear() {
  for (Chunk& chunk : chunks_) chunk.clear();
}

ParticleContacts::Chunk& ParticleContacts::restart() {
  clear();
  if (chunks_.empty()) chunks_.emplace_back();
  return chunks_.front();
}

std::span<const ParticleConstraint> ParticleContacts::last_contacts(const Grain& grain) const {
  const ContactRun& run = grain.last_contacts;
  if (run.count == 0) return {};
  return std::span(last_chunks_[run.chunk]).subspan(run.first, run.count);
}

// Either of the two may have been the one to find the other.
Vec3 ParticleContacts::last_impulse(const Grain& a, const Grain& b) const {
  if (a.last_contacts.chunk < 0 || b.last_contacts.chunk < 0) return {};
  for (const ParticleConstraint& last : last_contacts(a)) {
    if (last.partner == b.particle) return last.impulse;
  }
  for (const ParticleConstraint& last : last_contacts(b)) {
    if (last.partner == a.particle) return -last.impulse;
  }
  return {};
}

Vec3 ParticleContacts::last_impulse(const Grain& grain, const ParticleConstraint& with_shape) const {
  Vec3 impulse;
  float best = min_same_cosine;
  for (const ParticleConstraint& last : last_contacts(grain)) {
    if (last.partner >= 0) break;  // Those with shapes come first.
    if (last.partner != with_shape.partner || dot(last.offset, with_shape.offset) <= best) continue;
    best = dot(last.offset, with_shape.offset);
    impulse = last.impulse;
  }
  return impulse;
}

}  // namespace sinew
