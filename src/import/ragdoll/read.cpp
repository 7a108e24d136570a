#include <algorithm>

#include "asset/files.hpp"
#include "asset/piece_codecs.hpp"
#include "asset/ragdoll_checks.hpp"
#include "core/float_mode.hpp"
#include "core/nearest_names.hpp"
#include "import/json/reader.hpp"
#include "import/ragdoll/format.hpp"
#include "sinew/import/ragdoll_file.hpp"

namespace sinew {
namespace ragdoll_json {
namespace {

Vec3 read_point(const JsonValue& json) {
  const std::vector<float> parts = json.numbers(3);
  return {parts[0], parts[1], parts[2]};
}

// What is of unit length already keeps its bits.
template <class Vector>
Vector to_unit_length(const JsonValue& json, Vector value) {
  if (value == Vector{}) json.fail("it must not be zero");
  return abs(dot(value, value) - 1) < 1e-5F ? value : detail::unit_or(value, Vector{1});
}

Vec3 read_direction(const JsonValue& json, Vec3 fallback) {
  return json.exists() ? to_unit_length(json, read_point(json)) : fallback;
}

Quat read_rotation(const JsonValue& json) {
  if (!json.exists()) return {};
  const std::vector<float> parts = json.numbers(4);
  const Vec4 unit = to_unit_length(json, Vec4{parts[0], parts[1], parts[2], parts[3]});
  return {unit.x, unit.y, unit.z, unit.w};
}

AngleRange read_range(const JsonValue& json, AngleRange fallback) {
  if (!json.exists()) return fallback;
  const std::vector<float> ends = json.numbers(2);
  return {ends[0], ends[1]};
}

Result<Shape> read_solid(const JsonValue& json) {
  const auto kind = static_cast<Kind>(json["kind"].choice(kind_names));
  if (kind == Kind::sphere) {
    json.allow_keys({"kind", "position", "rotation", "radius"});
    return Shape(Sphere{json["radius"].number()});
  }
  if (kind == Kind::box) {
    json.allow_keys({"kind", "position", "rotation", "half_extents"});
    return Shape(Box{read_point(json["half_extents"])});
  }
  if (kind == Kind::hull) {
    json.allow_keys({"kind", "position", "rotation", "points"});
    std::vector<Vec3> points;
    for (const JsonValue& point : json["points"].required().items()) points.push_back(read_point(point));
    return make_stored_hull(points);
  }
  json.allow_keys({"kind", "position", "rotation", "radius", "half_height"});
  const float radius = json["radius"].number(), half_height = json["half_height"].number();
  return kind == Kind::capsule ? Shape(Capsule{radius, half_height}) : Shape(Cylinder{radius, half_height});
}

RagdollShape read_shape(const JsonValue& json) {
  const Result<Shape> solid = read_solid(json);
  if (!solid) json.fail(solid.error().message);
  return {solid ? *solid : Shape(),
          {json["position"].exists() ? read_point(json["position"]) : Vec3{}, read_rotation(json["rotation"])}};
}

RagdollJoint read_link(const JsonValue& json) {
  json.allow_keys({"axes", "parent_axes", "twist", "swing_y", "swing_z"});
  const RagdollJoint usual;
  return {read_rotation(json["axes"]), read_rotation(json["parent_axes"]), read_range(json["twist"], usual.twist),
          read_range(json["swing_y"], usual.swing_y), read_range(json["swing_z"], usual.swing_z)};
}

int read_part_name(const JsonValue& json, std::span<const std::string> names, std::string_view which) {
  const std::string name = json.text();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) json.fail("no ", which, " has the joint \"", name, "\"", did_you_mean(name, names));
  return static_cast<int>(found - names.begin());
}

RagdollPart read_part(const JsonValue& json, std::span<const std::string> earlier) {
  json.allow_keys({"joint", "parent", "mass_share", "link", "followers", "shapes"});
  RagdollPart part{
      .joint = json["joint"].text(), .mass_share = json["mass_share"].number(1), .link = read_link(json["link"])};
  if (!earlier.empty() || json["parent"].exists())
    part.parent = read_part_name(json["parent"], earlier, "earlier part");
  for (const JsonValue& name : json["followers"].items()) part.followers.push_back(name.text());
  for (const JsonValue& shape : json["shapes"].required().items()) part.shapes.push_back(read_shape(shape));
  const Result<void> checked = check_ragdoll_part(part, static_cast<int>(earlier.size()));
  if (!checked) json.fail(checked.error().message);
  return part;
}

Result<RagdollDescription> read_description(const Result<JsonDocument>& document) {
  if (!document) return document.error();
  const JsonValue root = document->root();
  document->check_version(version);
  root.allow_keys({"version", "mass", "forward", "belly", "parts", "ignored_pairs"});
  RagdollDescription description;
  description.mass = root["mass"].number(description.mass);
  description.forward = read_direction(root["forward"], description.forward);
  description.belly = read_direction(root["belly"], description.forward);
  std::vector<std::string> names;
  for (const JsonValue& part : root["parts"].required().items()) {
    if (names.size() == max_ragdoll_parts) {
      part.fail_with(make_error(ErrorCode::limit_exceeded, "the limit is ", max_ragdoll_parts, " parts"));
      break;
    }
    description.parts.push_back(read_part(part, names));
    names.push_back(description.parts.back().joint);
  }
  for (const JsonValue& pair : root["ignored_pairs"].items()) {
    const std::vector<JsonValue> ends = pair.items();
    if (ends.size() != 2 || ends[0].text() == ends[1].text()) pair.fail("it must name two different parts");
    SINEW_TRY(document->status());
    description.ignored_pairs.push_back(
        {read_part_name(ends[0], names, "part"), read_part_name(ends[1], names, "part")});
  }
  SINEW_TRY(document->status());
  if (const Result<void> checked = validate(description); !checked) {
    return Error{ErrorCode::malformed, checked.error().message};
  }
  return description;
}

}  // namespace
}  // namespace ragdoll_json

bool is_ragdoll_source(const std::filesystem::path& path) {
  return to_lower_case(to_utf8(path.filename())).ends_with(".ragdoll.json");
}

Result<RagdollDescription> parse_ragdoll(std::string_view json) {
  const StandardFloatMode mode;
  return ragdoll_json::read_description(JsonDocument::parse(json));
}

Result<RagdollDescription> import_ragdoll(const std::filesystem::path& source) {
  const StandardFloatMode mode;
  Result<RagdollDescription> description = ragdoll_json::read_description(JsonDocument::read(source));
  if (!description) return blame_file(source, description.error());
  return description;
}

}  // namespace sinew
