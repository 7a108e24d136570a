#pragma once

namespace sinew {

/// Turns frames of any length into ticks of one length (Fiedler, "Fix your timestep!", 2004).
class TickClock {
 public:
  TickClock(float tick_length, int max_ticks) : tick_length_(tick_length), max_ticks_(max_ticks) {}

  /// Lets `dt` seconds pass, and returns how many ticks are due.
  int advance(float dt);

  float tick_length() const { return tick_length_; }
  /// How much of the next tick has passed, in [0, 1].
  float fraction() const;

 private:
  float tick_length_;
  int max_ticks_;
  double unspent_ticks_ = 0;
};

}  // namespace sinew
