#pragma once

#include "sinew/asset/prefab.hpp"

namespace sinew::cli {

/// A prefab at one moment, in model space.
struct PosedModel {
  struct Node {
    int index = 0;  ///< In the source file.
    std::string name;
    Mat3x4 world;
  };
  struct Primitive {
    int node = 0;  ///< In the source file.
    int primitive = 0;
    std::vector<Vec3> positions;
  };

  std::vector<Node> nodes;            ///< By rising index.
  std::vector<Primitive> primitives;  ///< By rising node and primitive.
  std::vector<std::pair<std::string, float>> morph_weights;
};

/// Plays the prefab's first clip, held at `time`, on a skin, as a game would. With no clips it gives the rest pose.
Result<PosedModel> pose_model(const Prefab& prefab, float time, bool with_vertices);

}  // namespace sinew::cli
