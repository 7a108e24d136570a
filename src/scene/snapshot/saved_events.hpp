// The events of the last step are part of a snapshot, since a game acts on them before the next.
#pragma once

#include <set>
#include <string>

#include "physics/event_log.hpp"
#include "scene/snapshot/saved_controllers.hpp"

namespace sinew {

void write_world_events(const EventLog& events, ByteWriter& writer);
bool read_world_events(std::span<const std::byte> bytes, EventLog& events);

/// The names of events that are no clip's. They last as long as the scene.
using EventNames = std::pmr::set<std::pmr::string, std::less<>>;

/// Its controller is named by its place among `layers`, and comes back as null if it is not there.
void write_fired_event(const FiredEvent& event, std::span<const Layer> layers, AssetTables& assets, ByteWriter& writer);
Result<FiredEvent> read_fired_event(ByteReader& reader, std::span<const SavedController> layers, SavedAssets& assets,
                                    EventNames& names);

}  // namespace sinew
