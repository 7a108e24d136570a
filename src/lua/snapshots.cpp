#include "lua/api.hpp"

namespace sinew::lua {

/// With the `on_ready` calls that were waiting, which only the world that was saved can make.
struct ScriptSnapshot {
  Snapshot state;
  std::weak_ptr<Session> origin;
  std::deque<PendingReady> pending;
};
using SnapshotRef = Ref<ScriptSnapshot>;

struct ScriptRestoreDef {
  std::vector<Shape> shapes;
};

SINEW_LUA_TYPE(SnapshotRef, free_object_type("Snapshot"))
SINEW_LUA_RECORD(ScriptRestoreDef, it.shapes)

namespace {

ScriptSnapshot& contents_of(const Held& snapshot) { return *static_cast<ScriptSnapshot*>(snapshot.object.get()); }
SnapshotRef empty_snapshot() { return {{.object = std::make_shared<ScriptSnapshot>()}}; }

Result<void> save_world_into(Call& call, const SnapshotRef& into) {
  Session& session = call.session();
  ScriptSnapshot& snapshot = contents_of(into);
  SINEW_TRY(session.scene->save(snapshot.state));
  snapshot.origin = call.shared_session();
  snapshot.pending = session.pending;
  session.last_saved_key = session.last_key;
  return {};
}

Result<SnapshotRef> save_world(Call& call) {
  SnapshotRef snapshot = empty_snapshot();
  SINEW_TRY(save_world_into(call, snapshot));
  return snapshot;
}

Result<void> restore_world(Call& call, const SnapshotRef& from, const ScriptRestoreDef& def) {
  Session& session = call.session();
  const ScriptSnapshot& snapshot = contents_of(from);
  SINEW_TRY(session.check_between_steps());
  SINEW_TRY(session.scene->restore(snapshot.state, {.world = {.shapes = def.shapes}}));
  session.pending.clear();
  if (snapshot.origin.lock().get() == &session) session.pending = snapshot.pending;
  return {};
}

Result<SnapshotRef> snapshot_from_bytes(Call& /*call*/, std::string_view bytes) {
  SnapshotRef snapshot = empty_snapshot();
  SINEW_ASSIGN(contents_of(snapshot).state, Snapshot::from_bytes(std::as_bytes(std::span(bytes))));
  return snapshot;
}

std::string snapshot_bytes(Call& call) {
  const std::span<const std::byte> bytes = contents_of(call.self()).state.bytes();
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace

void add_snapshots(Api& api) {
  api.add_to(nullptr, {{"snapshot(bytes)", "Reads what a snapshot's `bytes` gave.", snapshot_from_bytes}});
  api.add<WorldRef>({
      {"save()", "All that later steps depend on, but none of the script's own variables.", save_world},
      {"save_into(snapshot)", "The same over an old snapshot, whose memory it reuses.", save_world_into},
      {"restore(snapshot, def?)", "Bytes need the meshes and height fields that it lacks, as `def.shapes`.",
       restore_world},
      {"state_hash()", "Equal in worlds that will go on alike.", direct<&Scene::state_hash>},
  });
  api.add<SnapshotRef>({{"bytes()", "For a file or the network.", snapshot_bytes}});
}

}  // namespace sinew::lua
