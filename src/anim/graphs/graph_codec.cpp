// Each record lists its fields once, for writing and for reading.
#include "anim/graphs/graph_codec.hpp"

namespace sinew {
namespace {

template <class Given, class Record>
concept Is = std::same_as<std::remove_const_t<Given>, Record>;

void visit_fields(Is<RootMotionDef> auto& def, auto& visit) { visit(def.joint, def.x, def.y, def.z, def.yaw); }
void visit_fields(Is<BlendSampleDef> auto& def, auto& visit) {
  visit(def.clip, def.position.x, def.position.y, def.speed, def.phase);
}
void visit_fields(Is<ParameterDef> auto& def, auto& visit) { visit(def.name, def.value, def.is_trigger); }
void visit_fields(Is<ConditionDef> auto& def, auto& visit) { visit(def.parameter, def.comparison, def.value); }
void visit_fields(Is<StateDef> auto& def, auto& visit) {
  visit(def.name, def.clip, def.samples, def.x_parameter, def.y_parameter, def.mode, def.speed, def.speed_parameter,
        def.all_events);
}
void visit_fields(Is<TransitionDef> auto& def, auto& visit) {
  visit(def.from, def.to, def.conditions, def.exit_time, def.fade, def.interruptible, def.keep_phase);
}
void visit_fields(Is<StateGraphDef> auto& def, auto& visit) {
  visit(def.parameters, def.states, def.transitions, def.root_joint, def.root_motion);
}

struct FieldWriter {
  ByteWriter& writer;

  void operator()(const auto&... fields) { (write(fields), ...); }

  void write(bool flag) { writer.write(static_cast<std::uint8_t>(flag)); }
  void write(const std::string& text) { writer.write_string(text); }
  void write(const std::optional<float>& number) { (*this)(number.has_value(), number.value_or(0)); }
  template <class Record>
  void write(const std::vector<Record>& records) {
    writer.write(static_cast<std::uint32_t>(records.size()));
    for (const Record& record : records) write(record);
  }
  template <class Field>
  void write(const Field& field) {
    if constexpr (std::is_class_v<Field>) {
      visit_fields(field, *this);
    } else {
      writer.write(field);
    }
  }
};

struct FieldReader {
  ByteReader& reader;

  void operator()(auto&... fields) { (read(fields), ...); }

  void read(bool& flag) { flag = reader.read<std::uint8_t>() != 0; }
  void read(std::string& text) { text = reader.read_string(); }
  void read(std::optional<float>& number) {
    bool is_given = false;
    (*this)(is_given, number.emplace());
    if (!is_given) number.reset();
  }
  template <class Record>
  void read(std::vector<Record>& records) {
    for (auto left = reader.read<std::uint32_t>(); left > 0 && reader.ok(); --left) read(records.emplace_back());
  }
  template <class Field>
  void read(Field& field) {
    if constexpr (std::is_class_v<Field>) {
      visit_fields(field, *this);
    } else {
      field = reader.read<Field>();
    }
  }
};

}  // namespace

void write_blend_space(const BlendSpaceDef& def, ByteWriter& writer) {
  FieldWriter{writer}(def.samples, def.root_motion, def.all_events);
}

void write_graph(const StateGraphDef& def, ByteWriter& writer) { FieldWriter{writer}(def); }

StateGraphDef read_graph(ByteReader& reader) {
  StateGraphDef def;
  FieldReader{reader}(def);
  return def;
}

}  // namespace sinew
