#pragma once

#include <deque>
#include <string>
#include <vector>

#include "viewer/exhibit.hpp"

namespace sinew {

/// A joint and all below it, as far as the next that is named.
struct MaskBranch {
  std::string joint;
  float weight = 1;
};

/// One clip player of the controller stack.
struct ClipLayer {
  int clip = 0;
  float weight = 1;
  bool is_additive = false;      ///< Measured from the clip's first frame.
  std::vector<MaskBranch> mask;  ///< Empty means every joint.
};

/// The clips that play on an exhibit, and the clock of its scene. Time is that of the lowest layer.
class Playback {
 public:
  static constexpr std::size_t history_length = 240;

  explicit Playback(Exhibit& exhibit) : exhibit_(exhibit) {}

  /// Lowest first.
  const std::vector<ClipLayer>& layers() const { return layers_; }
  /// A layer whose clip is new joins in at time(). If a clip or a joint is unknown, that is thrown and nothing changes.
  void set_layers(std::vector<ClipLayer> layers);

  /// The lowest layer's, or null.
  const Clip* clip() const { return players_.empty() ? nullptr : players_.front()->playing(); }
  float time() const { return players_.empty() ? 0 : players_.front()->time(); }
  /// To `seconds` into the clip, or its nearer end.
  void seek(float seconds);

  bool loops() const { return loops_; }
  void set_loops(bool should_loop);
  bool is_paused() const { return is_paused_; }
  void set_paused(bool should_pause);
  /// Lets time pass, unless it is paused. A long frame counts as a short one.
  void advance(float seconds);
  /// Pauses, and runs one tick.
  void single_step();
  /// If it is paused, shows what has been changed on the skin. Physics runs for two ticks.
  void refresh();

  /// Of the latest frames in which a tick ran, oldest first.
  const std::deque<FrameTimes>& history() const { return history_; }

  float speed = 1;  ///< Of the whole scene.

 private:
  LayerDef describe(const ClipLayer& layer, int order) const;
  void hold_players(float base_time);
  void release_players();
  void catch_up_display();
  int run(float ticks);
  void play_for(float ticks);

  Exhibit& exhibit_;
  std::vector<ClipLayer> layers_;
  std::vector<std::shared_ptr<ClipPlayer>> players_;
  bool loops_ = true;
  bool is_paused_ = false;
  bool are_players_held_ = true;
  double tick_fraction_ = 0;  // How much of the scene's next tick has passed.
  std::deque<FrameTimes> history_;
};

}  // namespace sinew
