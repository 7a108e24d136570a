// Each reader takes any bytes, and uses what it accepts as a game would. It may refuse, but not crash, hang or leak.
#pragma once

#include <filesystem>
#include <vector>

#include "sinew/anim/state_machine.hpp"
#include "sinew/scene/scene.hpp"

namespace sinew::fuzz {

using Bytes = std::vector<std::byte>;

inline const std::filesystem::path stored_sources = SINEW_STORED_DIR "/sources";
inline const std::filesystem::path stored_assets = SINEW_STORED_DIR "/compiled";

/// Any compiled file, as the kind that its header names, in the place of the stored arm's.
Result<void> read_compiled(const Bytes& file);
/// Of a world or a scene.
Result<void> read_snapshot(const Bytes& file);
Result<void> read_source(const std::filesystem::path& path);

/// Snapshots with something of everything in them.
std::vector<Bytes> sample_snapshots();

/// The arm, which the stored descriptions fit.
const std::shared_ptr<const Prefab>& stored_arm();

Result<void> try_out(const std::shared_ptr<const Prefab>& prefab);
Result<void> try_out(const StateGraphDef& graph);
Result<void> try_out(const RagdollDescription& description);
Result<void> try_out(Scene& scene);

}  // namespace sinew::fuzz
