#include "scene/snapshot/saved_events.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/write_packed.hpp"

namespace sinew {
namespace {

// Each calls `visit` with the fields of an event, in their saved order.
constexpr auto contact_fields = [](auto& event, auto visit) { visit(event.kind, event.a, event.b); };
constexpr auto hit_fields = [](auto& event, auto visit) {
  visit(event.a, event.b, event.point, event.normal, event.speed, event.impulse);
};
constexpr auto sensor_fields = [](auto& event, auto visit) { visit(event.kind, event.sensor, event.visitor); };
constexpr auto break_fields = [](auto& event, auto visit) {
  visit(event.joint, event.body_a, event.body_b, event.user_value);
};
constexpr auto sleep_fields = [](auto& event, auto visit) { visit(event.body, event.user_value, event.is_asleep); };
constexpr auto body_fields = [](auto& event, auto visit) { visit(event.body, event.user_value); };

void for_each_event_list(auto& log, auto visit) {
  visit(log.contacts, contact_fields);
  visit(log.hits, hit_fields);
  visit(log.sensors, sensor_fields);
  visit(log.broken_joints, break_fields);
  visit(log.sleep, sleep_fields);
  visit(log.moved_bodies, body_fields);
  visit(log.lost_bodies, body_fields);
}

template <class Field>
auto as_saved_field(const Field& field) {
  if constexpr (std::is_same_v<Field, bool>) {
    return as_byte(field);
  } else {
    return field;
  }
}

// The flag and both enumerations have two values.
template <class Field>
void read_event_field(ByteReader& reader, Field& field) {
  if constexpr (sizeof(Field) == 1) {
    field = static_cast<Field>(reader.read<std::uint8_t>() != 0);
  } else {
    field = reader.read<Field>();
  }
}

std::string_view lasting_name(std::string_view name, const Clip* clip, EventNames& names) {
  for (const ClipEvent& event : clip != nullptr ? clip->events() : std::span<const ClipEvent>()) {
    if (event.name == name) return event.name;
  }
  const auto known = names.find(name);
  return known != names.end() ? *known : *names.emplace(name).first;
}

}  // namespace

void write_world_events(const EventLog& events, ByteWriter& writer) {
  for_each_event_list(events, [&](const auto& list, auto fields_of) {
    writer.write(count_of(list));
    for (const auto& event : list) {
      fields_of(event, [&](const auto&... fields) { write_packed(writer, as_saved_field(fields)...); });
    }
  });
}

bool read_world_events(std::span<const std::byte> bytes, EventLog& events) {
  ByteReader reader(bytes);
  events.clear();
  for_each_event_list(events, [&](auto& list, auto fields_of) {
    for (auto left = reader.read<std::uint32_t>(); left > 0 && reader.ok(); --left) {
      fields_of(list.emplace_back(), [&](auto&... fields) { (read_event_field(reader, fields), ...); });
    }
  });
  return reader.ok() && reader.remaining() == 0;
}

void write_fired_event(const FiredEvent& event, std::span<const Layer> layers, AssetTables& assets,
                       ByteWriter& writer) {
  const auto layer =
      std::ranges::find(layers, event.controller, [](const Layer& each) { return each.controller.get(); });
  writer.write_string(event.name);
  write_packed(writer, event.kind, event.weight, assets.add_clip(event.clip),
               layer != layers.end() ? static_cast<std::uint32_t>(layer - layers.begin()) : no_row);
}

Result<FiredEvent> read_fired_event(ByteReader& reader, std::span<const SavedController> layers, SavedAssets& assets,
                                    EventNames& names) {
  FiredEvent event{read_text(reader), reader.read<ClipEventKind>(), reader.read<float>()};
  const auto clip = reader.read<std::uint32_t>(), layer = reader.read<std::uint32_t>();
  if (!reader.ok() || event.kind > ClipEventKind::end || !is_finite(event.weight)) return damaged_snapshot("an event");
  if (clip != no_row) {
    SINEW_ASSIGN(event.clip, assets.clip(clip));
  }
  event.name = lasting_name(event.name, event.clip.get(), names);
  if (layer < layers.size()) event.controller = layers[layer].controller.get();
  return event;
}

}  // namespace sinew
