#include "anim/voice.hpp"

#include "core/errors.hpp"

namespace sinew {

const BoundClip* find_by_hash(const ClipSet* clips, std::uint64_t content_hash) {
  for (const BoundClip& clip : clips != nullptr ? clips->clips() : std::span<const BoundClip>()) {
    if (clip.clip()->content_hash() == content_hash) return &clip;
  }
  return nullptr;
}

void Voice::save(ByteWriter& writer) const {
  writer.write(static_cast<std::uint8_t>(clip != nullptr));
  if (clip == nullptr) return;
  writer.write(clip->clip()->content_hash());
  playhead.save(writer);
}

Result<Voice> Voice::restore(ByteReader& reader, const ClipSet* clips) {
  const bool is_playing = reader.read<std::uint8_t>() != 0;
  const std::uint64_t hash = is_playing ? reader.read<std::uint64_t>() : 0;
  if (!reader.ok()) return make_error(ErrorCode::malformed, "the saved state of a clip player is cut short");
  Voice voice;
  if (!is_playing) return voice;
  voice.clip = find_by_hash(clips, hash);
  if (voice.clip == nullptr) {
    return make_error(ErrorCode::mismatch, "the saved state plays a clip that is not among this player's clips");
  }
  SINEW_ASSIGN(voice.playhead, Playhead::restore(reader, voice.duration()));
  return voice;
}

void Voice::rebind(const ClipSet& clips) {
  if (clip == nullptr) return;
  if (const BoundClip* same = find_by_hash(&clips, clip->clip()->content_hash())) {
    clip = same;
  } else if (const Result<int> namesake = clips.find(clip->clip()->name())) {
    clip = &clips.clips()[*namesake];
    static_cast<void>(playhead.seek(playhead.time(), duration()));  // Both numbers are finite.
  } else {
    *this = {};
  }
}

}  // namespace sinew
