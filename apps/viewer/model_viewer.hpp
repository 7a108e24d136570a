#pragma once

#include <optional>
#include <string>

#include "viewer/exhibit.hpp"
#include "viewer/renderer.hpp"
#include "viewer/window.hpp"

namespace sinew {

/// What `sinew view` shows, and how it answers the user. It needs no OpenGL itself.
class ModelViewer {
 public:
  /// Plays the named clip, or the first if there is one. Given a time, it starts paused there.
  ModelViewer(const std::shared_ptr<const Prefab>& model, const std::optional<std::string>& clip,
              std::optional<float> time, PixelSize size);

  void update(const Input& input, PixelSize size);
  Shot shot();
  std::string title() const;

 private:
  int clip_count() const { return static_cast<int>(exhibit_.model().clips.size()); }
  void press(Key key);
  void select_clip(int clip, float time);
  void go_to(float time);
  void frame_model();

  Exhibit exhibit_;
  PixelSize size_;
  bool paused_;
  int clip_ = 0;
  float rest_height_;       // Of the lowest vertex, with no clip.
  float start_height_ = 0;  // Likewise, as the clip starts.
  Aabb bounds_;
  OrbitCamera camera_;
};

}  // namespace sinew
