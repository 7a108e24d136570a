// The two directions in which SnapshotLayout runs. They have the same calls, so each record is described once.
#pragma once

#include <array>
#include <cstring>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <variant>

#include "physics/block_array.hpp"
#include "sinew/core/bytes.hpp"
#include "sinew/core/hash.hpp"
#include "sinew/geometry/aabb.hpp"
#include "sinew/math/matrix.hpp"

namespace sinew {

struct SnapshotTables;

template <class T, class... Kinds>
concept IsOneOf = (std::is_same_v<std::remove_cv_t<T>, Kinds> || ...);

/// What has no padding, and so is stored as its bytes.
template <class T>
concept StoredField = std::has_unique_object_representations_v<T> || IsOneOf < std::remove_all_extents_t<T>,
float, Vec3, Quat, Mat3, RigidTransform, Aabb, Plane > ;

/// Gathers records into pieces, and appends those to a snapshot or adds them to a hash.
class StateWriter {
 public:
  static constexpr bool is_reading = false;

  /// With no `writer` it makes a hash.
  explicit StateWriter(ByteWriter* writer) : writer_(writer) {}

  template <StoredField... Fields>
  void operator()(const Fields&... fields) {
    std::byte* at = take((sizeof(Fields) + ...));
    ((std::memcpy(at, &fields, sizeof fields), at += sizeof fields), ...);
  }

  /// Of the elements that follow, each of which takes `least_size` bytes or more.
  std::uint32_t count(std::size_t count, std::size_t /*least_size*/) {
    (*this)(static_cast<std::uint32_t>(count));
    return static_cast<std::uint32_t>(count);
  }

  /// The first `used` lanes of each row of a field of a block.
  template <class Field>
  void rows(const Field& field, int used) {
    const std::size_t size = used * sizeof(float);
    for (std::size_t row = 0; row < sizeof field; row += sizeof(FloatLanes)) {
      std::memcpy(take(size), reinterpret_cast<const std::byte*>(&field) + row, size);
    }
  }

  bool is_hashing() const { return writer_ == nullptr; }

  /// Call last. Returns the hash, if it is making one.
  std::uint64_t flush() {
    const std::span<const std::byte> piece(piece_.data(), std::exchange(used_, 0));
    is_hashing() ? static_cast<void>(hash_ = hash_bytes(piece, hash_)) : writer_->write_bytes(piece);
    return hash_;
  }

 private:
  std::byte* take(std::size_t size) {
    if (used_ + size > piece_.size()) flush();
    return piece_.data() + std::exchange(used_, used_ + size);
  }

  ByteWriter* writer_;
  std::uint64_t hash_ = 0;
  std::size_t used_ = 0;
  std::array<std::byte, 16384> piece_;  ///< Larger than any record, and small enough to stay in the first cache.
};

/// Takes any bytes. Once it has failed it leaves fields as they are, and every count is zero.
class StateReader {
 public:
  static constexpr bool is_reading = true;

  StateReader(std::span<const std::byte> bytes, const SnapshotTables& tables) : rest_(bytes), tables_(tables) {}

  template <StoredField... Fields>
  void operator()(Fields&... fields) {
    if (const std::byte* at = take((sizeof(Fields) + ...))) ((load(at, fields), at += sizeof fields), ...);
  }

  std::uint32_t count(std::size_t /*count*/, std::size_t least_size) {
    std::uint32_t count = 0;
    (*this)(count);
    if (count <= rest_.size() / least_size) return count;
    fail();
    return 0;
  }

  template <class Field>
  void rows(Field& field, int used) {
    const std::size_t size = used * sizeof(float);
    for (std::size_t row = 0; row < sizeof field; row += sizeof(FloatLanes)) {
      if (const std::byte* at = take(size)) std::memcpy(reinterpret_cast<std::byte*>(&field) + row, at, size);
    }
  }

  static bool is_hashing() { return false; }
  const SnapshotTables& tables() const { return tables_; }

  void fail() {
    has_failed_ = true;
    rest_ = {};
  }
  /// Whether it has read just the bytes that there were, and made sense of them.
  bool is_complete() const { return !has_failed_ && rest_.empty(); }

 private:
  template <class Field>
  static void load(const std::byte* at, Field& field) {
    std::memcpy(&field, at, sizeof field);
  }
  static void load(const std::byte* at, bool& field) { field = *at != std::byte{0}; }

  const std::byte* take(std::size_t size) {
    if (size <= rest_.size()) return std::exchange(rest_, rest_.subspan(size)).data();
    fail();
    return nullptr;
  }

  std::span<const std::byte> rest_;
  const SnapshotTables& tables_;
  bool has_failed_ = false;
};

/// A count, then each element by `transfer`.
template <class Archive, class List, class Transfer>
void transfer_list(Archive& archive, List& list, std::size_t least_size, const Transfer& transfer) {
  const std::uint32_t count = archive.count(list.size(), least_size);
  if constexpr (Archive::is_reading) list.resize(count);
  for (std::uint32_t index = 0; index < count; ++index) transfer(list[index]);
}

template <class Archive, class List>
void transfer_list(Archive& archive, List& list) {
  transfer_list(archive, list, sizeof(list[0]), [&](auto& element) { archive(element); });
}

/// A flag, then the value if there is one.
template <class Archive, class Optional, class Transfer>
void transfer_optional(Archive& archive, Optional& optional, const Transfer& transfer) {
  bool has_value = optional.has_value();
  archive(has_value);
  if constexpr (Archive::is_reading) has_value ? static_cast<void>(optional.emplace()) : optional.reset();
  if (has_value) transfer(*optional);
}

template <class Archive, class Optional>
void transfer_optional(Archive& archive, Optional& optional) {
  transfer_optional(archive, optional, [&](auto& value) { archive(value); });
}

template <class... Kinds>
bool become_kind(std::variant<Kinds...>& variant, std::size_t kind) {
  std::size_t index = 0;
  return variant.index() == kind || ((index++ == kind && (variant = Kinds{}, true)) || ...);
}

/// The number of the alternative in a byte, then its fields.
template <class Archive, class Variant, class Transfer>
void transfer_variant(Archive& archive, Variant& variant, const Transfer& transfer) {
  auto kind = static_cast<std::uint8_t>(variant.index());
  archive(kind);
  if constexpr (Archive::is_reading) {
    if (!become_kind(variant, kind)) archive.fail();
  }
  std::visit(transfer, variant);
}

/// A count; for each slot its generation, a flag and, if it is live, what `transfer` makes of its index and its object;
/// then the free slots.
template <class Archive, class Map, class Transfer>
void transfer_slots(Archive& archive, Map& map, const Transfer& transfer) {
  const std::uint32_t count = archive.count(map.slot_count(), sizeof(std::uint32_t) + 1);
  if constexpr (Archive::is_reading) map.resize(count);
  for (std::uint32_t index = 0; index < count; ++index) {
    std::uint32_t generation = map.id_at(index).generation;
    bool is_live = map.is_live(index);
    archive(generation, is_live);
    if constexpr (Archive::is_reading) map.restore_slot(index, generation, is_live);
    if (is_live) transfer(static_cast<std::int32_t>(index), map[index]);
  }
  transfer_list(archive, map.free_slots());
}

template <class Map, class Visit>
void for_each_live(const Map& map, const Visit& visit) {
  for (std::uint32_t index = 0; index < map.slot_count(); ++index) {
    if (map.is_live(index)) visit(static_cast<std::int32_t>(index));
  }
}

/// Makes room in an array that lies beside a SlotMap.
template <class Array>
void grow_to(Array& array, std::size_t size) {
  if constexpr (!std::is_const_v<Array>) {
    if (array.size() < size) array.resize(size);
  }
}

}  // namespace sinew
