#include "sinew/anim/clip.hpp"

#include <algorithm>

#include "anim/clip_codec.hpp"
#include "anim/compress/compressor.hpp"
#include "anim/compress/curve.hpp"
#include "core/errors.hpp"
#include "core/float_mode.hpp"

namespace sinew {
namespace {

template <class Container>
std::size_t heap_size(const Container& values) {
  return values.capacity() * sizeof(typename Container::value_type);
}

std::size_t size_of_events(const ClipData& clip) {
  std::size_t size = heap_size(clip.events) + heap_size(clip.event_marks);
  for (const ClipEvent& event : clip.events) size += event.name.size();
  return size;
}

ClipData with_events(ClipData clip, const std::vector<ClipEvent>& events) {
  clip.events = events;
  std::ranges::stable_sort(clip.events, {}, [](const ClipEvent& event) { return event.time; });
  for (const ClipEvent& event : events) clip.duration = max(clip.duration, end_of(event));
  return clip;
}

Result<std::shared_ptr<const Clip>> make_clip(const ClipDef& def) {
  SINEW_TRY(check_clip_def(def));
  SINEW_TRY(check_clip_events(def.events, Clip::max_duration));
  // The way through bytes gives a new clip the checks and the hash of a loaded one.
  std::vector<std::byte> bytes;
  ByteWriter writer(bytes);
  write_clip(*ClipData::share(with_events(compress_clip(def), def.events)), writer);
  ByteReader reader(bytes);
  return read_clip(reader, def.skeleton);
}

}  // namespace

std::shared_ptr<const Clip> ClipData::share(ClipData data) {
  struct SharedClip : Clip {  // make_shared cannot reach the constructor.
    explicit SharedClip(std::unique_ptr<const ClipData> owned) : Clip(std::move(owned)) {}
  };
  return std::make_shared<const SharedClip>(std::make_unique<const ClipData>(std::move(data)));
}

void ClipData::set_arrays(const ClipArrayBytes& bytes) {
  storage = std::make_unique_for_overwrite<std::byte[]>(bytes.reels.size() + bytes.times.size() + bytes.groups.size() +
                                                        bytes.fields.size() + bytes.stills.size() +
                                                        bytes.rest_groups.size() + bytes.frames.size());
  std::byte* next = storage.get();
  // No array needs more alignment than those before it.
  const auto place = [&next]<class Value>(std::span<const std::byte> source, std::span<Value>& array) {
    array = {reinterpret_cast<Value*>(next), source.size() / sizeof(Value)};
    next = std::copy(source.begin(), source.end(), next);
  };
  place(bytes.reels, reels);
  place(bytes.times, times);
  place(bytes.groups, groups);
  place(bytes.fields, fields);
  place(bytes.stills, stills);
  place(bytes.rest_groups, rest_groups);
  place(bytes.frames, frames);
}

Result<std::shared_ptr<const Clip>> Clip::create(const ClipDef& def) {
  const StandardFloatMode mode;
  Result<std::shared_ptr<const Clip>> clip = make_clip(def);
  if (!clip) return with_context(concatenate("clip \"", def.name, "\""), clip.error());
  return clip;
}

Clip::Clip(std::unique_ptr<const ClipData> data) : data_(std::move(data)) {}

Clip::~Clip() = default;

const std::string& Clip::name() const { return data_->name; }

float Clip::duration() const { return data_->duration; }

const std::shared_ptr<const Skeleton>& Clip::skeleton() const { return data_->skeleton; }

std::span<const ClipEvent> Clip::events() const { return data_->events; }

float Clip::error() const { return data_->error; }

std::size_t Clip::size_in_bytes() const {
  const std::span<const std::byte> frames = std::as_bytes(data_->frames);
  const std::size_t arrays = frames.data() + frames.size() - data_->storage.get();
  return sizeof(Clip) + sizeof(ClipData) + arrays + data_->name.size() + size_of_events(*data_);
}

std::uint64_t Clip::content_hash() const { return data_->content_hash; }

}  // namespace sinew
