#pragma once

#include <vector>

#include "demo/gait.hpp"
#include "sinew/scene/scene.hpp"
#include "viewer/renderer.hpp"

namespace sinew {

/// A crowd that walks along +Z for ever, through rows of stacked crates. A row that it has left behind is stacked up
/// again ahead of it.
class Parade {
 public:
  static constexpr int walker_count = 200;

  /// A material named "shell", as the mannequin has, gets a colour of its own on each walker.
  Parade(const std::shared_ptr<const Prefab>& model, const Gait& gait, JobSystem* jobs);

  /// Returns how many ticks that was.
  int step(float dt);

  const Scene& scene() const { return scene_; }
  /// Seconds from the start to the moment most worth a picture.
  float best_moment() const;
  /// How many crates lie more than their own size below where they were stacked.
  int fallen_crates() const;

  /// Looks back at the head of the crowd. Its target is relative to the leader, as shot() wants it.
  static OrbitCamera default_camera();
  Shot shot(OrbitCamera camera, PixelSize size);

 private:
  struct Crate {
    BodyId body;
    NodeId node;
    RigidTransform home;  ///< Relative to its row.
  };
  struct Row {
    float z;
    float shown_size = 1;
    std::vector<Crate> crates;
  };

  void add_walkers(const std::shared_ptr<const Prefab>& model, const Gait& gait);
  void add_rows();
  Instance show(const std::shared_ptr<const Prefab>& prefab, BodyId body, const Transform& local, Vec4 tint);
  void keep_going();
  void restack(Row& row, float z);
  void resize(Row& row, float size);
  void shift_everything(float z);

  Scene scene_;
  float speed_;
  std::vector<BodyId> walkers_;  ///< The leader first.
  NodeId leader_;
  std::vector<Row> rows_;
  std::vector<Vec4> tints_;  ///< By the index of an instance's id.
};

}  // namespace sinew
