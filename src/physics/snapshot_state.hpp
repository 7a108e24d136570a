// The state of a world as bytes: all but its SnapshotTables.
#pragma once

#include <cstdint>
#include <span>

#include "sinew/core/bytes.hpp"
#include "sinew/core/result.hpp"

namespace sinew {

class Simulation;
struct SnapshotTables;

void write_state(const Simulation& simulation, ByteWriter& writer);
std::uint64_t hash_state(const Simulation& simulation);

/// Takes any bytes, and returns whether they had the right form. Unless they were written in this process,
/// check_state() must pass before anything else is done with the simulation. Then call its finish_restore().
bool read_state(Simulation& simulation, std::span<const std::byte> bytes, const SnapshotTables& tables);

/// Whether what read_state() has read keeps every rule that the simulation relies on.
Result<void> check_state(const Simulation& simulation);

}  // namespace sinew
