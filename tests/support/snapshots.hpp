// What the tests of worlds' and of scenes' snapshots share.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <optional>

#include "sinew/core/hash.hpp"
#include "sinew/core/snapshot.hpp"
#include "support/results.hpp"
#include "support/temporary_folder.hpp"

namespace sinew::test {

using SnapshotBytes = std::vector<std::byte>;

Snapshot saved(const auto& world_or_scene) {
  Snapshot snapshot;
  must(world_or_scene.save(snapshot));
  return snapshot;
}

/// Its bytes alone.
inline Snapshot as_if_sent(const Snapshot& snapshot) { return must(Snapshot::from_bytes(snapshot.bytes())); }

inline SnapshotBytes bytes_of(const Snapshot& snapshot) { return {snapshot.bytes().begin(), snapshot.bytes().end()}; }

inline std::string as_file(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Snapshot snapshot_in(const std::string& file) {
  return must(Snapshot::from_bytes(std::as_bytes(std::span(file))));
}

inline constexpr std::size_t snapshot_header_size = 24;

inline void repair_header(SnapshotBytes& bytes) {
  const std::span<const std::byte> payload = std::span(bytes).subspan(snapshot_header_size);
  const auto size = static_cast<std::uint32_t>(payload.size());
  const std::uint64_t checksum = hash_bytes(payload);
  std::memcpy(&bytes[12], &size, sizeof size);
  std::memcpy(&bytes[16], &checksum, sizeof checksum);
}

/// A flipped bit or a new byte; or, over four bytes, a small number, an extreme float or a copy of four others.
void damage(SnapshotBytes& bytes, auto& dice) {
  const auto anywhere = [&] {
    return &bytes[snapshot_header_size + dice.below(bytes.size() - snapshot_header_size - 3)];
  };
  const std::uint32_t words[] = {0,          ~0U,        0x7FC00000, 0x7F800000,
                                 0xFF7FFFFF, 0x60000000, 0x4E000000, static_cast<std::uint32_t>(dice.below(40))};
  std::byte* const place = anywhere();
  switch (dice.below(4)) {
    case 0:
      *place ^= std::byte{1} << dice.below(8);
      break;
    case 1:
      *place = static_cast<std::byte>(dice.below(256));
      break;
    case 2:
      std::memcpy(place, &words[dice.below(std::size(words))], 4);
      break;
    default:
      std::memmove(place, anywhere(), 4);
  }
}

/// Expects the same outcome from `original`, which fills the snapshot on its way, and from `continuation`, which is
/// given that in another process. GoogleTest starts this program again there, and runs the test as far as this call.
inline void expect_same_in_another_process(const std::function<std::uint64_t(Snapshot&)>& original,
                                           const std::function<std::uint64_t(const Snapshot&)>& continuation) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  constexpr const char* variable = "SINEW_TEST_SNAPSHOT";
  const auto report = [](std::uint64_t outcome) { return "outcome " + std::to_string(outcome) + ";"; };
  const auto continue_from_file = [&] {
    std::fputs(report(continuation(snapshot_in(content_of(std::getenv(variable))))).c_str(), stderr);
    std::exit(0);
  };
  std::optional<TemporaryFolder> folder;
  std::string expected;
  if (std::getenv(variable) == nullptr) {
    Snapshot snapshot;
    expected = report(original(snapshot));
    setenv(variable, folder.emplace().write("snapshot", as_file(snapshot.bytes())).c_str(), 1);
  }
  EXPECT_EXIT(continue_from_file(), testing::ExitedWithCode(0), expected);
  unsetenv(variable);
}

}  // namespace sinew::test
