// Small glTF files, written as JSON text by the test that needs them, and the poses that they import to.
#pragma once

#include <cstring>
#include <limits>
#include <map>

#include "core/errors.hpp"
#include "sinew/anim/kernels.hpp"
#include "sinew/import/import.hpp"
#include "support/math.hpp"
#include "support/results.hpp"
#include "support/temporary_folder.hpp"

namespace sinew::test {

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// `text` with the first `from`, which it must hold, changed to `to`.
inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

template <class Value>
std::string raw_bytes(const std::vector<Value>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

/// All JSON here is written with ' for ", and an object is given as its members, without braces.
class GltfFile {
 public:
  /// Appends an object to a top-level array, and gives its index.
  template <class... Parts>
  int add(const std::string& array, const Parts&... members) {
    arrays_[array].push_back(concatenate("{", members..., "}"));
    return static_cast<int>(arrays_[array].size()) - 1;
  }
  /// Adds top-level members.
  void set(const std::string& members) { members_ += "," + members; }

  /// Appends bytes to the buffer, and gives the members that say where they are.
  std::string place(const std::string& bytes) {
    std::string where = concatenate("'buffer':0,'byteOffset':", binary_.size(), ",'byteLength':", bytes.size());
    binary_ += bytes;
    binary_.resize((binary_.size() + 3) / 4 * 4);
    return where;
  }
  int view(const std::string& bytes, const std::string& more = "") { return add("bufferViews", place(bytes), more); }

  /// `more` starts with a comma.
  template <class Component = float>
  int accessor(int width, const std::vector<Component>& values, const std::string& more = "") {
    const int type = std::is_same_v<Component, float> ? 5126
                     : sizeof(Component) == 4         ? 5125
                                                      : 5118 + 2 * sizeof(Component) + std::is_unsigned_v<Component>;
    const std::string shape = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : concatenate("VEC", width);
    return add("accessors", "'bufferView':", view(raw_bytes(values)), ",'componentType':", type,
               ",'count':", values.size() / width, ",'type':'", shape, "'", more);
  }

  /// The member that gives a primitive the triangle (0 0 0), (1 0 0), (0 1 0).
  std::string triangle() { return concatenate("'POSITION':", accessor(3, {0, 0, 0, 1, 0, 0, 0, 1, 0})); }
  /// The members that tie all three vertices of a triangle to one slot.
  std::string influences(std::uint8_t slot) {
    const int joints = accessor<std::uint8_t>(4, {slot, 0, 0, 0, slot, 0, 0, 0, slot, 0, 0, 0});
    return concatenate(",'JOINTS_0':", joints, ",'WEIGHTS_0':", accessor(4, {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}));
  }
  /// A mesh of one primitive.
  int mesh(const std::string& attributes, const std::string& more = "", const std::string& more_of_mesh = "") {
    return add("meshes", "'primitives':[{'attributes':{", attributes, "}", more, "}]", more_of_mesh);
  }

  /// The member that gives a skin these inverse bind matrices.
  std::string inverse_binds(const std::vector<Mat3x4>& matrices) {
    std::vector<float> floats;
    for (const Mat3x4& matrix : matrices) {
      for (const Vec4 c : to_mat4(matrix).columns) floats.insert(floats.end(), {c.x, c.y, c.z, c.w});
    }
    return concatenate("'inverseBindMatrices':", accessor(16, floats));
  }

  struct Channel {
    int node;
    std::string path;
    std::vector<float> times;
    int values;  ///< An accessor.
    std::string interpolation = "LINEAR";
  };
  void clip(const std::string& name, const std::vector<Channel>& channels) {
    std::vector<std::string> targets, samplers;
    for (const Channel& channel : channels) {
      targets.push_back(concatenate("{'sampler':", samplers.size(), ",'target':{'node':", channel.node, ",'path':'",
                                    channel.path, "'}}"));
      samplers.push_back(concatenate("{'input':", accessor(1, channel.times), ",'output':", channel.values,
                                     ",'interpolation':'", channel.interpolation, "'}"));
    }
    add("animations", "'name':'", name, "','channels':", array_of(targets), ",'samplers':", array_of(samplers));
  }

  const std::string& binary() const { return binary_; }

  /// With its buffer at `uri`, or in the same file if that is empty.
  std::string json(const std::string& uri = "") const {
    auto arrays = arrays_;
    if (!binary_.empty()) {
      const std::string where = uri.empty() ? "" : concatenate("'uri':'", uri, "',");
      arrays["buffers"].insert(arrays["buffers"].begin(),
                               concatenate("{", where, "'byteLength':", binary_.size(), "}"));
    }
    std::string text = "{'asset':{'version':'2.0'}" + members_;
    for (const auto& [name, items] : arrays) text += concatenate(",\n'", name, "':", array_of(items));
    std::replace(text.begin(), text.end(), '\'', '"');
    return text + "}";
  }

  std::string glb() const { return glb(json()); }
  std::string glb(std::string text) const {
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t value) { return raw_bytes(std::vector{static_cast<std::uint32_t>(value)}); };
    std::string chunks = word(text.size()) + "JSON" + text;
    if (!binary_.empty()) chunks += word(binary_.size()) + std::string("BIN\0", 4) + binary_;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
  }

 private:
  static std::string array_of(const std::vector<std::string>& items) {
    std::string text = "[";
    for (const std::string& item : items) text += (text.size() > 1 ? "," : "") + item;
    return text + "]";
  }

  std::map<std::string, std::vector<std::string>> arrays_;
  std::string members_;
  std::string binary_;
};

/// A skinned triangle on the second of two joints, "hip" and "knee", with a clip that lifts the hip by 1.
inline GltfFile leg_file(const std::string& clip_name = "lift") {
  GltfFile file;
  const std::string triangle = file.triangle();
  file.add("nodes", "'name':'hip','children':[1]");
  file.add("nodes", "'name':'knee','translation':[0,-1,0]");
  file.add("nodes", "'name':'leg','skin':0,'mesh':", file.mesh(triangle + file.influences(1)));
  file.add("skins", "'joints':[0,1],", file.inverse_binds({{}, to_mat3x4(Mat3{}, y_axis)}));
  file.clip(clip_name, {{0, "translation", {0, 1}, file.accessor(3, {0, 0, 0, 0, 1, 0})}});
  file.set("'scene':0,'scenes':[{'nodes':[0,2]}]");
  return file;
}

inline Result<ImportedPrefab> import_bytes(const std::string& bytes, const std::string& name = "model.glb",
                                           const ImportDef& def = {}) {
  const TemporaryFolder folder;
  return import_prefab(folder.write(name, bytes), def);
}

/// A prefab that had to import, with clips compressed tightly enough to be compared with their curves.
class Imported {
 public:
  explicit Imported(ImportedPrefab imported)
      : prefab(std::move(imported.prefab)), warnings(std::move(imported.warnings)) {
    play(-1, 0);
  }
  explicit Imported(const GltfFile& file, const std::string& name = "model.glb")
      : Imported(must(import_bytes(file.glb(), name, {.max_error = 5e-6F}))) {}

  /// A clip of -1 gives the rest pose.
  const Imported& play(int clip, float time) {
    pose = prefab.skeleton->rest_pose();
    if (clip >= 0) must(sample(prefab.clip_set->clips()[clip], time, pose));
    return *this;
  }

  /// By the file's own index.
  const PrefabNode& node(int index) const {
    for (const PrefabNode& found : prefab.nodes) {
      if (found.source_index == index) return found;
    }
    throw std::runtime_error(concatenate("there is no node ", index));
  }
  Transform local(int index) const { return local(node(index)); }
  Mat3x4 world(int index) const { return world(node(index)); }
  const std::string& joint_name(int index) const { return prefab.skeleton->joint_names()[node(index).joint]; }
  const MeshDef& mesh(int part = 0) const { return prefab.parts.at(part).mesh->def(); }

  Vec3 vertex(int index, int part_index = 0) const {
    const PrefabPart& part = prefab.parts.at(part_index);
    std::vector<Mat3x4> matrices{world(prefab.nodes[part.node])}, model(pose.joint_count());
    if (part.binding >= 0) {
      matrices.resize(prefab.bindings[part.binding]->slot_count());
      must(local_to_model(*prefab.skeleton, pose, model));
      must(skin_matrices(*prefab.bindings[part.binding], model, matrices));
    }
    std::vector<Vec3> positions(part.mesh->vertex_count());
    const auto weights =
        pose.morph_weights().subspan(std::max(part.first_morph, 0), mesh(part_index).morph_targets.size());
    must(skin_mesh(*part.mesh, matrices, weights, {.positions = positions}));
    return positions.at(index);
  }

  testing::AssertionResult warns(const std::string& words) const {
    std::string all;
    for (const std::string& warning : warnings) all += warning + "\n";
    return testing::AssertionResult(all.find(words) != std::string::npos) << "the warnings are:\n" << all;
  }

  Prefab prefab;
  std::vector<std::string> warnings;
  Pose pose;

 private:
  Transform local(const PrefabNode& of) const { return of.joint >= 0 ? pose.joint(of.joint) : of.local; }
  Mat3x4 world(const PrefabNode& of) const {
    return (of.parent < 0 ? Mat3x4{} : world(prefab.nodes[of.parent])) * to_mat3x4(local(of));
  }
};

inline Quat about_z(float angle_in_degrees) { return to_quat(AxisAngle{z_axis, radians(angle_in_degrees)}); }

}  // namespace sinew::test
