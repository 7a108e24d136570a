// The math types again, with one object in each lane of the widest vector that the target has.
//
// Include this after <hwy/foreach_target.h>. Each operation rounds exactly as its namesake in sinew/math does, so a
// kernel can be compared with a plain reference bit for bit. That rules out MulAdd, approximate reciprocals, sums
// across lanes, and Highway's Min and Max, which treat NaN and -0 differently on x86 and Arm.
#if defined(SINEW_MATH_WIDE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_MATH_WIDE_INL
#undef SINEW_MATH_WIDE_INL
#else
#define SINEW_MATH_WIDE_INL
#endif

#include <hwy/highway.h>

#include "math/block_width.hpp"
#include "sinew/math/transform.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, block_width>;
using IntTag = hn::RebindToSigned<FloatTag>;
using BitsTag = hn::RebindToUnsigned<FloatTag>;
using WideFloat = hn::Vec<FloatTag>;
using WideInt = hn::Vec<IntTag>;
using WideBits = hn::Vec<BitsTag>;
using WideMask = hn::Mask<FloatTag>;

/// 1, 4, 8 or 16. A kernel covers a block with `for (int lane = 0; lane < block_width; lane += lane_count)`.
inline constexpr int lane_count = static_cast<int>(hn::MaxLanes(FloatTag()));

// Declaring these here would hide the plain functions from kernels.
using sinew::abs, sinew::clamp, sinew::lerp, sinew::max, sinew::min, sinew::sqrt;
using sinew::cross, sinew::dot, sinew::inverse, sinew::length, sinew::normalize, sinew::rotate;
using sinew::to_mat3, sinew::transpose, sinew::xyz;

struct WideVec3 {
  WideFloat x, y, z;
};

struct WideQuat {
  WideFloat x, y, z, w;
};

struct WideMat3 {
  WideVec3 columns[3];
};

HWY_INLINE WideFloat splat(float value) { return hn::Set(FloatTag(), value); }
HWY_INLINE WideVec3 splat(Vec3 v) { return {splat(v.x), splat(v.y), splat(v.z)}; }

/// `lanes` must be aligned to the vector's size.
HWY_INLINE WideFloat load(const float* lanes) { return hn::Load(FloatTag(), lanes); }
HWY_INLINE void store(WideFloat value, float* lanes) { hn::Store(value, FloatTag(), lanes); }

HWY_INLINE WideVec3 load(const float (&rows)[3][block_width], int lane) {
  return {load(rows[0] + lane), load(rows[1] + lane), load(rows[2] + lane)};
}
HWY_INLINE WideQuat load(const float (&rows)[4][block_width], int lane) {
  return {load(rows[0] + lane), load(rows[1] + lane), load(rows[2] + lane), load(rows[3] + lane)};
}
HWY_INLINE void store(const WideVec3& v, float (&rows)[3][block_width], int lane) {
  store(v.x, rows[0] + lane);
  store(v.y, rows[1] + lane);
  store(v.z, rows[2] + lane);
}
HWY_INLINE void store(const WideQuat& q, float (&rows)[4][block_width], int lane) {
  store(q.x, rows[0] + lane);
  store(q.y, rows[1] + lane);
  store(q.z, rows[2] + lane);
  store(q.w, rows[3] + lane);
}

/// The first lane is the lowest bit.
HWY_INLINE std::uint32_t bits_of(WideMask mask) {
  std::uint8_t bits[8] = {};
  hn::StoreMaskBits(FloatTag(), mask, bits);
  return bits[0] | static_cast<std::uint32_t>(bits[1]) << 8;
}

HWY_INLINE WideFloat select(WideMask mask, WideFloat yes, WideFloat no) { return hn::IfThenElse(mask, yes, no); }
HWY_INLINE WideVec3 select(WideMask mask, const WideVec3& yes, const WideVec3& no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}
HWY_INLINE WideQuat select(WideMask mask, const WideQuat& yes, const WideQuat& no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z), select(mask, yes.w, no.w)};
}

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
// Here the instructions are defined as exactly these comparisons.
HWY_INLINE WideFloat min(WideFloat a, WideFloat b) { return hn::Min(a, b); }
HWY_INLINE WideFloat max(WideFloat a, WideFloat b) { return hn::Max(a, b); }
#else
HWY_INLINE WideFloat min(WideFloat a, WideFloat b) { return select(a < b, a, b); }
HWY_INLINE WideFloat max(WideFloat a, WideFloat b) { return select(a > b, a, b); }
#endif
HWY_INLINE WideFloat clamp(WideFloat value, WideFloat low, WideFloat high) { return min(max(value, low), high); }
HWY_INLINE WideFloat lerp(WideFloat from, WideFloat to, WideFloat fraction) { return from + (to - from) * fraction; }
HWY_INLINE WideFloat sqrt(WideFloat value) { return hn::Sqrt(value); }
HWY_INLINE WideFloat abs(WideFloat value) { return hn::AndNot(hn::SignBit(FloatTag()), value); }
HWY_INLINE WideFloat negate(WideFloat value) { return hn::Xor(hn::SignBit(FloatTag()), value); }

HWY_INLINE WideVec3 operator-(const WideVec3& v) { return {negate(v.x), negate(v.y), negate(v.z)}; }
HWY_INLINE WideVec3 operator+(const WideVec3& a, const WideVec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE WideVec3 operator-(const WideVec3& a, const WideVec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE WideVec3 operator*(const WideVec3& a, const WideVec3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
HWY_INLINE WideVec3 operator*(const WideVec3& v, WideFloat s) { return {v.x * s, v.y * s, v.z * s}; }
HWY_INLINE WideFloat dot(const WideVec3& a, const WideVec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE WideVec3 cross(const WideVec3& a, const WideVec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
HWY_INLINE WideFloat length(const WideVec3& v) { return sqrt(dot(v, v)); }
HWY_INLINE WideVec3 lerp(const WideVec3& from, const WideVec3& to, WideFloat fraction) {
  return from + (to - from) * fraction;
}
/// Zero for a vector that is too short to have a direction. It must be shorter than 1e19.
HWY_INLINE WideVec3 normalize(const WideVec3& v) {
  return select(dot(v, v) > splat(1e-36F), v * (splat(1) / length(v)), splat(Vec3{}));
}

HWY_INLINE WideVec3 xyz(const WideQuat& q) { return {q.x, q.y, q.z}; }
HWY_INLINE WideQuat operator+(const WideQuat& a, const WideQuat& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
HWY_INLINE WideQuat operator*(const WideQuat& q, WideFloat s) { return {q.x * s, q.y * s, q.z * s, q.w * s}; }
HWY_INLINE WideQuat operator*(const WideQuat& a, const WideQuat& b) {
  return {(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y), (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
          (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x), (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
}
HWY_INLINE WideFloat dot(const WideQuat& a, const WideQuat& b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
HWY_INLINE WideQuat inverse(const WideQuat& q) { return {negate(q.x), negate(q.y), negate(q.z), q.w}; }
/// The length of `q` must be between 1e-15 and 1e19.
HWY_INLINE WideQuat normalize(const WideQuat& q) { return q * (splat(1) / sqrt(dot(q, q))); }
HWY_INLINE WideVec3 rotate(const WideQuat& q, const WideVec3& v) {
  const WideVec3 twice = cross(xyz(q), v) * splat(2);
  return v + twice * q.w + cross(xyz(q), twice);
}

HWY_INLINE WideVec3 operator*(const WideMat3& m, const WideVec3& v) {
  return m.columns[0] * v.x + m.columns[1] * v.y + m.columns[2] * v.z;
}
HWY_INLINE WideMat3 transpose(const WideMat3& m) {
  const WideVec3 &x = m.columns[0], &y = m.columns[1], &z = m.columns[2];
  return {{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}};
}
HWY_INLINE WideMat3 to_mat3(const WideQuat& q) {
  const WideFloat one = splat(1), x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
  const WideFloat xx = q.x * x2, yy = q.y * y2, zz = q.z * z2;
  const WideFloat xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
  const WideFloat wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
  return {
      {{one - (yy + zz), xy + wz, xz - wy}, {xy - wz, one - (xx + zz), yz + wx}, {xz + wy, yz - wx, one - (xx + yy)}}};
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
