#include "sinew/anim/clip.hpp"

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

Result<std::shared_ptr<const Clip>> make_clip(const ClipDef& def) {
  SINEW_TRY(check_clip_def(def));
  // The way through bytes gives a new clip the checks, the hash and the tight arrays of a loaded one.
  std::vector<std::byte> bytes;
  ByteWriter writer(bytes);
  write_clip(*ClipData::share(compress_clip(def)), writer);
  ByteReader reader(bytes);
  return read_clip(reader, def.skeleton);
}

}  // namespace

std::shared_ptr<const Clip> ClipData::share(ClipData data) {
  return std::shared_ptr<const Clip>(new Clip(std::make_unique<const ClipData>(std::move(data))));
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
  return sizeof(Clip) + sizeof(ClipData) + heap_size(data_->reels) + heap_size(data_->times) +
         heap_size(data_->groups) + heap_size(data_->frames) + heap_size(data_->rest_groups) + data_->name.size();
}

std::uint64_t Clip::content_hash() const { return data_->content_hash; }

}  // namespace sinew
