#include "physics/particle_schedule.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

namespace sinew {
namespace {

constexpr int entries_per_piece = 2048;
constexpr int lists_per_piece = 4;
constexpr int color_count = 32;
constexpr std::size_t usual_batches = 128;

int grade_of(const ParticleConstraint& constraint) {
  return constraint.lateness * constraint_kind_count + static_cast<int>(constraint.kind);
}

/// With room to spare, so that a count that wavers does not make a steady step allocate.
template <class Item>
void resize_with_room(std::pmr::vector<Item>& items, std::size_t size) {
  if (size > items.capacity()) items.reserve(size + size / 2 + usual_batches);
  items.resize(size);
}

void fill_lane(ParticleBlock& block, int lane, const ParticleConstraint& constraint) {
  block.a[lane] = constraint.a;
  block.b[lane] = constraint.b;
  set_lane(block.offset, lane, constraint.offset);
  block.distance[lane] = constraint.distance;
  block.friction_or_side[lane] = constraint.kind == ConstraintKind::link ? constraint.side : constraint.friction;
  block.restitution[lane] = constraint.restitution;
  set_lane(block.impulse, lane, constraint.impulse);
}

}  // namespace

ParticleSchedule::ParticleSchedule(Allocator* allocator)
    : cursors_(allocator),
      entries_(allocator),
      taken_(allocator),
      batches_(allocator),
      batch_ends_(allocator),
      blocks_(allocator),
      ties_(allocator) {}

void ParticleSchedule::build(std::span<const std::span<ParticleConstraint>> lists, int row_count, Team& team) {
  const auto starts = sort_by_grade(lists, team);
  taken_.resize(row_count);
  batches_.clear();
  batches_.reserve(usual_batches);
  batch_ends_.clear();
  batch_ends_.reserve(usual_batches);
  ties_.clear();
  block_count_ = 0;
  for (int grade = 0; grade < grade_count; ++grade) {
    const auto kind = static_cast<ConstraintKind>(grade % constraint_kind_count);
    std::span<Entry> entries = std::span(entries_).subspan(starts[grade], starts[grade + 1] - starts[grade]);
    if (!is_tie(kind)) {
      while (!entries.empty()) entries = add_batches(entries, kind);
    } else if (!entries.empty()) {
      batches_.push_back({kind, static_cast<int>(ties_.size()), static_cast<int>(entries.size())});
      for (const Entry& entry : entries) ties_.push_back(entry.constraint);
    }
  }
  fill_blocks(row_count, team);
}

/// A counting sort. Returns where each grade starts.
std::array<int, ParticleSchedule::grade_count + 1> ParticleSchedule::sort_by_grade(
    std::span<const std::span<ParticleConstraint>> lists, Team& team) {
  const auto for_each_constraint = [&](const auto& visit) {
    team.parallel_for(static_cast<int>(lists.size()), lists_per_piece, [&](int begin, int end, int) {
      for (int list = begin; list < end; ++list) {
        for (ParticleConstraint& constraint : lists[list]) visit(constraint, cursors_[list][grade_of(constraint)]);
      }
    });
  };

  std::atomic<bool> can_bounce = false;
  cursors_.assign(lists.size(), {});
  for_each_constraint([&](const ParticleConstraint& constraint, int& count) {
    ++count;
    if (constraint.restitution > 0 && !can_bounce.load(std::memory_order_relaxed)) can_bounce = true;
  });
  can_bounce_ = can_bounce;

  std::array<int, grade_count + 1> starts{};
  for (int grade = 0; grade < grade_count; ++grade) {
    int next = starts[grade];
    for (auto& cursors : cursors_) next += std::exchange(cursors[grade], next);
    starts[grade + 1] = next;
  }
  resize_with_room(entries_, starts.back());
  for_each_constraint([&](ParticleConstraint& constraint, int& cursor) {
    entries_[cursor++] = {&constraint, constraint.a, constraint.b};
  });
  return starts;
}

/// Gives each entry the first colour that neither of its particles has. Returns those for which none was left.
std::span<ParticleSchedule::Entry> ParticleSchedule::add_batches(std::span<Entry> entries, ConstraintKind kind) {
  std::array<int, color_count> cursors{};
  std::size_t colored = 0;
  for (Entry& entry : entries) {
    std::uint32_t &at_a = taken_[entry.a], &at_b = taken_[entry.b == none ? entry.a : entry.b];
    const int color = std::countr_one(at_a | at_b);
    if (color == color_count) continue;
    at_a |= 1U << color;
    at_b |= 1U << color;
    ++cursors[color];
    entry.lane = color;
    if (&entry != &entries[colored]) std::swap(entry, entries[colored]);
    ++colored;
  }

  for (int& cursor : cursors) {
    if (cursor == 0) break;
    const int size = std::exchange(cursor, block_count_ * block_width);
    batches_.push_back({kind, block_count_, (size + block_width - 1) / block_width});
    batch_ends_.push_back(cursor + size);
    block_count_ += batches_.back().count;
  }
  for (Entry& entry : entries.first(colored)) {
    entry.lane = cursors[entry.lane]++;
    taken_[entry.a] = taken_[entry.b == none ? entry.a : entry.b] = 0;
  }
  return entries.subspan(colored);
}

void ParticleSchedule::fill_blocks(int row_count, Team& team) {
  if (std::cmp_less(blocks_.size(), block_count_)) resize_with_room(blocks_, block_count_);
  const ParticleConstraint spare{.a = row_count, .b = row_count, .offset = y_axis};
  for (const std::int32_t end : batch_ends_) {
    for (int lane = end; lane % block_width != 0; ++lane)
      fill_lane(blocks_[lane / block_width], lane % block_width, spare);
  }
  team.parallel_for(static_cast<int>(entries_.size()), entries_per_piece, [&](int begin, int end, int) {
    for (const Entry& entry : std::span(entries_).subspan(begin, end - begin)) {
      if (entry.lane != none) fill_lane(blocks_[entry.lane / block_width], entry.lane % block_width, *entry.constraint);
    }
  });
}

void ParticleSchedule::keep_impulses(Team& team) {
  team.parallel_for(static_cast<int>(entries_.size()), entries_per_piece, [&](int begin, int end, int) {
    for (const Entry& entry : std::span(entries_).subspan(begin, end - begin)) {
      if (entry.lane == none) continue;
      entry.constraint->impulse = get_lane(blocks_[entry.lane / block_width].impulse, entry.lane % block_width);
    }
  });
}

}  // namespace sinew
