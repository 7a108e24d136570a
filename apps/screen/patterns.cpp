#include "screen/patterns.hpp"

namespace sinew {
namespace {

/// The brightness at (u, v): planks and a diagonal brace, sunk in a frame.
float crate_shade(float u, float v) {
  constexpr float frame = 0.12F, brace = 0.085F;
  const float from_edge = min(min(u, 1 - u), min(v, 1 - v));
  const auto grain = [](float along, float across) {
    return 0.02F * sin(140 * across + 2.5F * sin(7 * along + 31 * across));
  };
  if (from_edge < 0.018F) return 0.72F;
  if (from_edge < frame) return 0.97F + (min(u, 1 - u) < frame ? grain(v, u) : grain(u, v));

  const float from_brace = abs(u - v) - brace;
  if (from_brace < 0) return (from_edge < frame + 0.012F ? 0.65F : 0.93F) + grain(u + v, u - v);

  const float plank = 4 * (v - frame) / (1 - 2 * frame);
  const bool in_joint = abs(plank - floor(plank + 0.5F)) < 0.04F;
  const float shadow = lerp(0.62F, 1, min(min(from_edge - frame, from_brace) / 0.04F, 1));
  return shadow * (in_joint ? 0.6F : 0.85F + grain(u, v));
}

/// The same for a square metre of wall: four courses of two stones, each of its own shade.
float brick_shade(float u, float v) {
  const float course = floor(4 * v), along = 2 * u + course / 2;
  const float stone = static_cast<int>(along) % 2;
  const float from_joint = min(abs(along - floor(along + 0.5F)) / 2, abs(4 * v - floor(4 * v + 0.5F)) / 4);
  return lerp(0.78F, 0.955F + 0.04F * sin(2.4F * course + 4.1F * stone), min(from_joint / 0.016F, 1));
}

}  // namespace

std::shared_ptr<const Texture> make_pattern(LuaPattern pattern) {
  if (pattern == LuaPattern::plain) return nullptr;
  const auto shade = pattern == LuaPattern::crate ? crate_shade : brick_shade;
  constexpr int side = 128;
  Texture texture{side, side};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const auto grey = static_cast<std::uint8_t>(255 * shade((x + 0.5F) / side, (y + 0.5F) / side));
      texture.pixels.insert(texture.pixels.end(), {grey, grey, grey, 255});
    }
  }
  return std::make_shared<const Texture>(std::move(texture));
}

}  // namespace sinew
