#pragma once

#include "physics/simulation.hpp"
#include "sinew/physics/debug_draw.hpp"

namespace sinew {

void draw_simulation(const Simulation& simulation, DebugDraw& drawer);

}  // namespace sinew
