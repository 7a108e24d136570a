// Records as bytes. Each lists its fields once, for writing and for reading. Reading checks no value.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sinew/core/bytes.hpp"
#include "sinew/math/vector.hpp"

namespace sinew {

/// Specialised with `static void visit(auto& record, auto& visit)`, which calls `visit` with the fields in order.
template <class Record>
struct Fields;

template <>
struct Fields<Vec3> {
  static void visit(auto& vector, auto& visit) { visit(vector.x, vector.y, vector.z); }
};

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
      Fields<Field>::visit(field, *this);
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
      Fields<Field>::visit(field, *this);
    } else {
      field = reader.read<Field>();
    }
  }
};

}  // namespace sinew
