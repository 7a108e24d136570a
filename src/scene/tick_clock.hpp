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

  double unspent_ticks() const { return unspent_ticks_; }
  static bool can_be_unspent(double ticks) { return ticks >= -2 * hair && ticks <= 1; }
  void set_unspent_ticks(double ticks) { unspent_ticks_ = ticks; }

 private:
  // Three frames of 1/180 s can round to a hair under 1/60 s. A tick that near is run now, and the hair is owed.
  static constexpr double hair = 1e-3;

  float tick_length_;
  int max_ticks_;
  double unspent_ticks_ = 0;
};

}  // namespace sinew
