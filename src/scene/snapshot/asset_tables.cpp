#include "scene/snapshot/asset_tables.hpp"

#include <algorithm>

#include "core/write_packed.hpp"
#include "scene/snapshot/controller_kinds.hpp"

namespace sinew {

std::pair<std::uint32_t, bool> AssetTables::Table::row_of(const Key& key) {
  const auto place = std::ranges::lower_bound(rows, key, {}, [](const auto& row) { return row.first; });
  if (place != rows.end() && place->first == key) return {place->second, false};
  return {rows.insert(place, {key, count_of(rows)})->second, true};
}

void AssetTables::begin(SnapshotWriter& writer, const Library* library) {
  writer_ = &writer;
  library_ = library;
  for (Table* table : {&prefabs_, &clips_, &descriptions_}) {
    table->rows.clear();
    table->bytes.clear();
  }
  needs_keeping_.clear();
}

void AssetTables::finish() {
  for (const Table* table : {&prefabs_, &clips_, &descriptions_}) writer_->write_array(table->bytes);
}

bool AssetTables::write_origin(const void* asset, ByteWriter& writer) const {
  const auto write = [&](const AssetOrigin& origin) {
    writer.write_string(origin.file);
    write_packed(writer, as_byte(origin.is_retargeted), as_byte(origin.lock_feet));
  };
  if (library_ != nullptr && LibraryAccess::visit_origin(*library_, asset, write)) return true;
  write({});
  return false;
}

std::uint32_t AssetTables::add_prefab(const std::shared_ptr<const Prefab>& prefab, std::uint64_t content_hash) {
  const auto [row, is_new] = prefabs_.row_of({reinterpret_cast<std::uintptr_t>(prefab.get()), {}});
  if (!is_new) return row;
  ByteWriter writer(prefabs_.bytes);
  writer.write(content_hash);
  writer.write_string(prefab->name);
  write_origin(prefab.get(), writer);
  writer.write(writer_->keep(prefab));
  return row;
}

std::uint32_t AssetTables::add_clip(const std::shared_ptr<const Clip>& clip) {
  if (!clip) return no_row;
  const auto [row, is_new] = clips_.row_of({clip->content_hash(), {}});
  if (!is_new) return row;
  ByteWriter writer(clips_.bytes);
  writer.write(clip->content_hash());
  writer.write_string(clip->name());
  const bool can_be_loaded = write_origin(clip.get(), writer);
  write_packed(writer, can_be_loaded ? writer_->watch(clip) : writer_->keep(clip), clip->skeleton()->content_hash());
  return row;
}

std::uint32_t AssetTables::add_description(const Controller& controller) {
  const Key key{hash_of_description(controller, scratch_), controller.kind()};
  const auto [row, is_new] = descriptions_.row_of(key);
  if (!is_new) return row;
  needs_keeping_.push_back(!is_remade_unaided(key.second));
  controller.describe(scratch_);
  ByteWriter writer(descriptions_.bytes);
  writer.write(key.first);
  writer.write_string(key.second);
  writer.write_array(scratch_.bytes);
  writer.write(count_of(scratch_.clips));
  for (const std::shared_ptr<const Clip>& clip : scratch_.clips) writer.write(add_clip(clip));
  scratch_.bytes.clear();
  scratch_.clips.clear();
  return row;
}

}  // namespace sinew
