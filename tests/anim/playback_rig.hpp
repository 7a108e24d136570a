// A skin with one clip player, for tests of playback.
#pragma once

#include <gtest/gtest.h>

#include "rigs.hpp"
#include "sinew/anim/clip_player.hpp"
#include "sinew/anim/skin.hpp"

namespace sinew::test {

inline std::shared_ptr<const ClipSet> compress_into_set(const std::vector<ClipDef>& defs) {
  std::vector<std::shared_ptr<const Clip>> clips;
  clips.reserve(defs.size());
  for (const ClipDef& def : defs) clips.push_back(must(Clip::create(def)));
  return must(ClipSet::create(defs.front().skeleton, clips));
}

struct PlayingSkin {
  explicit PlayingSkin(const std::shared_ptr<const ClipSet>& clips, Allocator* allocator = nullptr)
      : skin(must(Skin::create({.skeleton = clips->skeleton(), .allocator = allocator}))),
        player(std::make_shared<ClipPlayer>(clips, allocator)) {
    must(skin.attach(player));
  }

  std::shared_ptr<ClipPlayer> add_layer(std::string_view clip, const LayerDef& layer, const PlayDef& def = {}) {
    auto added = std::make_shared<ClipPlayer>(player->clips());
    must(added->play(clip, def));
    must(skin.attach(added, layer));
    return added;
  }

  /// Updates, and spells out the events: "name" for a point, "[name" for a begin and "name]" for an end.
  std::string step(float dt) {
    must(skin.update(dt));
    std::string text;
    for (const FiredEvent& event : skin.events()) {
      if (!text.empty()) text += ' ';
      if (event.kind == ClipEventKind::begin) text += '[';
      text += event.name;
      if (event.kind == ClipEventKind::end) text += ']';
    }
    return text;
  }

  std::vector<std::byte> state() const {
    std::vector<std::byte> bytes;
    ByteWriter writer(bytes);
    skin.save(writer);
    return bytes;
  }

  Result<void> restore(std::span<const std::byte> bytes) {
    ByteReader reader(bytes);
    return skin.restore(reader);
  }

  Skin skin;
  std::shared_ptr<ClipPlayer> player;
};

}  // namespace sinew::test
