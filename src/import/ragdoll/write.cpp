#include "core/errors.hpp"
#include "import/json/writer.hpp"
#include "import/output_file.hpp"
#include "import/ragdoll/format.hpp"
#include "sinew/geometry/convex_hull.hpp"
#include "sinew/import/ragdoll_file.hpp"

namespace sinew {
namespace ragdoll_json {
namespace {

std::string range_text(AngleRange range) { return to_json(Vec4{range.low, range.high}, 2); }

std::string shape_text(const RagdollShape& piece) {
  JsonObjectText json;
  const auto begin = [&](Kind kind) -> JsonObjectText& { return json.add("kind", kind_names[static_cast<int>(kind)]); };
  if (const Sphere* sphere = piece.shape.sphere()) {
    begin(Kind::sphere).add("radius", sphere->radius);
  } else if (const Capsule* capsule = piece.shape.capsule()) {
    begin(Kind::capsule).add("radius", capsule->radius).add("half_height", capsule->half_height);
  } else if (const Box* box = piece.shape.box()) {
    begin(Kind::box).add("half_extents", box->half_extents);
  } else if (const Cylinder* cylinder = piece.shape.cylinder()) {
    begin(Kind::cylinder).add("radius", cylinder->radius).add("half_height", cylinder->half_height);
  } else {
    JsonArrayText points;
    for (const Vec3 point : piece.shape.hull()->vertices()) points.add(to_json(point));
    begin(Kind::hull).add_array("points", points, 12);
  }
  return json.add("position", piece.offset.position).add("rotation", to_vec4(piece.offset.rotation)).text(10);
}

std::string link_text(const RagdollJoint& link) {
  JsonObjectText json;
  json.add_json("twist", range_text(link.twist));
  json.add_json("swing_y", range_text(link.swing_y)).add_json("swing_z", range_text(link.swing_z));
  return json.add("axes", to_vec4(link.axes)).add("parent_axes", to_vec4(link.parent_axes)).text(8);
}

std::string part_text(const RagdollPart& part, std::span<const RagdollPart> parts) {
  JsonObjectText json;
  json.add("joint", part.joint);
  if (part.parent >= 0) json.add("parent", parts[part.parent].joint);
  json.add("mass_share", part.mass_share);
  if (!part.followers.empty()) json.add("followers", part.followers);
  if (part.parent >= 0) json.add_json("link", link_text(part.link));
  JsonArrayText shapes;
  for (const RagdollShape& piece : part.shapes) shapes.add(shape_text(piece));
  return json.add_array("shapes", shapes, 8).text(6);
}

}  // namespace
}  // namespace ragdoll_json

Result<std::string> format_ragdoll(const RagdollDescription& description) {
  SINEW_TRY(validate(description));
  JsonArrayText parts, pairs;
  for (const RagdollPart& part : description.parts) parts.add(ragdoll_json::part_text(part, description.parts));
  for (const auto& [a, b] : description.ignored_pairs) {
    pairs.add(to_json(std::vector{description.parts[a].joint, description.parts[b].joint}));
  }
  JsonObjectText json;
  json.add("version", ragdoll_json::version).add("mass", description.mass);
  json.add("forward", description.forward).add("belly", description.belly);
  return json.add_array("parts", parts, 4).add_array("ignored_pairs", pairs, 4).text(2) + "\n";
}

Result<void> export_ragdoll(const RagdollDescription& description, const std::filesystem::path& path) {
  SINEW_ASSIGN(const std::string json, format_ragdoll(description));
  return replace_file(path, json);
}

}  // namespace sinew
