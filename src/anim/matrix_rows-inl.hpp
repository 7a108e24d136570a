// One 3x4 matrix in as few vectors as hold it, and the way between that and sixteen matrices side by side.
#if defined(SINEW_ANIM_MATRIX_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_ANIM_MATRIX_ROWS_INL
#undef SINEW_ANIM_MATRIX_ROWS_INL
#else
#define SINEW_ANIM_MATRIX_ROWS_INL
#endif

#include <cstdint>

#include "anim/pose_kernels.hpp"
#include "anim/quads-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

/// One row of each of `lane_count` matrices: x, y, z and w, or after transpose_rows() whole rows.
struct WideRow {
  WideFloat parts[4];
};

/// `lane_count` matrices, side by side.
struct WideMatrix {
  WideRow rows[3];
};

HWY_INLINE WideMatrix to_matrix(const WideVec3& move, const WideQuat& rotation, const WideVec3& scale) {
  const WideMat3 turn = to_mat3(rotation);
  const WideVec3 x = turn.columns[0] * scale.x, y = turn.columns[1] * scale.y, z = turn.columns[2] * scale.z;
  return {{{x.x, y.x, z.x, move.x}, {x.y, y.y, z.y, move.y}, {x.z, y.z, z.z, move.z}}};
}

HWY_INLINE const float* floats(const Mat3x4& matrix) { return reinterpret_cast<const float*>(&matrix); }
HWY_INLINE float* floats(Mat3x4& matrix) { return reinterpret_cast<float*>(&matrix); }

HWY_INLINE WideMatrix splat_matrix(const Mat3x4& matrix) {
  WideMatrix wide;
  for (int at = 0; at < 12; ++at) wide.rows[at / 4].parts[at % 4] = splat(floats(matrix)[at]);
  return wide;
}

/// The twelve floats in order. What is left of the last vector is unused.
struct MatrixRows {
  static constexpr int part_count = (12 + lane_count - 1) / lane_count;
  WideFloat parts[part_count];
};

HWY_INLINE MatrixRows load_rows(const PaddedMatrix& matrix) {
  MatrixRows rows;
  for (int part = 0; part < MatrixRows::part_count; ++part) rows.parts[part] = load(matrix.values + part * lane_count);
  return rows;
}

HWY_INLINE void store_rows(const MatrixRows& rows, PaddedMatrix& matrix) {
  for (int part = 0; part < MatrixRows::part_count; ++part) store(rows.parts[part], matrix.values + part * lane_count);
}

HWY_INLINE MatrixRows load_rows(const Mat3x4& matrix) {
#if HWY_TARGET == HWY_AVX3
  return {hn::MaskedLoad(hn::FirstN(FloatTag(), 12), FloatTag(), floats(matrix))};
#elif HWY_TARGET == HWY_AVX2
  return {hn::LoadU(FloatTag(), floats(matrix)), hn::LoadDup128(FloatTag(), floats(matrix) + 8)};
#else
  MatrixRows rows;
  for (int part = 0; part < MatrixRows::part_count; ++part) {
    rows.parts[part] = hn::LoadU(FloatTag(), floats(matrix) + part * lane_count);
  }
  return rows;
#endif
}

HWY_INLINE void store_rows(const MatrixRows& rows, Mat3x4& matrix) {
#if HWY_TARGET == HWY_AVX3
  hn::BlendedStore(rows.parts[0], hn::FirstN(FloatTag(), 12), FloatTag(), floats(matrix));
#elif HWY_TARGET == HWY_AVX2
  hn::StoreU(rows.parts[0], FloatTag(), floats(matrix));
  hn::StoreU(hn::LowerHalf(rows.parts[1]), hn::Half<FloatTag>(), floats(matrix) + 8);
#else
  for (int part = 0; part < MatrixRows::part_count; ++part) {
    hn::StoreU(rows.parts[part], FloatTag(), floats(matrix) + part * lane_count);
  }
#endif
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE MatrixRows multiply(const MatrixRows& a, const float* b, int row_stride) {
  MatrixRows product;
  for (int at = 0; at < 12; ++at) {
    const WideFloat* row = a.parts + at / 4 * 4;
    const float* column = b + at % 4;
    product.parts[at] = (splat(column[0]) * row[0] + splat(column[row_stride]) * row[1]) +
                        (splat(column[2 * row_stride]) * row[2] + (at % 4 == 3 ? row[3] : splat(-0.0F)));
  }
  return product;
}

HWY_INLINE WideRow transpose_rows(const WideRow& row) { return row; }
constexpr int transposed_offset(int lane) { return lane * 4; }

template <std::size_t RowCount, class AddressOf>
HWY_INLINE void load_across(WideRow (&rows)[RowCount], std::size_t row_stride, const AddressOf& address_of) {
  for (std::size_t row = 0; row < RowCount; ++row) {
    for (int part = 0; part < 4; ++part) rows[row].parts[part] = splat(address_of(0)[row * row_stride + part]);
  }
}

template <class AddressOf>
HWY_INLINE void store_across(const WideMatrix& matrix, const AddressOf& address_of) {
  for (int at = 0; at < 12; ++at) store(matrix.rows[at / 4].parts[at % 4], address_of(0) + at);
}

#else

/// `a` times the matrix whose rows begin `row_stride` floats apart from `b`. Rounds as Mat3x4's product does,
/// but for the sign of a zero: the columns with no fourth term add -0, which is the same as adding nothing.
HWY_INLINE MatrixRows multiply(const MatrixRows& a, const float* b, int row_stride) {
  const WideMask last_column =
      hn::RebindMask(FloatTag(), (hn::Iota(IntTag(), 0) & hn::Set(IntTag(), 3)) == hn::Set(IntTag(), 3));
  const WideFloat x = hn::LoadDup128(FloatTag(), b);
  const WideFloat y = hn::LoadDup128(FloatTag(), b + row_stride);
  const WideFloat z = hn::LoadDup128(FloatTag(), b + 2 * row_stride);
  MatrixRows product;
  for (int part = 0; part < MatrixRows::part_count; ++part) {
    const WideFloat rows = a.parts[part];
    product.parts[part] = (x * hn::Broadcast<0>(rows) + y * hn::Broadcast<1>(rows)) +
                          (z * hn::Broadcast<2>(rows) + select(last_column, rows, splat(-0.0F)));
  }
  return product;
}

/// Transposes each 4x4 square of floats, which is its own inverse.
HWY_INLINE WideRow transpose_rows(const WideRow& row) {
  const FloatTag tag;
  const WideFloat even_low = hn::InterleaveLower(tag, row.parts[0], row.parts[2]);
  const WideFloat even_high = hn::InterleaveUpper(tag, row.parts[0], row.parts[2]);
  const WideFloat odd_low = hn::InterleaveLower(tag, row.parts[1], row.parts[3]);
  const WideFloat odd_high = hn::InterleaveUpper(tag, row.parts[1], row.parts[3]);
  return {hn::InterleaveLower(tag, even_low, odd_low), hn::InterleaveUpper(tag, even_low, odd_low),
          hn::InterleaveLower(tag, even_high, odd_high), hn::InterleaveUpper(tag, even_high, odd_high)};
}

/// Where a lane's four floats lie, once the transposed rows of a block are stored one after another.
constexpr int transposed_offset(int lane) {
  return lane / lane_count * lane_count * 4 + lane % 4 * lane_count + lane % lane_count / 4 * 4;
}

/// For each lane and row, four floats, side by side. A lane's first row is at `address_of(lane)`.
template <std::size_t RowCount, class AddressOf>
HWY_INLINE void load_across(WideRow (&rows)[RowCount], std::size_t row_stride, const AddressOf& address_of) {
  WideRow quads[RowCount];
  HWY_UNROLL(4)
  for (int part = 0; part < 4; ++part) {
    HWY_UNROLL(4)
    for (std::size_t row = 0; row < RowCount; ++row) {
      quads[row].parts[part] =
          load_quads(FloatTag(), [&](int quad) { return address_of(quad * 4 + part) + row * row_stride; });
    }
  }
  for (std::size_t row = 0; row < RowCount; ++row) rows[row] = transpose_rows(quads[row]);
}

/// Each lane's matrix, to `address_of(lane)`.
template <class AddressOf>
HWY_INLINE void store_across(const WideMatrix& matrix, const AddressOf& address_of) {
  const WideRow rows[3] = {transpose_rows(matrix.rows[0]), transpose_rows(matrix.rows[1]),
                           transpose_rows(matrix.rows[2])};
  HWY_UNROLL(4)
  for (int part = 0; part < 4; ++part) {
    float* addresses[quad_count<FloatTag>];
    for (int quad = 0; quad < quad_count<FloatTag>; ++quad) addresses[quad] = address_of(quad * 4 + part);
    for (int row = 0; row < 3; ++row) {
      store_quads(rows[row].parts[part], FloatTag(), [&](int quad) { return addresses[quad] + row * 4; });
    }
  }
}

#endif

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
