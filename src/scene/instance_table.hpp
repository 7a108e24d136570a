#pragma once

#include <map>
#include <vector>

#include "sinew/core/function_ref.hpp"
#include "sinew/scene/instance.hpp"

namespace sinew {

/// Something that only some instances have, in the order of their ids. Each keeps its address for as long as it lives.
/// An entry has `void save(ByteWriter&) const`, and `static std::optional<Entry> load(ByteReader&)`, which checks.
template <class Entry>
class InstanceTable {
 public:
  explicit InstanceTable(Allocator* allocator) : entries_(allocator), saved_(allocator) {}

  bool empty() const { return entries_.empty(); }
  auto begin() { return entries_.begin(); }
  auto end() { return entries_.end(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }
  /// Null if the instance has none.
  Entry* find(InstanceId id) {
    const auto found = entries_.find(id);
    return found != entries_.end() ? &found->second : nullptr;
  }
  Entry& put(InstanceId id, const Entry& entry) { return entries_.insert_or_assign(id, entry).first->second; }
  void erase(InstanceId id) { entries_.erase(id); }

  void save(ByteWriter& writer) const {
    writer.write(static_cast<std::uint32_t>(entries_.size()));
    for (const auto& [id, entry] : entries_) {
      writer.write(id);
      entry.save(writer);
    }
  }

  /// Reads what save() wrote, or no bytes as no entries, and keeps that for commit(). Returns whether it is sound and
  /// `accept` took each entry.
  bool read(ByteReader& reader, FunctionRef<bool(InstanceId, const Entry&)> accept) {
    saved_.clear();
    if (reader.remaining() == 0) return true;
    for (auto left = reader.read<std::uint32_t>(); left > 0; --left) {
      const auto id = reader.read<InstanceId>();
      const std::optional<Entry> entry = Entry::load(reader);
      if (!reader.ok() || !entry || (!saved_.empty() && id <= saved_.back().first) || !accept(id, *entry)) return false;
      saved_.emplace_back(id, *entry);
    }
    return reader.ok();
  }

  void commit() {
    auto live = entries_.begin();
    for (const auto& [id, entry] : saved_) {
      while (live != entries_.end() && live->first < id) live = entries_.erase(live);
      live = std::next(entries_.insert_or_assign(live, id, entry));
    }
    entries_.erase(live, entries_.end());
  }

 private:
  std::pmr::map<InstanceId, Entry> entries_;
  std::pmr::vector<std::pair<InstanceId, Entry>> saved_;
};

}  // namespace sinew
