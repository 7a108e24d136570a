#pragma once

#include <optional>
#include <string>

#include "viewer/input.hpp"
#include "viewer/playback.hpp"
#include "viewer/puppet.hpp"
#include "viewer/renderer.hpp"

namespace sinew {

/// One model in the view of `sinew view`, and how it answers the mouse and the keys. It needs no OpenGL itself.
/// The model is scaled by a power of two to about a person's size, for which physics is tuned.
class ModelViewer {
 public:
  /// Plays the named clip, or the first if there is one. Given a time, it starts paused there.
  ModelViewer(const std::shared_ptr<const Prefab>& model, const std::optional<std::string>& clip,
              std::optional<float> time, PixelSize size);
  ModelViewer(const ModelViewer&) = delete;
  ModelViewer& operator=(const ModelViewer&) = delete;

  /// Carries on from the viewer of an earlier version of the model. Clips and joints are found by name.
  void take_over(const ModelViewer& earlier);

  void update(const Input& input, PixelSize size);
  /// For the lowest layer, from `time` seconds.
  void select_clip(int clip, float time = 0);
  void frame_model();
  /// Puts a point of the world in the middle of the view.
  void look_at(Vec3 point) { camera_.target = point; }

  const Prefab& model() const { return exhibit_.model(); }
  Mat3x4 model_to_world() const { return to_mat3x4(diagonal({scale_, scale_, scale_})); }
  Exhibit& exhibit() { return exhibit_; }
  Playback& playback() { return playback_; }
  Puppet& puppet() { return puppet_; }
  const OrbitCamera& camera() const { return camera_; }

  Shot shot();
  std::string title() const;

 private:
  int clip_count() const { return static_cast<int>(model().clips.size()); }
  int current_clip() const { return playback_.layers().front().clip; }
  void add_colliders();
  void measure(std::optional<int> clip);
  void press(Key key);
  void use_mouse(Input input);

  float scale_;
  Exhibit exhibit_;
  Exhibit probe_;  // A copy to measure, so that what is shown is not disturbed.
  Playback playback_{exhibit_};
  Puppet puppet_{exhibit_};
  PixelSize size_;
  float rest_height_;  // Of the lowest vertex, with no clip.
  float floor_height_ = 0;
  Aabb bounds_;
  OrbitCamera camera_;
  bool was_button_down_ = false;
};

}  // namespace sinew
