#include "asset/library/shelf.hpp"

#include <algorithm>
#include <utility>

#include "core/errors.hpp"

namespace sinew {

// What the pointers that are handed out own, so that the shelf hears when the last of them goes.
struct Shelf::Resident {
  Resident(Edition loaded, std::weak_ptr<Shelf> owner, Entries::iterator place)
      : edition(std::move(loaded)), shelf(std::move(owner)), entry(place) {}
  Resident(const Resident&) = delete;
  Resident& operator=(const Resident&) = delete;

  ~Resident() {
    const std::shared_ptr<Shelf> owner = shelf.lock();
    if (owner) owner->forget_origin(edition.asset.get());  // While no other asset can have its address.
    edition.asset.reset();
    if (owner) owner->forget(entry, edition.size);
  }

  Edition edition;
  std::weak_ptr<Shelf> shelf;
  Entries::iterator entry;
};

void Shelf::forget_origin(const void* asset) {
  const std::lock_guard lock(mutex_);
  origins_.erase(asset);
}

void Shelf::forget(Entries::iterator entry, std::size_t size) {
  const std::lock_guard lock(mutex_);
  --usage_.clip_count;
  usage_.clip_bytes -= size;
  if (--entry->second.resident_count == 0) entries_.erase(entry);
}

Shelf::Entry* Shelf::entry_of(const Key& file) {
  const auto found = entries_.find(file);
  return found != entries_.end() ? &found->second : nullptr;
}

Shelf::Asset Shelf::find(const Key& file, std::optional<std::uint64_t> stamp) {
  const std::lock_guard lock(mutex_);
  Entry* entry = entry_of(file);
  if (entry == nullptr || (stamp && stamp != entry->stamp)) return nullptr;
  Asset asset = entry->latest.lock();
  if (asset) keep(*entry, asset);
  return asset;
}

Result<Shelf::Asset> Shelf::admit(const std::filesystem::path& file, Edition edition) {
  if (budget_ != 0 && edition.size > budget_) {
    return make_error(ErrorCode::limit_exceeded, "it needs ", edition.size,
                      " bytes, and the whole budget for clips is ", budget_, ". Raise LibraryDef::clip_budget.");
  }
  while (true) {
    Asset leaving;
    const std::lock_guard lock(mutex_);
    const Entries::iterator place = entries_.lower_bound(file.native());
    const auto shelve = [&] { return add(entries_.try_emplace(place, file.native()), std::move(edition)); };
    Entry* entry = place != entries_.end() && place->first == file.native() ? &place->second : nullptr;
    if (entry != nullptr && entry->content == edition.content) {
      if (Asset same = entry->latest.lock()) {
        entry->stamp = edition.stamp;
        keep(*entry, same);
        return same;
      }
    } else if (entry != nullptr && entry->place) {
      leaving = stop_keeping(*entry);
      continue;
    }
    if (budget_ == 0 || usage_.clip_bytes + edition.size <= budget_) return shelve();

    leaving = take_oldest_unused();
    if (!leaving && allows_overdraft_) return shelve();
    if (!leaving) {
      return make_error(ErrorCode::limit_exceeded, "it needs ", edition.size, " bytes, but clips in use fill ",
                        usage_.clip_bytes, " of the budget of ", budget_, ". Raise LibraryDef::clip_budget.");
    }
  }
}

Shelf::Asset Shelf::add(Entries::iterator place, Edition edition) {
  Entry& entry = place->second;
  entry.stamp = edition.stamp;
  entry.content = edition.content;
  entry.is_derived = edition.is_derived;
  ++entry.resident_count;
  ++usage_.clip_count;
  usage_.clip_bytes += edition.size;
  usage_.peak_clip_bytes = std::max(usage_.peak_clip_bytes, usage_.clip_bytes);

  origins_[edition.asset.get()] = std::move(edition.origin);
  auto resident = std::make_shared<Resident>(std::move(edition), weak_from_this(), place);
  const void* const address = resident->edition.asset.get();
  Asset asset(std::move(resident), address);
  if (!entry.latest.expired()) entry.superseded.push_back(entry.latest);
  entry.latest = asset;
  std::erase_if(entry.superseded, [](const auto& earlier) { return earlier.expired(); });
  keep(entry, asset);
  return asset;
}

void Shelf::keep(Entry& entry, const Asset& asset) {
  if (budget_ == 0) return;
  if (entry.place) {
    kept_.splice(kept_.end(), kept_, *entry.place);
  } else {
    entry.place = kept_.insert(kept_.end(), {&entry, asset});
  }
}

Shelf::Asset Shelf::stop_keeping(Entry& entry) {
  if (!entry.place) return nullptr;
  Asset asset = std::move((*entry.place)->asset);
  kept_.erase(*std::exchange(entry.place, std::nullopt));
  return asset;
}

// One that is in use counts as just asked for, so the next search does not pass it again.
Shelf::Asset Shelf::take_oldest_unused() {
  for (std::size_t left = kept_.size(); left > 0; --left) {
    if (kept_.front().asset.use_count() == 1) {
      ++usage_.evictions;
      return stop_keeping(*kept_.front().entry);
    }
    kept_.splice(kept_.end(), kept_, kept_.begin());
  }
  return nullptr;
}

bool Shelf::visit_origin(const void* asset, FunctionRef<void(const AssetOrigin&)> visit) const {
  const std::lock_guard lock(mutex_);
  const auto found = origins_.find(asset);
  if (found != origins_.end()) visit(found->second);
  return found != origins_.end();
}

void Shelf::allow_overdraft(bool is_allowed) {
  while (true) {
    Asset leaving;
    const std::lock_guard lock(mutex_);
    allows_overdraft_ = is_allowed;
    if (budget_ != 0 && usage_.clip_bytes > budget_) leaving = take_oldest_unused();
    if (!leaving) return;
  }
}

std::vector<Shelf::Listing> Shelf::list() const {
  const std::lock_guard lock(mutex_);
  std::vector<Listing> listings;
  listings.reserve(entries_.size());
  for (const auto& [file, entry] : entries_) {
    if (entry.is_derived) continue;
    const bool is_only_kept = entry.resident_count == 1 && entry.place && entry.latest.use_count() == 1;
    listings.push_back({file, entry.stamp, !is_only_kept, !entry.superseded.empty()});
  }
  return listings;
}

std::vector<Shelf::Asset> Shelf::take_superseded(const std::filesystem::path& file) {
  std::vector<Asset> held;
  const std::lock_guard lock(mutex_);
  Entry* entry = entry_of(file.native());
  if (entry == nullptr) return held;
  for (const auto& earlier : std::exchange(entry->superseded, {})) {
    if (Asset asset = earlier.lock()) held.push_back(std::move(asset));
  }
  return held;
}

bool Shelf::note_failure(const std::filesystem::path& file, std::uint64_t stamp) {
  const std::lock_guard lock(mutex_);
  Entry* entry = entry_of(file.native());
  return entry != nullptr && std::exchange(entry->failed_stamp, stamp) != stamp;
}

void Shelf::release(const std::filesystem::path& file) {
  Asset leaving;
  const std::lock_guard lock(mutex_);
  if (Entry* entry = entry_of(file.native())) leaving = stop_keeping(*entry);
}

void Shelf::evict_unused() {
  while (true) {
    Asset leaving;
    const std::lock_guard lock(mutex_);
    leaving = take_oldest_unused();
    if (!leaving) return;
  }
}

LibraryUsage Shelf::usage() const {
  const std::lock_guard lock(mutex_);
  return usage_;
}

}  // namespace sinew
