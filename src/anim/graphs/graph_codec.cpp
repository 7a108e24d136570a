#include "anim/graphs/graph_codec.hpp"

#include "anim/def_fields.hpp"

namespace sinew {

template <>
struct Fields<RootMotionDef> {
  static void visit(auto& def, auto& visit) { visit(def.joint, def.x, def.y, def.z, def.yaw); }
};
template <>
struct Fields<BlendSampleDef> {
  static void visit(auto& def, auto& visit) { visit(def.clip, def.position.x, def.position.y, def.speed, def.phase); }
};
template <>
struct Fields<ParameterDef> {
  static void visit(auto& def, auto& visit) { visit(def.name, def.value, def.is_trigger); }
};
template <>
struct Fields<ConditionDef> {
  static void visit(auto& def, auto& visit) { visit(def.parameter, def.comparison, def.value); }
};
template <>
struct Fields<StateDef> {
  static void visit(auto& def, auto& visit) {
    visit(def.name, def.clip, def.samples, def.x_parameter, def.y_parameter, def.mode, def.speed, def.speed_parameter,
          def.all_events);
  }
};
template <>
struct Fields<TransitionDef> {
  static void visit(auto& def, auto& visit) {
    visit(def.from, def.to, def.conditions, def.exit_time, def.fade, def.interruptible, def.keep_phase);
  }
};
template <>
struct Fields<StateGraphDef> {
  static void visit(auto& def, auto& visit) {
    visit(def.parameters, def.states, def.transitions, def.root_joint, def.root_motion);
  }
};

void write_blend_space(const BlendSpaceDef& def, ByteWriter& writer) {
  FieldWriter{writer}(def.samples, def.root_motion, def.all_events);
}

BlendSpaceDef read_blend_space(ByteReader& reader) {
  BlendSpaceDef def;
  FieldReader{reader}(def.samples, def.root_motion, def.all_events);
  return def;
}

void write_graph(const StateGraphDef& def, ByteWriter& writer) { FieldWriter{writer}(def); }

StateGraphDef read_graph(ByteReader& reader) {
  StateGraphDef def;
  FieldReader{reader}(def);
  return def;
}

}  // namespace sinew
