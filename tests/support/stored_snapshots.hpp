// Snapshots that earlier releases wrote, and that every later one has to restore. Never replace those files: when the
// layout changes, raise the version, keep reading the old one, and add a folder for the new.
#pragma once

#include <cmath>

#include "sinew/math/vector.hpp"
#include "support/snapshots.hpp"

namespace sinew::test {

/// By path. One is "snapshot", and the others are what it needs.
using StoredFiles = std::map<std::string, std::string>;

/// What became of a snapshot in a new world or scene.
struct Readings {
  void add(float value) { values.push_back(value); }
  void add(Vec3 v) { values.insert(values.end(), {v.x, v.y, v.z}); }

  Snapshot saved_again;       ///< Straight after the restore.
  std::vector<float> values;  ///< From then, and from a few steps later.
};

/// Checks the folders `version_N` in `folder`, up to the version that `fresh` has. Saving again notices a field that
/// has come, gone or changed its size, and the values notice one that has changed its place or its meaning.
inline void check_stored_snapshots(const std::filesystem::path& folder, StoredFiles fresh,
                                   const std::function<Readings(const StoredFiles&)>& read) {
  const int newest = fresh.at("snapshot").at(8);
  for (int version = 1; version <= newest; ++version) {
    const std::filesystem::path name = "version_" + std::to_string(version);
    SCOPED_TRACE(name);
    if (version == newest && !exists(folder / name)) {
      for (const float value : read(fresh).values) fresh["readings.txt"] += std::to_string(value) + "\n";
      for (const auto& [file, content] : fresh) {
        create_directories((name / file).parent_path());
        std::ofstream(name / file, std::ios::binary) << content;
      }
      FAIL() << "move " << absolute(name) << " into " << folder;
    }
    const StoredFiles stored = files_under(folder / name);
    const Readings found = read(stored);
    EXPECT_TRUE(version < newest || as_file(found.saved_again.bytes()) == stored.at("snapshot"))
        << "the layout has changed, and the version has not";
    std::istringstream expected(stored.at("readings.txt"));
    std::size_t line = 0;
    for (float value = 0; expected >> value; ++line) {
      EXPECT_NEAR(found.values.at(line), value, 0.005F * (1 + std::abs(value))) << "line " << line + 1;
    }
    EXPECT_EQ(line, found.values.size());
  }
}

}  // namespace sinew::test
