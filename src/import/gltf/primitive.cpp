#include "import/gltf/primitive.hpp"

#include "import/gltf/accessors.hpp"
#include "import/gltf/materials.hpp"
#include "import/gltf/vertex_reader.hpp"
#include "import/influences.hpp"
#include "import/normals.hpp"

namespace sinew::gltf {
namespace {

class PrimitiveImporter {
 public:
  PrimitiveImporter(const Source& source, const tinygltf::Primitive& primitive, VertexReader reader, std::string label)
      : source_(source), primitive_(primitive), reader_(std::move(reader)), label_(std::move(label)) {}

  Result<MeshDef> import(bool skinned) && {
    SINEW_TRY(read_shape());
    SINEW_TRY(read_frames());
    SINEW_TRY(read_texture_coordinates());
    SINEW_TRY(read_colors());
    SINEW_TRY(read_morph_targets());
    if (skinned) SINEW_TRY(read_influences());
    if (def_.normals.empty()) {
      if (!reader_.is_points_or_lines()) warn("it has no normals, so they are made from its triangles");
      generate_normals(def_);
    }
    return std::move(def_);
  }

 private:
  Result<void> read_shape() {
    SINEW_ASSIGN(const std::vector<float> positions, reader_.read("POSITION", 3));
    def_.positions = group_as<Vec3>(positions);
    SINEW_ASSIGN(def_.indices, reader_.read_triangles(def_.positions.size()));
    if (reader_.is_points_or_lines()) {
      warn("it is points or lines, so its vertices are kept but nothing is drawn");
    } else if (!reader_.has(indices_attribute)) {
      warn("it has no indices, so its vertices are taken in order");
    }
    return {};
  }

  // The specification has tangents ignored where there are no normals.
  Result<void> read_frames() {
    SINEW_ASSIGN(def_.normals, read_shading<Vec3>("NORMAL"));
    for (Vec3& normal : def_.normals) normal = normalize(normal, y_axis);
    if (def_.normals.empty()) return {};
    SINEW_ASSIGN(def_.tangents, read_shading<Vec4>("TANGENT"));
    for (Vec4& tangent : def_.tangents) tangent = to_vec4(normalize(xyz(tangent), x_axis), tangent.w < 0 ? -1 : 1);
    return {};
  }

  // A primitive has one material, so the material's texture transform can be applied here, once and for all.
  Result<void> read_texture_coordinates() {
    const TextureMapping mapping =
        primitive_.material < 0 ? TextureMapping{} : mapping_of(source_.model.materials[primitive_.material]);
    SINEW_ASSIGN(def_.texture_coordinates, read_shading<Vec2>(concatenate("TEXCOORD_", mapping.set)));
    for (Vec2& point : def_.texture_coordinates) point = apply(mapping, point);
    return {};
  }

  Result<void> read_colors() {
    if (reader_.has("COLOR_0") && reader_.width("COLOR_0") == 3) {
      SINEW_ASSIGN(const std::vector<Vec3> colors, read_shading<Vec3>("COLOR_0"));
      for (const Vec3 color : colors) def_.colors.push_back(to_vec4(color, 1));
    } else {
      SINEW_ASSIGN(def_.colors, read_shading<Vec4>("COLOR_0"));
    }
    return {};
  }

  Result<void> read_morph_targets() {
    for (const std::map<std::string, int>& accessors : primitive_.targets) {
      const auto read = [&](const std::string& name, bool wanted) -> Result<std::vector<Vec3>> {
        if (!wanted || !accessors.contains(name)) return std::vector<Vec3>();
        const std::string what = concatenate(name, " of morph target ", def_.morph_targets.size());
        SINEW_ASSIGN(std::vector<float> floats, within(read_floats(source_, accessors.at(name), 3), what));
        SINEW_TRY(check_count(floats, 3, what));
        if (name != "POSITION") zero_what_is_not_finite(floats, name);
        return group_as<Vec3>(floats);
      };
      MorphTarget target;
      SINEW_ASSIGN(target.positions, read("POSITION", true));
      SINEW_ASSIGN(target.normals, read("NORMAL", !def_.normals.empty()));
      SINEW_ASSIGN(target.tangents, read("TANGENT", !def_.tangents.empty()));
      def_.morph_targets.push_back(std::move(target));
    }
    return {};
  }

  Result<void> read_influences() {
    std::vector<InfluenceSet> sets;
    for (int set = 0; reader_.has(concatenate("JOINTS_", set)) && reader_.has(concatenate("WEIGHTS_", set)); ++set) {
      SINEW_ASSIGN(std::vector<float> slots, read_attribute(concatenate("JOINTS_", set), InfluenceSet::width));
      SINEW_ASSIGN(std::vector<float> weights, read_attribute(concatenate("WEIGHTS_", set), InfluenceSet::width));
      sets.push_back({std::move(slots), std::move(weights)});
    }
    SINEW_ASSIGN(const InfluenceRepairs repairs, set_influences(sets, def_));
    if (repairs.weightless > 0) {
      warn("the weights of ", repairs.weightless, " of its vertices sum to 0, so each follows its first joint");
    }
    if (repairs.crowded > 0) {
      warn(repairs.crowded, " of its vertices have over ", Mesh::max_influences, " influences; the strongest are kept");
    }
    return {};
  }

  Result<void> check_count(const std::vector<float>& floats, int width, const std::string& name) const {
    if (floats.size() == def_.positions.size() * width) return {};
    return malformed(name, " has ", floats.size() / width, " elements, but POSITION has ", def_.positions.size());
  }

  Result<std::vector<float>> read_attribute(const std::string& name, int width) const {
    SINEW_ASSIGN(std::vector<float> floats, reader_.read(name, width));
    if (reader_.has(name)) SINEW_TRY(check_count(floats, width, name));
    return floats;
  }

  // An attribute that only changes looks. Exporters write NaN into these for triangles of no area.
  template <class Value>
  Result<std::vector<Value>> read_shading(const std::string& name) const {
    constexpr int width = sizeof(Value) / sizeof(float);
    SINEW_ASSIGN(std::vector<float> floats, read_attribute(name, width));
    zero_what_is_not_finite(floats, name);
    return group_as<Value>(floats);
  }

  void zero_what_is_not_finite(std::vector<float>& floats, const std::string& name) const {
    bool found = false;
    for (float& value : floats) {
      if (is_finite(value)) continue;
      value = 0;
      found = true;
    }
    if (found) warn("NaN and infinity in ", name, " are taken as 0");
  }

  template <class... Parts>
  void warn(const Parts&... parts) const {
    source_.warnings.add(label_, ": ", parts...);
  }

  const Source& source_;
  const tinygltf::Primitive& primitive_;
  VertexReader reader_;
  std::string label_;
  MeshDef def_;
};

}  // namespace

bool has_influences(const tinygltf::Primitive& primitive) {
  return primitive.attributes.contains("JOINTS_0") && primitive.attributes.contains("WEIGHTS_0");
}

Result<std::shared_ptr<const Mesh>> import_primitive(const Source& source, int mesh, int primitive, bool skinned) {
  const tinygltf::Mesh& owner = source.model.meshes[mesh];
  const tinygltf::Primitive& given = owner.primitives[primitive];
  const std::string suffix = owner.primitives.size() > 1 ? concatenate(" primitive ", primitive) : "";
  const std::string what = label("mesh", mesh, owner.name) + suffix;
  SINEW_ASSIGN(VertexReader reader, within(VertexReader::open(source, given), what));
  SINEW_ASSIGN(MeshDef def, within(PrimitiveImporter(source, given, std::move(reader), what).import(skinned), what));
  def.name = owner.name.empty() ? concatenate("mesh_", mesh) : owner.name;
  if (owner.primitives.size() > 1) def.name += concatenate("_", primitive);
  return Mesh::create(std::move(def));
}

}  // namespace sinew::gltf
