#include "scene/snapshot/saved_loads.hpp"

#include <algorithm>

#include "asset/files.hpp"
#include "core/errors.hpp"
#include "core/write_packed.hpp"
#include "scene/snapshot/prefab_hash.hpp"

namespace sinew {
namespace {

void write_request(const LoadRequest& request, SnapshotWriter& writer) {
  const ClipAddress& address = request.address;
  write_packed(writer, request.id, request.asked_at, as_byte(request.def.landing_tick.has_value()),
               request.def.landing_tick.value_or(0), as_byte(request.is_prefab), as_byte(address.lock_feet));
  writer.write_string(to_utf8(address.file));
  writer.write_string(address.name);
  writer.write(as_byte(address.retarget_to != nullptr));
  if (address.retarget_to) write_packed(writer, writer.keep(address.retarget_to), address.retarget_to->content_hash());
}

Result<LoadRequest> read_request(ByteReader& reader, SavedAssets& assets) {
  LoadRequest request{reader.read<LoadId>(), reader.read<std::uint64_t>()};
  const bool has_landing_tick = reader.read<std::uint8_t>() != 0;
  if (const auto tick = reader.read<std::uint64_t>(); has_landing_tick) request.def.landing_tick = tick;
  request.is_prefab = reader.read<std::uint8_t>() != 0;
  ClipAddress& address = request.address;
  address.lock_feet = reader.read<std::uint8_t>() != 0;
  address.file = path_from_utf8(read_text(reader));
  address.name = read_text(reader);
  if (reader.read<std::uint8_t>() != 0) {
    address.retarget_to = assets.snapshot().kept<const Skeleton>(reader.read<std::uint32_t>());
    if (const auto hash = reader.read<std::uint64_t>(); !address.retarget_to) {
      SINEW_ASSIGN(address.retarget_to, assets.skeleton(hash));
    }
  }
  return request;
}

// One that is playing is its layer, and needs only the fade with which it would be stopped.
void write_one_off(const OneOff& one_off, std::uint32_t layer, ByteWriter& writer) {
  const OneOffDef& def = one_off.def;
  write_packed(writer, one_off.id, one_off.instance, layer, def.fade_out);
  if (layer != no_row) return;
  write_packed(writer, def.order, def.weight, def.mode, def.fade_in, def.speed);
  writer.write_array(def.joint_mask);
  writer.write_array(def.morph_mask);
}

Result<OneOff> read_one_off(ByteReader& reader, const SavedControllers& controllers,
                            FunctionRef<SavedLoads::Host(InstanceId)> host_of) {
  OneOff one_off{reader.read<LoadId>(), reader.read<InstanceId>()};
  const auto [skeleton, layers] = host_of(one_off.instance);
  const auto layer = reader.read<std::uint32_t>();
  OneOffDef& def = one_off.def;
  def.fade_out = reader.read<float>();
  if (layer == no_row) {
    def.order = reader.read<int>();
    def.weight = reader.read<float>();
    def.mode = reader.read<LayerMode>();
    def.fade_in = reader.read<float>();
    def.speed = reader.read<float>();
    def.joint_mask = reader.read_array<float>();
    def.morph_mask = reader.read_array<float>();
  } else if (layer < layers.size() && controllers.is_player(layers[layer])) {
    one_off.player = std::static_pointer_cast<ClipPlayer>(layers[layer].controller);
  } else {
    return damaged_snapshot("a one-off");
  }
  if (skeleton == nullptr || !check_one_off(def, *skeleton)) return damaged_snapshot("a one-off");
  return one_off;
}

void write_landing(const Landing& landing, AssetTables& assets, ByteWriter& writer) {
  write_packed(writer, landing.id, landing.tick, assets.add_clip(landing.clip),
               landing.prefab ? assets.add_prefab(landing.prefab, hash_prefab(*landing.prefab)) : no_row,
               as_byte(landing.error.has_value()));
  if (!landing.error) return;
  writer.write(static_cast<std::uint8_t>(landing.error->code));
  writer.write_string(landing.error->message);
}

Result<Landing> read_landing(ByteReader& reader, SavedAssets& assets) {
  Landing landing{reader.read<LoadId>(), reader.read<std::uint64_t>()};
  if (const auto row = reader.read<std::uint32_t>(); row != no_row) {
    SINEW_ASSIGN(landing.clip, assets.clip(row));
  }
  if (const auto row = reader.read<std::uint32_t>(); row != no_row) {
    SINEW_ASSIGN(landing.prefab, assets.prefab(row));
  }
  if (reader.read<std::uint8_t>() != 0) {
    landing.error = Error{static_cast<ErrorCode>(reader.read<std::uint8_t>()), reader.read_string()};
  }
  if (!landing.clip && !landing.prefab && !landing.error) return damaged_snapshot("a landing");
  return landing;
}

template <class Item>
Result<void> read_each(ByteReader& reader, std::pmr::vector<Item>& items, const auto& read) {
  ByteReader list(read_sized(reader));
  while (list.remaining() > 0) {
    SINEW_ASSIGN(items.emplace_back(), read(list));
  }
  return reader.ok() && list.ok() ? Result<void>() : damaged_snapshot("its loads");
}

}  // namespace

void Streaming::save(std::uint64_t tick_count, AssetTables& assets, SnapshotWriter& writer) const {
  write_packed(writer, library_ ? LibraryAccess::request_count(*library_) : 0, as_byte(has_landed(tick_count)));
  std::size_t section = writer.begin_section();
  if (library_) LibraryAccess::visit_pending(*library_, [&](const LoadRequest& each) { write_request(each, writer); });
  writer.end_section(section);

  section = writer.begin_section();
  for (const OneOff& one_off : one_offs_) {
    if (state_of(one_off) != OneOffState::over) write_one_off(one_off, layer_of(one_off).value_or(no_row), writer);
  }
  writer.end_section(section);

  section = writer.begin_section();
  for (const Landing& landing : landings_) {
    if (landing.id) write_landing(landing, assets, writer);
  }
  writer.end_section(section);
}

Result<void> SavedLoads::read(std::span<const std::byte> bytes, SavedAssets& assets,
                              const SavedControllers& controllers, FunctionRef<Host(InstanceId)> host_of) {
  ByteReader reader(bytes);
  request_count = reader.read<std::uint64_t>();
  is_in_tick = reader.read<std::uint8_t>() != 0;
  SINEW_TRY(read_each(reader, pending, [&](ByteReader& list) { return read_request(list, assets); }));
  SINEW_TRY(read_each(reader, one_offs, [&](ByteReader& list) { return read_one_off(list, controllers, host_of); }));
  SINEW_TRY(read_each(reader, landings, [&](ByteReader& list) { return read_landing(list, assets); }));

  const auto were_asked_in_order = [this](const auto& items) {
    std::uint64_t least = 0;
    for (const auto& item : items) {
      if (!item.id || number_of(item.id) < least || number_of(item.id) >= request_count) return false;
      least = number_of(item.id) + 1;
    }
    return true;
  };
  const auto is_playing_or_awaited = [this](const OneOff& one_off) {
    const auto request = std::ranges::find(pending, one_off.id, &LoadRequest::id);
    return request == pending.end() ? !one_off.player.expired() : one_off.player.expired() && !request->is_prefab;
  };
  const bool is_sound = request_count >> 63 == 0 && were_asked_in_order(pending) && were_asked_in_order(one_offs) &&
                        std::ranges::all_of(one_offs, is_playing_or_awaited) && reader.remaining() == 0;
  return is_sound ? Result<void>() : damaged_snapshot("its loads");
}

void SavedLoads::clear() {
  pending.clear();
  one_offs.clear();
  landings.clear();
}

void Streaming::restore(const SavedLoads& saved, std::uint64_t tick_count) {
  next_tick_ = tick_count + (saved.is_in_tick ? 1 : 0);
  if (library_ || saved.request_count > 0) {
    LibraryAccess::rewind(library(), saved.request_count, next_tick_, saved.pending);
  }
  one_offs_.assign(saved.one_offs.begin(), saved.one_offs.end());
  landings_.assign(saved.landings.begin(), saved.landings.end());
}

Library& Streaming::library_with_overdraft() {
  LibraryAccess::allow_overdraft(library(), true);
  return library();
}

void Streaming::end_overdraft() {
  if (library_) LibraryAccess::allow_overdraft(*library_, false);
}

}  // namespace sinew
