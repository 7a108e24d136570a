#include "wide_kernel.hpp"

#include <cstdint>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wide_kernel.cpp"
#include <hwy/foreach_target.h>

#include "math/wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

using Rows3 = float[3][block_width];
using Rows4 = float[4][block_width];

struct PlainOperands {
  float s, t, fraction;
  Vec3 u, v;
  Quat p, q;
};

struct WideOperands {
  WideFloat s, t, fraction;
  WideVec3 u, v;
  WideQuat p, q;
};

Vec3 column(const Rows3& rows, int lane) { return {rows[0][lane], rows[1][lane], rows[2][lane]}; }
Quat column(const Rows4& rows, int lane) { return {rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane]}; }

// Stores a wide result, and reads one lane of it back as the plain type.
float in_lane(WideFloat value, int lane) {
  alignas(64) float row[block_width];
  store(value, row + lane / lane_count * lane_count);
  return row[lane];
}
Vec3 in_lane(const WideVec3& value, int lane) {
  alignas(64) Rows3 rows;
  store(value, rows, lane / lane_count * lane_count);
  return column(rows, lane);
}
Quat in_lane(const WideQuat& value, int lane) {
  alignas(64) Rows4 rows;
  store(value, rows, lane / lane_count * lane_count);
  return column(rows, lane);
}
Mat3 in_lane(const WideMat3& m, int lane) {
  return {{in_lane(m.columns[0], lane), in_lane(m.columns[1], lane), in_lane(m.columns[2], lane)}};
}

Quat as_quat(Vec4 v) { return {v.x, v.y, v.z, v.w}; }

template <class T>
void report(test::CompareResults compare, const char* operation, const T& wide, const T& plain) {
  constexpr int count = sizeof(T) / sizeof(std::uint32_t);
  float floats[2][count];
  std::memcpy(floats[0], &wide, sizeof(T));
  std::memcpy(floats[1], &plain, sizeof(T));
  compare(operation, floats[0], floats[1], count);
}

void compare_lane(const test::WideInput& in, int lane, test::CompareResults compare) {
  const int first = lane / lane_count * lane_count;
  const WideOperands wide{load(in.s + first), load(in.t + first), load(in.fraction + first), load(in.u, first),
                          load(in.v, first),  load(in.p, first),  load(in.q, first)};
  const PlainOperands plain{in.s[lane],         in.t[lane],         in.fraction[lane], column(in.u, lane),
                            column(in.v, lane), column(in.p, lane), column(in.q, lane)};

// Evaluates one expression with the wide operands and another, or the same, with the plain ones.
#define COMPARE_WITH(wide_expression, plain_expression)                          \
  do {                                                                           \
    const auto expected = [&plain] {                                             \
      [[maybe_unused]] const auto& [s, t, fraction, u, v, p, q] = plain;         \
      return plain_expression;                                                   \
    }();                                                                         \
    [[maybe_unused]] const auto& [s, t, fraction, u, v, p, q] = wide;            \
    report(compare, #wide_expression, in_lane(wide_expression, lane), expected); \
  } while (false)
#define COMPARE(expression) COMPARE_WITH(expression, expression)

  COMPARE(min(s, t));
  COMPARE(max(s, t));
  COMPARE(clamp(s, t, fraction));
  COMPARE(lerp(s, t, fraction));
  COMPARE(sqrt(s));
  COMPARE(abs(s));
  COMPARE_WITH(negate(s), -s);
  COMPARE_WITH(splat(plain.u), u);
  COMPARE_WITH(select(s < t, s, fraction), s < t ? s : fraction);
  COMPARE_WITH(select(s < t, u, v), s < t ? u : v);
  COMPARE_WITH(select(s < t, p, q), s < t ? p : q);

  COMPARE(-u);
  COMPARE(u + v);
  COMPARE(u - v);
  COMPARE(u * v);
  COMPARE(u * s);
  COMPARE(dot(u, v));
  COMPARE(cross(u, v));
  COMPARE(length(u));
  COMPARE(lerp(u, v, fraction));
  if (!(length(plain.u) > 1e19F)) COMPARE(normalize(u));

  COMPARE(xyz(p));
  COMPARE_WITH(p + q, as_quat(to_vec4(p) + to_vec4(q)));
  COMPARE_WITH(p * s, as_quat(to_vec4(p) * s));
  COMPARE(p * q);
  COMPARE(dot(p, q));
  COMPARE(inverse(p));
  COMPARE(rotate(p, v));
  if (length(to_vec4(plain.p)) > 1e-15F && length(to_vec4(plain.p)) < 1e19F) COMPARE(normalize(p));

  COMPARE(to_mat3(p));
  COMPARE(to_mat3(p) * v);
  COMPARE(transpose(to_mat3(p)));

#undef COMPARE
#undef COMPARE_WITH
}

}  // namespace

int compare_block(const test::WideInput& input, test::CompareResults compare) {
  for (int lane = 0; lane < block_width; ++lane) compare_lane(input, lane, compare);
  return lane_count;
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(compare_block);

int test::compare_wide_with_plain(const WideInput& input, CompareResults compare) {
  return HWY_DYNAMIC_DISPATCH(compare_block)(input, compare);
}

}  // namespace sinew
#endif
