#include "asset/library/store.hpp"

#include <algorithm>

#include "asset/disk_file.hpp"
#include "asset/envelope.hpp"
#include "core/float_mode.hpp"
#include "core/nearest_names.hpp"
#include "sinew/anim/retarget.hpp"
#include "sinew/core/hash.hpp"

namespace sinew {
namespace {

bool is_clip_file(const Location& location) { return has_extension(location.file, clip_kind.extension); }

Error no_such_clip(const Location& location, std::string_view name, std::span<const std::string> names) {
  if (names.empty()) return make_error(ErrorCode::not_found, to_utf8(location.file), ": it has no clips");
  if (name.empty()) {
    return make_error(ErrorCode::not_found, to_utf8(location.file), ": it has ", names.size(),
                      " clips, so name one, such as \"", names.front(), "\"");
  }
  return make_error(ErrorCode::not_found, to_utf8(location.file), ": there is no clip named \"", name, "\"",
                    did_you_mean(name, names));
}

// Its references hold the checksums of all its pieces, so this covers them too.
std::uint64_t content_of(Manifest manifest) {
  manifest.provenance = {};
  Bytes bytes;
  ByteWriter writer(bytes);
  write_manifest(manifest, writer);
  return hash_bytes(bytes);
}

// Two threads may load one file at once. The shelf then gives both the first copy.
template <class Asset, class Load>
Result<std::shared_ptr<const Asset>> fetch(Shelf& shelf, LocationView location, std::uint64_t stamp, Load load) {
  if (const Shelf::Asset known = shelf.find(location.file.native(), stamp))
    return std::static_pointer_cast<const Asset>(known);
  const StandardFloatMode mode;
  SINEW_ASSIGN(Shelf::Edition edition, load());
  if (!edition.is_derived) edition.origin.file = to_utf8(location.file);
  Result<Shelf::Asset> admitted = shelf.admit(location.file, std::move(edition));
  if (!admitted) return blame_file(location.file, admitted.error());
  return std::static_pointer_cast<const Asset>(*std::move(admitted));
}

}  // namespace

// Which file of a compiled folder holds which clip. It stays in memory while one of them does.
struct Store::Catalogue {
  Result<Location> find(const Location& prefab, std::string_view name) const {
    const auto found = name.empty() && names.size() == 1 ? names.begin() : std::ranges::find(names, name);
    if (found == names.end()) return no_such_clip(prefab, name, names);
    return locate_piece(prefab, files[found - names.begin()]);
  }

  std::vector<std::string> names;
  std::vector<FileReference> files;
};

Store::Store(const LibraryDef& def) : files_(def.files), clips_(std::make_shared<Shelf>(def.clip_budget)) {}

Location Store::locate(const std::filesystem::path& path) {
  return locate_prefab(files(), is_plainly_normal(path) ? path : path.lexically_normal());
}

Result<std::shared_ptr<const Store::Catalogue>> Store::catalogue_at(const Location& location) {
  const std::uint64_t stamp = files()->stamp(location.file);
  return fetch<Catalogue>(*catalogues_, location, stamp, [&]() -> Result<Shelf::Edition> {
    SINEW_ASSIGN(Manifest manifest, load_manifest_at(location));
    auto catalogue = std::make_shared<Catalogue>();
    for (const Manifest::ClipEntry& entry : manifest.clips) {
      catalogue->names.push_back(entry.name);
      catalogue->files.push_back(entry.file);
    }
    return Shelf::Edition{.asset = std::move(catalogue), .stamp = stamp, .content = content_of(std::move(manifest))};
  });
}

// A clip says which skeleton it needs, so the content hash serves as the stamp.
Result<SharedSkeleton> Store::skeleton_beside(LocationView neighbour, const FileReference& reference) {
  Shelf::Key file = text_of_path_beside(neighbour.file, reference.name);
  if (Shelf::Asset known = skeletons_->find(file, reference.hash)) {
    return std::static_pointer_cast<const Skeleton>(std::move(known));
  }
  const Location location{neighbour.files, std::move(file)};
  return fetch<Skeleton>(*skeletons_, location, reference.hash, [&]() -> Result<Shelf::Edition> {
    SINEW_ASSIGN(const SharedSkeleton skeleton, load_skeleton_at(location));
    return Shelf::Edition{.asset = skeleton, .stamp = skeleton->content_hash(), .content = skeleton->content_hash()};
  });
}

Result<SharedClip> Store::clip_at(LocationView location, const std::shared_ptr<const Catalogue>& catalogue) {
  const auto shared_skeleton = [this](LocationView file, const FileReference& reference) {
    return skeleton_beside(file, reference);
  };
  const DiskFileLook look =
      files_ != nullptr ? DiskFileLook{files_->stamp(location.file)} : look_at_disk_file(location.file);
  return fetch<Clip>(*clips_, location, look.stamp, [&]() -> Result<Shelf::Edition> {
    SINEW_ASSIGN(SharedClip clip, load_clip_at(location, shared_skeleton, look.size));
    Shelf::Edition edition{
        .stamp = look.stamp, .content = clip->content_hash(), .size = clip->size_in_bytes(), .companion = catalogue};
    edition.asset = std::move(clip);
    return edition;
  });
}

Result<SharedClip> Store::retargeted_at(const Location& location, const ClipAddress& address,
                                        const std::shared_ptr<const Catalogue>& catalogue) {
  Location alias = location;
  alias.file +=
      concatenate(" for skeleton ", address.retarget_to->content_hash(), address.lock_feet ? ", feet locked" : "");
  const std::uint64_t stamp = files()->stamp(location.file);
  return fetch<Clip>(*clips_, alias, stamp, [&]() -> Result<Shelf::Edition> {
    SINEW_ASSIGN(const SharedClip source, clip_at(location, catalogue));
    const auto made = retarget_clips({&source, 1}, address.retarget_to, {.lock_feet = address.lock_feet});
    if (!made) return with_context(to_utf8(location.file), made.error());
    const SharedClip& clip = made->front();
    return Shelf::Edition{.asset = clip,
                          .stamp = stamp,
                          .content = clip->content_hash(),
                          .size = clip->size_in_bytes(),
                          .companion = catalogue,
                          .is_derived = true,
                          .origin = {to_utf8(location.file), true, address.lock_feet}};
  });
}

Result<std::shared_ptr<const Prefab>> Store::prefab(const std::filesystem::path& path) {
  const Location location = locate(path);
  const auto shared_clip = [this](const Location& file, const SharedSkeleton&) { return clip_at(file, nullptr); };
  const std::uint64_t stamp = files()->stamp(location.file);
  return fetch<Prefab>(*prefabs_, location, stamp, [&]() -> Result<Shelf::Edition> {
    SINEW_ASSIGN(Manifest manifest, load_manifest_at(location));
    const std::uint64_t content = content_of(manifest);
    SINEW_ASSIGN(Prefab loaded, load_pieces(location, std::move(manifest), shared_clip));
    return Shelf::Edition{
        .asset = std::make_shared<const Prefab>(std::move(loaded)), .stamp = stamp, .content = content};
  });
}

Result<SharedClip> Store::clip(const ClipAddress& address) {
  if (address.name.empty() && !address.retarget_to && has_extension(address.file, clip_kind.extension) &&
      is_plainly_normal(address.file)) {
    return clip_at({files(), address.file}, nullptr);
  }
  const Location location = locate(address.file);
  const auto as_asked = [&](const Location& file, const std::shared_ptr<const Catalogue>& catalogue) {
    return address.retarget_to ? retargeted_at(file, address, catalogue) : clip_at(file, catalogue);
  };
  if (is_clip_file(location)) {
    SINEW_ASSIGN(SharedClip only, as_asked(location, nullptr));
    if (address.name.empty() || address.name == only->name()) return only;
    return no_such_clip(location, address.name, {&only->name(), 1});
  }
  SINEW_ASSIGN(const std::shared_ptr<const Catalogue> catalogue, catalogue_at(location));
  SINEW_ASSIGN(const Location file, catalogue->find(location, address.name));
  return as_asked(file, catalogue);
}

std::shared_ptr<const Prefab> Store::resident_prefab(const std::filesystem::path& path) {
  return std::static_pointer_cast<const Prefab>(prefabs_->find(locate(path).file.native(), std::nullopt));
}

SharedClip Store::resident_clip(const ClipAddress& address) {
  if (address.retarget_to) return nullptr;  // No reload keeps it up to date, so its file must be asked.
  Location location = locate(address.file);
  if (!is_clip_file(location)) {
    const auto catalogue =
        std::static_pointer_cast<const Catalogue>(catalogues_->find(location.file.native(), std::nullopt));
    if (!catalogue) return nullptr;
    Result<Location> file = catalogue->find(location, address.name);
    if (!file) return nullptr;
    location = *std::move(file);
  }
  auto found = std::static_pointer_cast<const Clip>(clips_->find(location.file.native(), std::nullopt));
  return found && (address.name.empty() || address.name == found->name()) ? found : nullptr;
}

template <class Asset, class Fetch>
void Store::reload(Shelf& shelf, Fetch fetch_latest, std::shared_ptr<const Asset> Landing::*latest,
                   std::shared_ptr<const Asset> Landing::*replaced, std::vector<Landing>& landings) {
  for (const Shelf::Listing& listing : shelf.list()) {
    const std::uint64_t stamp = files()->stamp(listing.file);
    if (!listing.is_held) {
      if (stamp != listing.stamp) shelf.release(listing.file);
      continue;
    }
    // An ordinary load may have met the change first, so the stamp alone does not say who is out of date.
    if (stamp == listing.stamp && !listing.has_superseded) continue;
    const Result<std::shared_ptr<const Asset>> fetched = fetch_latest(listing.file);
    if (!fetched) {
      if (shelf.note_failure(listing.file, stamp)) landings.push_back({.error = fetched.error()});
      continue;
    }
    for (const Shelf::Asset& earlier : shelf.take_superseded(listing.file)) {
      Landing& landing = landings.emplace_back();
      landing.*latest = *fetched;
      landing.*replaced = std::static_pointer_cast<const Asset>(earlier);
    }
  }
}

std::vector<Landing> Store::reload_changed() {
  for (const Shelf::Listing& listing : catalogues_->list()) {
    if (files()->stamp(listing.file) != listing.stamp) static_cast<void>(catalogue_at({files(), listing.file}));
  }
  const auto latest_prefab = [this](const std::filesystem::path& file) { return prefab(file); };
  const auto latest_clip = [this](const std::filesystem::path& file) { return clip_at({files(), file}, nullptr); };
  std::vector<Landing> landings;
  reload(*prefabs_, latest_prefab, &Landing::prefab, &Landing::replaced_prefab, landings);
  reload(*clips_, latest_clip, &Landing::clip, &Landing::replaced_clip, landings);
  return landings;
}

}  // namespace sinew
