#include <algorithm>
#include <utility>

#include "core/errors.hpp"
#include "core/snapshot_access.hpp"
#include "sinew/core/hash.hpp"

namespace sinew {
namespace {

// The header is that of a compiled file.
constexpr std::string_view snapshot_magic = "SNEWSNAP";
constexpr std::size_t payload_size_offset = 12;
constexpr std::size_t payload_checksum_offset = 16;
constexpr std::size_t payload_offset = 24;
constexpr std::size_t max_snapshot_size = std::size_t{1} << 31;

template <class T>
void overwrite(std::vector<std::byte>& bytes, std::size_t offset, T value) {
  std::memcpy(bytes.data() + offset, &value, sizeof value);
}

std::string_view name_of(SnapshotKind kind) { return kind == SnapshotKind::world ? "world" : "scene"; }

}  // namespace

Snapshot::Snapshot(const Snapshot& other) { *this = other; }
Snapshot::Snapshot(Snapshot&& other) noexcept : contents_(std::exchange(other.contents_, {})) {}

Snapshot& Snapshot::operator=(const Snapshot& other) {
  if (this == &other) return *this;
  const std::lock_guard lock(other.checksum_mutex_);
  contents_ = other.contents_;
  return *this;
}

Snapshot& Snapshot::operator=(Snapshot&& other) noexcept {
  contents_ = std::exchange(other.contents_, {});
  return *this;
}

Result<Snapshot> Snapshot::from_bytes(std::span<const std::byte> bytes) {
  ByteReader reader(bytes);
  if (!std::ranges::equal(reader.read_bytes(snapshot_magic.size()), std::as_bytes(std::span(snapshot_magic)))) {
    return make_error(ErrorCode::malformed, "the bytes are not a snapshot: they do not begin with ", snapshot_magic);
  }
  const auto version = reader.read<std::uint32_t>();
  const auto size = reader.read<std::uint32_t>();
  const auto checksum = reader.read<std::uint64_t>();
  if (reader.ok() && (version == 0 || version > snapshot_version)) {
    return make_error(ErrorCode::unsupported, "the snapshot has format version ", version,
                      ", and this release reads up to version ", snapshot_version, ". Update Sinew.");
  }
  if (!reader.ok() || size > reader.remaining()) {
    return make_error(ErrorCode::malformed, "the snapshot is truncated after ", bytes.size(), " bytes");
  }
  if (size != reader.remaining() || checksum != hash_bytes(bytes.subspan(payload_offset))) {
    return make_error(ErrorCode::malformed, "the snapshot is damaged: its checksum is wrong");
  }
  Snapshot snapshot;
  snapshot.contents_.bytes.assign(bytes.begin(), bytes.end());
  snapshot.contents_.has_checksum = true;
  return snapshot;
}

std::span<const std::byte> Snapshot::bytes() const {
  const std::lock_guard lock(checksum_mutex_);
  if (!empty() && !std::exchange(contents_.has_checksum, true)) {
    overwrite(contents_.bytes, payload_checksum_offset, hash_bytes(std::span(contents_.bytes).subspan(payload_offset)));
  }
  return contents_.bytes;
}

void Snapshot::clear() {
  contents_.bytes.clear();
  contents_.kept.clear();
  contents_.watched.clear();
  contents_.is_local = contents_.has_checksum = false;
}

SnapshotWriter::SnapshotWriter(Snapshot& snapshot, SnapshotKind kind)
    : ByteWriter(snapshot.contents_.bytes), snapshot_(snapshot) {
  snapshot.clear();
  write_bytes(std::as_bytes(std::span(snapshot_magic)));
  write(snapshot_version);
  write(std::uint32_t{0});
  write(std::uint64_t{0});
  write(kind);
}

std::uint32_t SnapshotWriter::keep(std::shared_ptr<const void> object) {
  snapshot_.contents_.kept.push_back(std::move(object));
  return static_cast<std::uint32_t>(snapshot_.contents_.kept.size() - 1);
}

std::size_t SnapshotWriter::begin_section() {
  write(std::uint32_t{0});
  return snapshot_.contents_.bytes.size();
}

void SnapshotWriter::end_section(std::size_t section) {
  std::vector<std::byte>& bytes = snapshot_.contents_.bytes;
  overwrite(bytes, section - sizeof(std::uint32_t), static_cast<std::uint32_t>(bytes.size() - section));
}

Result<void> SnapshotWriter::finish() {
  std::vector<std::byte>& bytes = snapshot_.contents_.bytes;
  if (const std::size_t size = bytes.size(); size > max_snapshot_size) {
    snapshot_.clear();
    return make_error(ErrorCode::limit_exceeded, "the snapshot would take ", size, " bytes, and the limit is 2 GiB");
  }
  overwrite(bytes, payload_size_offset, static_cast<std::uint32_t>(bytes.size() - payload_offset));
  snapshot_.contents_.is_local = true;
  return {};
}

SnapshotReader::SnapshotReader(const Snapshot& snapshot)
    : ByteReader(std::span(snapshot.contents_.bytes).subspan(payload_offset)), snapshot_(&snapshot) {}

Result<SnapshotReader> SnapshotReader::open(const Snapshot& snapshot, SnapshotKind kind) {
  if (snapshot.empty())
    return make_error(ErrorCode::invalid_argument, "the snapshot is empty: nothing was saved in it");
  SnapshotReader reader(snapshot);
  const auto found = reader.read<SnapshotKind>();
  if (found == kind) return reader;
  if (found != SnapshotKind::world && found != SnapshotKind::scene) {
    return make_error(ErrorCode::malformed, "the snapshot is damaged: it is of neither a world nor a scene");
  }
  return make_error(ErrorCode::mismatch, "the snapshot is of a ", name_of(found), ", not of a ", name_of(kind));
}

}  // namespace sinew
