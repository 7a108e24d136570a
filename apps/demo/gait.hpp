#pragma once

#include <memory>
#include <optional>
#include <string>

#include "sinew/asset/prefab.hpp"

namespace sinew {

inline constexpr float person_height = 1.8F;

/// How to make a model of any size and heading walk along +Z like a person, with its feet keeping their grip.
struct Gait {
  int clip = 0;
  Transform fit;       ///< From the model's space to a walker's, whose origin is on the ground.
  float speed = 1.4F;  ///< Over the ground, in m/s.
  float playback = 1;  ///< The clip's speed.
  Vec3 extent;         ///< Of the space that its stride sweeps, in a walker's axes.
};

/// Measures the named clip; without a name, the first that is called something like "walk", or else the first of all.
Gait measure_gait(const std::shared_ptr<const Prefab>& model, const std::optional<std::string>& clip);

}  // namespace sinew
