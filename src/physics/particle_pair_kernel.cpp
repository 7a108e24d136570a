// Three sieves, none of which branches on what it finds: the balls in a leaf's box, those that overlap each ball of the
// leaf, and the particles that can close their gaps.
#include "physics/particle_pair_kernel.hpp"

#include <algorithm>

#include "physics/particle_constraint.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particle_pair_kernel.cpp"
#include <hwy/foreach_target.h>

#include "physics/body_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

/// Packs the chosen lanes of vectors. Highway's Compress would copy its table to the stack at each call.
class LaneChoice {
 public:
  HWY_INLINE explicit LaneChoice(WideMask chosen) : chosen_(chosen) {}

  HWY_INLINE int count() const { return static_cast<int>(hn::CountTrue(FloatTag(), chosen_)); }

  /// Writes a whole vector, which starts with the chosen lanes.
  template <class Tag>
  HWY_INLINE void store(hn::Vec<Tag> values, Tag tag, hn::TFromD<Tag>* to) const {
#if HWY_TARGET == HWY_SCALAR || HWY_MAX_BYTES > 32
    hn::StoreU(hn::Compress(values, hn::RebindMask(tag, chosen_)), tag, to);
#else
    std::uint8_t bits[8];
    hn::StoreMaskBits(FloatTag(), chosen_, bits);
    const WideInt lanes = hn::LoadU(IntTag(), lanes_of_bits[bits[0]].data());
    hn::StoreU(hn::TableLookupLanes(values, hn::IndicesFromVec(tag, lanes)), tag, to);
#endif
  }

 private:
  static constexpr auto lanes_of_bits = [] {
    std::array<std::array<std::int32_t, 8>, 256> table{};
    for (unsigned bits = 0; bits < table.size(); ++bits) {
      for (unsigned rest = bits, count = 0; rest != 0; rest &= rest - 1) table[bits][count++] = std::countr_zero(rest);
    }
    return table;
  }();

  WideMask chosen_;
};

HWY_INLINE WideMask first_lanes(int count) { return hn::Iota(FloatTag(), 0) < splat(static_cast<float>(count)); }
HWY_INLINE WideFloat load_from(const float* values) { return hn::LoadU(FloatTag(), values); }

class PairSieve {
 public:
  PairSieve(const ParticleTree& tree, const ParticleTree& others, float dt, FunctionRef<void(const NearPairs&)> visit)
      : tree_(tree), others_(others), dt_(dt), visit_(visit) {}

  /// Leaves that lie close together share one search of the tree.
  void add_leaves(std::span<const std::int32_t> leaves) {
    const ParticleTree::Node& first = tree_.node(leaves.front());
    Aabb box = first.bounds;
    for (const std::int32_t leaf : leaves) box = merge(box, tree_.node(leaf).bounds);
    const auto may_meet = [&](const Grain& grain) { return others_.may_meet(grain); };
    const std::span<const Grain> grains = tree_.grains().first(tree_.node(leaves.back()).rows.end);
    if (std::ranges::none_of(grains.subspan(first.rows.begin), may_meet)) return;

    int count = 0;
    others_.search(box, first_row_for(first), [&](const ParticleTree::Node& near) {
      const int place = std::min(count++, max_near_leaves);
      near_leaves_[place] = near.rows;
      for (int axis = 0; axis < 3; ++axis) {
        near_lowers_[axis][place] = near.bounds.lower[axis];
        near_uppers_[axis][place] = near.bounds.upper[axis];
      }
    });
    for (const std::int32_t index : leaves) {
      leaf_ = &tree_.node(index);
      starts_with_leaf_ = &tree_ == &others_;
      if (count <= max_near_leaves) {
        add_near_leaves(count);
      } else {
        others_.search(leaf_->bounds, first_row_for(*leaf_),
                       [&](const ParticleTree::Node& near) HWY_ATTR { add_candidates(near.rows); });
      }
      sift_candidates();
    }
  }

  /// Either may be stopped during the step, as in a falling column that lands, so moving away earns a particle nothing.
  HWY_NOINLINE void sift_pairs() {
    const IntTag ints;
    const Grain *own = tree_.grains().data(), *others = others_.grains().data();
    const WideFloat zero = splat(0), dt = splat(dt_);
    hn::StoreU(hn::Zero(ints), ints, a_ + pair_count_);
    hn::StoreU(hn::Zero(ints), ints, b_ + pair_count_);
    int kept = 0;
    for (int first = 0; first < pair_count_; first += lane_count) {
      const WideVec4 a = gather(own, a_ + first, &Grain::sphere), b = gather(others, b_ + first, &Grain::sphere);
      const WideVec3 offset = xyz(a) - xyz(b);
      const WideFloat touching = a.w + b.w, apart = length(offset);
      // These two are times `apart`.
      const WideFloat approach_a = negate(dot(offset, xyz(gather(own, a_ + first, &Grain::motion))));
      const WideFloat approach_b = dot(offset, xyz(gather(others, b_ + first, &Grain::motion)));
      const WideFloat reach = (max(approach_a, zero) + max(approach_b, zero)) * dt;
      const LaneChoice near(
          hn::And((apart - touching * splat(1 + particle_margin)) * apart <= reach, first_lanes(pair_count_ - first)));

      const WideFloat excess = (approach_a + approach_b) / max(apart, splat(1e-9F)) - (apart - touching) / dt;
      WideInt lateness = hn::Zero(ints);
      for (const float speed : lateness_speeds) {
        lateness = lateness - hn::VecFromMask(ints, hn::RebindMask(ints, excess <= splat(speed)));
      }
      near.store(hn::Load(ints, a_ + first), ints, near_a_ + kept);
      near.store(hn::Load(ints, b_ + first), ints, near_b_ + kept);
      near.store(lateness, ints, lateness_ + kept);
      kept += near.count();
    }
    pair_count_ = 0;
    visit_({std::span(near_a_).first(kept), near_b_, lateness_});
  }

 private:
  static constexpr int max_near_leaves = 256;
  static constexpr int max_candidates = 256;
  static constexpr int max_pairs = 1024;

  std::int32_t first_row_for(const ParticleTree::Node& leaf) const { return &tree_ == &others_ ? leaf.rows.begin : 0; }

  /// Narrows `is_in` to the boxes that overlap the leaf's along one axis.
  HWY_INLINE WideMask overlapping(WideMask is_in, int axis, WideFloat lower, WideFloat upper) const {
    return hn::And(is_in,
                   hn::And(lower <= splat(leaf_->bounds.upper[axis]), upper >= splat(leaf_->bounds.lower[axis])));
  }

  HWY_INLINE void add_near_leaves(int near_count) {
    std::int32_t places[max_near_leaves + block_width];
    int count = 0;
    for (int first = 0; first < near_count; first += lane_count) {
      WideMask is_in = first_lanes(near_count - first);
      for (int axis = 0; axis < 3; ++axis) {
        is_in = overlapping(is_in, axis, load_from(near_lowers_[axis] + first), load_from(near_uppers_[axis] + first));
      }
      const LaneChoice inside(is_in);
      inside.store(hn::Iota(IntTag(), first), IntTag(), places + count);
      count += inside.count();
    }
    for (const std::int32_t place : std::span(places).first(count)) {
      if (near_leaves_[place].end > first_row_for(*leaf_)) add_candidates(near_leaves_[place]);
    }
  }

  // A leaf's own balls are all in its box, and come first.
  HWY_INLINE void add_candidates(RowRange rows) {
    if (candidate_count_ + max_leaf_rows > max_candidates) sift_candidates();
    int count = candidate_count_;
    for (std::int32_t row = rows.begin; row < rows.end; row += lane_count) {
      const WideFloat radius = load_from(others_.balls(3) + row);
      WideMask is_in = first_lanes(rows.end - row);
      for (int axis = 0; axis < 3; ++axis) {
        const WideFloat center = load_from(others_.balls(axis) + row);
        is_in = overlapping(is_in, axis, center - radius, center + radius);
      }
      const LaneChoice inside(is_in);
      for (int column = 0; column < 4; ++column) {
        inside.store(load_from(others_.balls(column) + row), FloatTag(), balls_[column] + count);
      }
      inside.store(hn::Iota(IntTag(), row), IntTag(), rows_ + count);
      count += inside.count();
    }
    candidate_count_ = count;
  }

  HWY_NOINLINE void sift_candidates() {
    const IntTag ints;
    const int candidate_count = std::exchange(candidate_count_, 0);
    const bool starts_with_leaf = std::exchange(starts_with_leaf_, false);
    hn::StoreU(splat(endless_extent), FloatTag(), balls_[0] + candidate_count);
    for (std::int32_t row = leaf_->rows.begin; row < leaf_->rows.end; ++row) {
      if (!others_.may_meet(tree_.grains()[row])) continue;
      if (pair_count_ + candidate_count > max_pairs) sift_pairs();
      const WideVec3 center = splat(Vec3{tree_.balls(0)[row], tree_.balls(1)[row], tree_.balls(2)[row]});
      const WideFloat radius = splat(tree_.balls(3)[row]);
      int count = pair_count_;
      for (int first = starts_with_leaf ? row - leaf_->rows.begin + 1 : 0; first < candidate_count;
           first += lane_count) {
        const WideVec3 offset =
            WideVec3{load_from(balls_[0] + first), load_from(balls_[1] + first), load_from(balls_[2] + first)} - center;
        const WideFloat reach = load_from(balls_[3] + first) + radius;
        const LaneChoice overlap(dot(offset, offset) < reach * reach);
        hn::StoreU(hn::Set(ints, row), ints, a_ + count);
        overlap.store(hn::LoadU(ints, rows_ + first), ints, b_ + count);
        count += overlap.count();
      }
      pair_count_ = count;
    }
  }

  const ParticleTree& tree_;
  const ParticleTree& others_;
  float dt_;
  FunctionRef<void(const NearPairs&)> visit_;

  RowRange near_leaves_[max_near_leaves + 1];
  float near_lowers_[3][max_near_leaves + 1] = {};
  float near_uppers_[3][max_near_leaves + 1] = {};

  const ParticleTree::Node* leaf_ = nullptr;
  bool starts_with_leaf_ = false;

  int candidate_count_ = 0;
  float balls_[4][max_candidates + block_width] = {};
  std::int32_t rows_[max_candidates + block_width] = {};

  int pair_count_ = 0;
  using PairColumn = std::int32_t[max_pairs + block_width];
  alignas(64) PairColumn a_, b_, near_a_, near_b_, lateness_;
};

}  // namespace

void find_near_pairs(const ParticleTree& tree, int tile, const ParticleTree& others, float dt,
                     const FunctionRef<void(const NearPairs&)>& visit) {
  PairSieve sieve(tree, others, dt, visit);
  constexpr std::size_t leaves_per_search = 12;
  const std::span<const std::int32_t> leaves = tree.leaves_of(tile);
  for (std::size_t first = 0; first < leaves.size(); first += leaves_per_search) {
    sieve.add_leaves(leaves.subspan(first, std::min(leaves_per_search, leaves.size() - first)));
  }
  sieve.sift_pairs();
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(find_near_pairs);

void find_near_pairs(const ParticleTree& tree, int tile, const ParticleTree& others, float dt,
                     FunctionRef<void(const NearPairs&)> visit) {
  HWY_DYNAMIC_DISPATCH(find_near_pairs)(tree, tile, others, dt, visit);
}

}  // namespace sinew
#endif
