// Definitions as bytes, for compiled files and content hashes. docs/state_machines.md gives the layout.
#pragma once

#include "sinew/anim/state_machine.hpp"

namespace sinew {

void write_blend_space(const BlendSpaceDef& def, ByteWriter& writer);
/// Checks nothing.
BlendSpaceDef read_blend_space(ByteReader& reader);

void write_graph(const StateGraphDef& def, ByteWriter& writer);
/// Checks nothing: test the reader, and then call check_graph().
StateGraphDef read_graph(ByteReader& reader);

}  // namespace sinew
