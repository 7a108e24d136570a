#include "import/curve_fit.hpp"

#include <algorithm>

#include "core/errors.hpp"

namespace sinew {
namespace {

struct Piece {
  double begin = 0, end = 0;
  double inside = 0;
};

struct FittedKey {
  float time = 0;
  Vec4 arriving, value, leaving;
};

class Fitter {
 public:
  Fitter(ChannelProperty property, PieceSampler sample) : property_(property), sample_(sample) {}

  bool is_straight(const Piece& piece) const {
    const Vec4 from = at(piece, 0), to = at(piece, 1);
    return std::ranges::all_of(std::array{0.2F, 0.5F, 0.8F}, [&](float t) {
      const Vec4 line = is_rotation() ? to_vec4(slerp(to_quat(from), to_quat(to), t)) : lerp(from, to, t);
      return agree(line, at(piece, t));
    });
  }

  void add_line(const Piece& piece) { add(piece, at(piece, 0), at(piece, 1), {}); }

  // Halves the piece until the cubic through four of its points is right between them too.
  void add_cubics(const Piece& piece, int halvings_left = 10) {
    std::array<Vec4, 4> points;
    for (int i = 0; i < 4; ++i) {
      points[i] = at(piece, static_cast<float>(i) / 3);
      if (i > 0 || !keys_.empty()) points[i] = aligned(points[i], i > 0 ? points[i - 1] : keys_.back().value);
    }
    const std::array<Vec4, 2> slopes = end_slopes(points, 1);
    const bool fits = std::ranges::all_of(std::array{0.13F, 0.5F, 0.87F}, [&](float t) {
      const Vec4 cubic =
          lerp(points[0], points[3], t * t * (3 - 2 * t)) + (slopes[0] * (1 - t) - slopes[1] * t) * (t * (1 - t));
      return agree(is_rotation() ? to_vec4(to_quat(cubic)) : cubic, at(piece, t));
    });
    if (fits || halvings_left == 0 || is_full()) {
      const float seconds = static_cast<float>(piece.end) - static_cast<float>(piece.begin);
      add(piece, points[0], points[3], seconds > 1e-6F ? end_slopes(points, seconds) : std::array<Vec4, 2>{});
      return;
    }
    const double middle = (piece.begin + piece.end) / 2;
    add_cubics({piece.begin, middle, piece.inside}, halvings_left - 1);
    add_cubics({middle, piece.end, piece.inside}, halvings_left - 1);
  }

  void hold(double time, double inside) { begin_at(time, sample_(time, inside)); }
  bool is_full() const { return keys_.size() > max_fitted_keys; }

  ChannelDef to_channel(Interpolation interpolation) const {
    ChannelDef channel{.property = property_, .interpolation = interpolation};
    for (const FittedKey& key : keys_) {
      channel.times.push_back(key.time);
      if (interpolation == Interpolation::cubic_spline) append_value(channel, key.arriving);
      append_value(channel, key.value);
      if (interpolation == Interpolation::cubic_spline) append_value(channel, key.leaving);
    }
    return channel;
  }

 private:
  bool is_rotation() const { return property_ == ChannelProperty::rotation; }
  Vec4 aligned(Vec4 value, Vec4 with) const { return is_rotation() && dot(value, with) < 0 ? -value : value; }
  bool agree(Vec4 a, Vec4 b) const { return length(aligned(a, b) - b) <= max(2e-6F, length(b) * 2e-6F); }
  Vec4 at(const Piece& piece, float fraction) const {
    return sample_(piece.begin + (piece.end - piece.begin) * static_cast<double>(fraction), piece.inside);
  }

  // A second key at one time is needed only for a jump.
  void begin_at(double time, Vec4 value) {
    if (keys_.empty() || !agree(value, keys_.back().value)) {
      keys_.push_back({.time = static_cast<float>(time), .value = value});
    }
  }

  void add(const Piece& piece, Vec4 from, Vec4 to, const std::array<Vec4, 2>& slopes) {
    begin_at(piece.begin, from);
    keys_.back().leaving = slopes[0];
    keys_.push_back({.time = static_cast<float>(piece.end), .arriving = slopes[1], .value = to});
  }

  ChannelProperty property_;
  PieceSampler sample_;
  std::vector<FittedKey> keys_;
};

}  // namespace

int component_count(ChannelProperty property) {
  return property == ChannelProperty::rotation ? 4 : property == ChannelProperty::morph_weight ? 1 : 3;
}

void append_value(ChannelDef& channel, Vec4 value) {
  const float components[] = {value.x, value.y, value.z, value.w};
  channel.values.insert(channel.values.end(), components, components + component_count(channel.property));
}

std::array<Vec4, 2> end_slopes(const std::array<Vec4, 4>& values, float seconds) {
  const Vec4 first = values[1] - values[0], second = values[2] - values[1], third = values[3] - values[2];
  return {(first * 11 - second * 7 + third * 2) / (2 * seconds), (third * 11 - second * 7 + first * 2) / (2 * seconds)};
}

Error too_many_keys() {
  return make_error(ErrorCode::limit_exceeded, "it would need more keys than the limit of ", max_fitted_keys,
                    ". Use fewer turns or repeats, and loop the clip.");
}

Result<ChannelDef> fit_channel(ChannelProperty property, std::vector<double> cuts, PieceSampler sample) {
  std::ranges::sort(cuts);
  std::vector<Piece> pieces;
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    if (static_cast<float>(cuts[i - 1]) == static_cast<float>(cuts[i])) continue;
    pieces.push_back({cuts[i - 1], cuts[i], (cuts[i - 1] + cuts[i]) / 2});
  }
  Fitter fitter(property, sample);
  const bool is_linear = std::ranges::all_of(pieces, [&](const Piece& piece) { return fitter.is_straight(piece); });
  if (cuts.front() > 0) fitter.hold(cuts.front(), cuts.front() - 1);
  for (const Piece& piece : pieces) is_linear ? fitter.add_line(piece) : fitter.add_cubics(piece);
  fitter.hold(cuts.back(), cuts.back() + 1);
  if (fitter.is_full()) return too_many_keys();
  return fitter.to_channel(is_linear ? Interpolation::linear : Interpolation::cubic_spline);
}

}  // namespace sinew
