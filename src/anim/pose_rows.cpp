#include "anim/pose_rows.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace sinew {
namespace {

constexpr std::size_t row_size = sizeof(float) * PoseBlock::width;
constexpr int rows_per_block = sizeof(PoseBlock) / row_size;
// Each block begins with one of these, which has a bit for each row that follows.
using RowMask = std::uint16_t;

const std::byte* bytes_of(const PoseBlock& block) { return reinterpret_cast<const std::byte*>(&block); }

// In words, which the compiler turns into vector code, as it does not memcmp.
bool rows_differ(const std::byte* a, const std::byte* b) {
  std::uint64_t difference = 0;
  for (std::size_t offset = 0; offset < row_size; offset += sizeof difference) {
    std::uint64_t first = 0, second = 0;
    std::memcpy(&first, a + offset, sizeof first);
    std::memcpy(&second, b + offset, sizeof second);
    difference |= first ^ second;
  }
  return difference != 0;
}

bool are_finite(ByteReader& reader, std::size_t count) {
  bool finite = true;
  for (; count > 0; --count) finite = is_finite(reader.read<float>()) && finite;
  return finite;
}

}  // namespace

bool have_same_bits(const Pose& a, const Pose& b) {
  const auto are_same = [](std::span<const std::byte> first, std::span<const std::byte> second) {
    return first.empty() || std::memcmp(first.data(), second.data(), first.size()) == 0;
  };
  return are_same(std::as_bytes(a.blocks()), std::as_bytes(b.blocks())) &&
         are_same(std::as_bytes(a.morph_weights()), std::as_bytes(b.morph_weights()));
}

void write_pose_rows(const Pose& pose, const Pose& base, ByteWriter& writer) {
  constexpr std::size_t most_per_block = sizeof(RowMask) + sizeof(PoseBlock);
  std::array<std::byte, 8 * most_per_block> gathered;
  std::size_t size = 0;
  for (std::size_t block = 0; block < pose.blocks().size(); ++block) {
    if (size + most_per_block > gathered.size()) {
      writer.write_bytes({gathered.data(), size});
      size = 0;
    }
    const std::byte *rows = bytes_of(pose.blocks()[block]), *base_rows = bytes_of(base.blocks()[block]);
    std::byte* const mask_place = gathered.data() + size;
    size += sizeof(RowMask);
    RowMask mask = 0;
    for (int row = 0; row < rows_per_block; ++row) {
      if (!rows_differ(rows + row * row_size, base_rows + row * row_size)) continue;
      mask |= 1U << row;
      std::memcpy(gathered.data() + size, rows + row * row_size, row_size);
      size += row_size;
    }
    std::memcpy(mask_place, &mask, sizeof mask);
  }
  writer.write_bytes({gathered.data(), size});
  if (!pose.morph_weights().empty()) writer.write_bytes(std::as_bytes(pose.morph_weights()));
}

bool check_pose_rows(ByteReader& reader, const Pose& shape) {
  for (int first = 0; first < shape.joint_count(); first += PoseBlock::width) {
    const std::size_t joints = std::min(shape.joint_count() - first, PoseBlock::width);
    const std::byte* const identity = bytes_of(shape.blocks()[first / PoseBlock::width]) + joints * sizeof(float);
    unsigned mask = reader.read<RowMask>();
    if (mask >> rows_per_block != 0) return false;
    for (; mask != 0; mask &= mask - 1) {
      if (!are_finite(reader, joints)) return false;
      const std::span<const std::byte> padding = reader.read_bytes(row_size - joints * sizeof(float));
      // By value: a kernel may leave a zero with either sign there.
      ByteReader found(padding), wanted({identity + std::countr_zero(mask) * row_size, padding.size()});
      while (found.remaining() > 0) {
        if (found.read<float>() != wanted.read<float>()) return false;
      }
    }
  }
  return are_finite(reader, shape.morph_weights().size()) && reader.ok();
}

void read_pose_rows(ByteReader& reader, const Pose& base, Pose& pose) {
  for (std::size_t block = 0; block < pose.blocks().size(); ++block) {
    const unsigned mask = reader.read<RowMask>();
    const std::byte* saved = reader.read_bytes(std::popcount(mask) * row_size).data();
    const std::byte* const base_rows = bytes_of(base.blocks()[block]);
    auto* const rows = reinterpret_cast<std::byte*>(&pose.blocks()[block]);
    for (int row = 0; row < rows_per_block; ++row) {
      const bool is_saved = (mask >> row & 1) != 0;
      std::memcpy(rows + row * row_size, is_saved ? saved : base_rows + row * row_size, row_size);
      if (is_saved) saved += row_size;
    }
  }
  const std::span<std::byte> weights = std::as_writable_bytes(pose.morph_weights());
  if (!weights.empty()) std::ranges::copy(reader.read_bytes(weights.size()), weights.begin());
}

}  // namespace sinew
