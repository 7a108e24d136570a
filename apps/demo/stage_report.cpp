#include "demo/stage_report.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sinew {

void StageReport::add(const FrameTimes& times, int ticks) {
  ++frames_;
  ticks_ += ticks;
  controllers_ += times.controllers;
  broad_phase_ += times.physics.broad_phase;
  narrow_phase_ += times.physics.narrow_phase;
  solve_ += times.physics.solve;
  other_physics_ += times.physics.forces + times.physics.continuous + times.physics.events + times.physics.islands +
                    times.ragdolls + times.movers;
  skin_matrices_ += times.skin_matrices;
  nodes_ += times.nodes;
}

std::string StageReport::text() const {
  std::string table = fmt::format("mean time of each stage, over {} ticks in {} frames:\n", ticks_, frames_);
  double total = 0;
  const auto add_row = [&](const char* stage, double seconds, int count) {
    const double mean = 1000 * seconds / std::max(count, 1);
    total += mean;
    table += fmt::format("  {:<14}{:7.3f} ms\n", stage, mean);
  };
  add_row("controllers", controllers_, ticks_);
  add_row("broad phase", broad_phase_, ticks_);
  add_row("narrow phase", narrow_phase_, ticks_);
  add_row("solve", solve_, ticks_);
  add_row("other physics", other_physics_, ticks_);
  add_row("skin matrices", skin_matrices_, frames_);
  add_row("nodes", nodes_, frames_);
  return table + fmt::format("  {:<14}{:7.3f} ms\n", "total", total);
}

}  // namespace sinew
