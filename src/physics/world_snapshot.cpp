#include "physics/world_snapshot.hpp"

#include "core/float_mode.hpp"
#include "physics/lookup.hpp"
#include "physics/snapshot_state.hpp"

namespace sinew {
namespace {

/// What the saved world asks of the parts of a WorldDef that a restore leaves alone.
Result<void> check_fit(const WorldDef& def, std::uint32_t body_count, bool had_filter, bool had_hook) {
  if (std::cmp_greater(body_count, def.max_bodies)) {
    return make_error(ErrorCode::limit_exceeded, "the snapshot has ", body_count, " bodies, and the world's limit is ",
                      def.max_bodies);
  }
  const char* lacking = had_filter && !def.pair_filter  ? "pair_filter"
                        : had_hook && !def.contact_hook ? "contact_hook"
                                                        : nullptr;
  if (lacking == nullptr) return {};
  return make_error(ErrorCode::mismatch, "the snapshot is of a world that had a ", lacking,
                    ", and this one has none. Create it with the same.");
}

void write_preface(const World& world, SnapshotWriter& writer) {
  const StandardFloatMode mode;
  const Simulation& simulation = simulation_of(world);
  writer.write(static_cast<std::uint32_t>(world.counts().bodies));
  writer.write(static_cast<std::uint8_t>(simulation.def().pair_filter != nullptr));
  writer.write(static_cast<std::uint8_t>(simulation.def().contact_hook != nullptr));
  simulation.snapshot_tables().write(simulation, writer);
}

Error damaged_state() {
  return make_error(ErrorCode::malformed, "the snapshot is damaged: its world does not have the form of one");
}

}  // namespace

void WorldSnapshot::Clear::operator()(SnapshotTables* tables) const {
  tables->shapes.clear();
  tables->generators.clear();
}

WorldSnapshot::WorldSnapshot(Simulation& simulation)
    : simulation_(&simulation), tables_(&simulation.snapshot_tables()) {}

void WorldSnapshot::write(const World& world, SnapshotWriter& writer) {
  write_preface(world, writer);
  const std::size_t state = writer.begin_section();
  write_bulk(world, writer);
  writer.end_section(state);
}

void WorldSnapshot::write_bulk(const World& world, ByteWriter& writer) {
  const StandardFloatMode mode;
  write_state(simulation_of(world), writer);
}

void WorldSnapshot::write(const World& world, std::span<const std::byte> bulk, SnapshotWriter& writer) {
  write_preface(world, writer);
  writer.write_array(bulk);
}

// Bytes from elsewhere are read twice: first into a world of their own, where they can be checked at no risk.
Result<WorldSnapshot> WorldSnapshot::prepare(World& world, SnapshotReader& reader, const WorldRestoreDef& def) {
  const StandardFloatMode mode;
  Simulation& simulation = simulation_of(world);
  WorldSnapshot prepared(simulation);
  const auto body_count = reader.read<std::uint32_t>();
  const bool had_filter = reader.read<std::uint8_t>() != 0, had_hook = reader.read<std::uint8_t>() != 0;
  SINEW_TRY(check_fit(simulation.def(), body_count, had_filter, had_hook));
  SINEW_TRY(prepared.tables_->read(reader, simulation, def));
  prepared.state_ = reader.read_section();
  if (reader.is_local()) return prepared;

  SINEW_ASSIGN(prepared.preview_, World::create({.allocator = simulation.def().allocator}));
  Simulation& trial = simulation_of(*prepared.preview_);
  if (!read_state(trial, prepared.state_, *prepared.tables_)) return damaged_state();
  if (const Result<void> checked = check_state(trial); !checked) {
    return make_error(ErrorCode::malformed, "the snapshot is damaged: ", checked.error().message);
  }
  trial.finish_restore();
  if (std::cmp_not_equal(prepared.preview_->counts().bodies, body_count)) return damaged_state();
  return prepared;
}

void WorldSnapshot::commit() {
  {
    const StandardFloatMode mode;
    read_state(*simulation_, state_, *tables_);
    simulation_->finish_restore();
  }
  for (const SnapshotTables::Generator& generator : tables_->generators) {
    ByteReader reader(generator.state);
    generator.object->restore_state(reader);
  }
  tables_.reset();
}

Result<void> World::save(Snapshot& snapshot) const {
  SnapshotWriter writer(snapshot, SnapshotKind::world);
  WorldSnapshot::write(*this, writer);
  return writer.finish();
}

Result<void> World::restore(const Snapshot& snapshot, const WorldRestoreDef& def) {
  SINEW_ASSIGN(SnapshotReader reader, SnapshotReader::open(snapshot, SnapshotKind::world));
  SINEW_ASSIGN(WorldSnapshot prepared, WorldSnapshot::prepare(*this, reader, def));
  if (reader.remaining() > 0) return damaged_state();
  prepared.commit();
  return {};
}

std::uint64_t World::state_hash() const {
  const StandardFloatMode mode;
  return state_->snapshot_tables().hash_generators(state_->generators(), hash_state(*state_));
}

}  // namespace sinew
