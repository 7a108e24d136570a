#include "lua/api.hpp"
#include "sinew/geometry/convex_hull.hpp"
#include "sinew/geometry/height_field.hpp"
#include "sinew/geometry/triangle_mesh.hpp"

namespace sinew::lua {

struct ScriptHeightFieldDef {
  int columns = 0;
  int rows = 0;
  std::vector<float> heights;
  float spacing_x = 1;
  float spacing_z = 1;
};

namespace {

Result<void> read_shape(const Type& type, Call& call, int index, void* value) {
  SINEW_ASSIGN(const Handle* handle, read_handle(type, call, index));
  *static_cast<Shape*>(value) = *static_cast<const Shape*>(handle->object.get());
  return {};
}

void push_shape(const Type& type, Call& call, const void* value) {
  Handle& handle = push_empty_handle(type, call.lua());
  handle.object = std::make_shared<Shape>(*static_cast<const Shape*>(value));
}

Result<Shape> checked_shape(const Shape& shape) {
  SINEW_TRY(validate(shape));
  return shape;
}

template <class Data>
Result<Shape> shape_from(const Result<std::shared_ptr<const Data>>& data) {
  if (!data) return data.error();
  return Shape(*data);
}

Result<Shape> make_mesh_shape(Call& /*call*/, const std::vector<Vec3>& vertices, std::vector<std::uint32_t> indices) {
  for (std::uint32_t& index : indices) {
    if (index < 1 || index > vertices.size()) {
      return make_error(ErrorCode::invalid_argument, "indices: ", index, " is not from 1 to ", vertices.size());
    }
    --index;
  }
  return shape_from(TriangleMesh::create(vertices, indices));
}

Result<Shape> make_height_field_shape(Call& /*call*/, const ScriptHeightFieldDef& def) {
  return shape_from(HeightField::create({def.columns, def.rows, def.heights, {def.spacing_x, def.spacing_z}}));
}

}  // namespace

SINEW_LUA_TYPE(Shape, {.form = Type::Form::object, .name = "Shape", .read = read_shape, .push = push_shape})
SINEW_LUA_CHOICE(ShapeKind, "sphere", "capsule", "box", "plane", "cylinder", "hull", "mesh", "height_field")
SINEW_LUA_RECORD(Plane, it.normal, it.offset)
SINEW_LUA_RECORD(ScriptHeightFieldDef, it.columns, it.rows, it.heights, it.spacing_x, it.spacing_z)

void add_shapes(Api& api) {
  api.add_to(nullptr,
             {
                 {"sphere(radius)", "A shape is a value that any bodies and worlds can share.",
                  [](Call&, float radius) { return checked_shape(Sphere{radius}); }},
                 {"capsule(radius, half_height)", "Along Y. The height is that between the caps.",
                  [](Call&, float radius, float half_height) {
                    return checked_shape(Capsule{radius, half_height});
                  }},
                 {"cylinder(radius, half_height)", "Along Y.",
                  [](Call&, float radius, float half_height) {
                    return checked_shape(Cylinder{radius, half_height});
                  }},
                 {"box(half_extents)", "About its origin.", [](Call&, Vec3 half) { return checked_shape(Box{half}); }},
                 {"plane(def?)", "Endless ground; by default, below y = 0.",
                  [](Call&, Plane plane) { return checked_shape(plane); }},
                 {"hull(points)", "Their convex hull.",
                  [](Call&, const std::vector<Vec3>& points) { return shape_from(ConvexHull::create(points)); }},
                 {"mesh(vertices, indices)", "Three indices, from 1, for each triangle. Not for dynamic bodies.",
                  make_mesh_shape},
                 {"height_field(def)", "Heights go row by row. Not for dynamic bodies.", make_height_field_shape},
             });
  api.add<Shape>({
      {"kind()", "What made it.", [](Call&, const Shape& shape) { return shape.kind(); }},
      {"scaled(scale)", "A stretched copy.",
       [](Call&, const Shape& shape, Vec3 scale) { return scaled(shape, scale); }},
  });
}

}  // namespace sinew::lua
