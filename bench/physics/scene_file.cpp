#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <limits>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <system_error>

#include "scene.hpp"

namespace sinew::bench {
namespace {

constexpr double largest = 1e9;
constexpr double smallest_size = 1e-5;
constexpr int max_steps = 10'000'000;

/// A value of the file that knows its own path, such as `bodies[3].position`, and puts it in every complaint.
class Field {
 public:
  Field(const nlohmann::json& value, std::string path) : value_(value), path_(std::move(path)) {}

  void require(bool condition, std::string_view complaint) const {
    if (!condition) throw std::runtime_error(fmt::format("{} {}", path_.empty() ? "the scene" : path_, complaint));
  }

  Field operator[](const std::string& key) const {
    require(value_.is_object(), "must be an object");
    const auto found = value_.find(key);
    if (found == value_.end()) require(false, fmt::format("has no \"{}\"", key));
    return {*found, path_.empty() ? key : path_ + "." + key};
  }

  /// What `read` makes of each item of a list.
  template <class Read>
  auto list(Read read) const {
    require(value_.is_array(), "must be a list");
    std::vector<decltype(read(*this))> items;
    for (const nlohmann::json& item : value_) {
      items.push_back(read(Field(item, fmt::format("{}[{}]", path_, items.size()))));
    }
    return items;
  }

  float number(double low = -largest, double high = largest) const {
    if (!value_.is_number() || !is_between(low, high)) {
      require(false, fmt::format("must be a number from {:g} to {:g}", low, high));
    }
    return value_.get<float>();
  }

  int integer(int low, int high) const {
    if (!value_.is_number_integer() || !is_between(low, high)) {
      require(false, fmt::format("must be a whole number from {} to {}", low, high));
    }
    return value_.get<int>();
  }

  template <class Item>
  int index_into(const std::vector<Item>& items) const {
    require(!items.empty(), "is an index into an empty list");
    return integer(0, static_cast<int>(items.size()) - 1);
  }

  std::vector<float> numbers(std::size_t count, double low = -largest) const {
    std::vector<float> items = list([low](const Field& item) { return item.number(low); });
    if (items.size() != count) require(false, fmt::format("must have {} numbers, not {}", count, items.size()));
    return items;
  }

  bool flag() const {
    require(value_.is_boolean(), "must be true or false");
    return value_.get<bool>();
  }

  std::string text() const {
    require(value_.is_string(), "must be a string");
    return value_.get<std::string>();
  }

 private:
  bool is_between(double low, double high) const { return value_.get<double>() >= low && value_.get<double>() <= high; }

  const nlohmann::json& value_;
  std::string path_;
};

Vec3 read_vector(const Field& field) {
  const std::vector<float> v = field.numbers(3);
  return {v[0], v[1], v[2]};
}

Vec3 read_direction(const Field& field) {
  const Vec3 direction = read_vector(field);
  field.require(abs(length(direction) - 1) < 0.01F, "must have length 1");
  return normalize(direction);
}

Quat read_rotation(const Field& field) {
  const std::vector<float> q = field.numbers(4);
  const Vec4 rotation{q[0], q[1], q[2], q[3]};
  field.require(abs(length(rotation) - 1) < 0.01F, "must have length 1");
  return to_quat(rotation);
}

SceneShape read_mesh(const Field& field) {
  SceneShape mesh{.type = SceneShape::Type::mesh, .points = field["vertices"].list(read_vector)};
  mesh.triangles = field["triangles"].list([&](const Field& triangle) {
    const std::vector<int> corners = triangle.list([&](const Field& corner) { return corner.index_into(mesh.points); });
    triangle.require(corners.size() == 3, "must have 3 corners");
    return std::array<int, 3>{corners[0], corners[1], corners[2]};
  });
  field.require(!mesh.triangles.empty(), "has no triangles");
  return mesh;
}

SceneShape read_shape(const Field& field) {
  using enum SceneShape::Type;
  const std::string type = field["type"].text();
  if (type == "mesh") return read_mesh(field);

  SceneShape shape;
  if (type == "sphere") {
    shape = {.type = sphere, .radius = field["radius"].number(smallest_size)};
  } else if (type == "capsule") {
    shape = {.type = capsule,
             .radius = field["radius"].number(smallest_size),
             .half_height = field["half_height"].number(0)};
  } else if (type == "box") {
    const std::vector<float> half = field["half"].numbers(3, smallest_size);
    shape = {.type = box, .half_extents = {half[0], half[1], half[2]}};
  } else {
    field.require(type == "hull", fmt::format("has the unknown type \"{}\"", type));
    shape = {.type = hull, .points = field["points"].list(read_vector)};
    field.require(shape.points.size() >= 4, "must have at least 4 points");
  }
  shape.volume = field["volume"].number(smallest_size * smallest_size * smallest_size, largest * largest * largest);
  return shape;
}

SceneBody read_body(const Field& field, const Scene& scene) {
  const SceneBody body{.shape = field["shape"].index_into(scene.shapes),
                       .dynamic = field["dynamic"].flag(),
                       .start = {read_vector(field["position"]), read_rotation(field["rotation"]),
                                 read_vector(field["velocity"]), read_vector(field["angular_velocity"])},
                       .density = field["density"].number(1 / largest),
                       .friction = field["friction"].number(0),
                       .restitution = field["restitution"].number(0, 1),
                       .linear_damping = field["linear_damping"].number(0),
                       .angular_damping = field["angular_damping"].number(0),
                       .continuous = field["continuous"].flag(),
                       .group = static_cast<std::uint32_t>(field["group"].integer(0, std::numeric_limits<int>::max()))};
  field.require(!body.dynamic || scene.shapes[body.shape].type != SceneShape::Type::mesh,
                "is dynamic, but a mesh must be static");
  return body;
}

SceneJoint read_joint(const Field& field, const Scene& scene) {
  SceneJoint joint{.a = field["a"].index_into(scene.bodies),
                   .b = field["b"].index_into(scene.bodies),
                   .anchor = read_vector(field["anchor"])};
  field.require(joint.a != joint.b, "joins a body to itself");
  field.require(scene.bodies[joint.a].dynamic || scene.bodies[joint.b].dynamic, "joins two static bodies");

  const std::string type = field["type"].text();
  if (type == "ball") return joint;
  field.require(type == "hinge" || type == "cone_twist", fmt::format("has the unknown type \"{}\"", type));
  joint.type = type == "hinge" ? SceneJoint::Type::hinge : SceneJoint::Type::cone_twist;
  joint.axis = read_direction(field["axis"]);
  joint.normal = read_direction(field["normal"]);
  field.require(abs(dot(joint.axis, joint.normal)) < 0.01F, "has a normal that is not at a right angle to its axis");
  joint.min_angle = field["min"].number(-pi, 0);
  joint.max_angle = field["max"].number(0, pi);
  if (type == "cone_twist") joint.cone = field["cone"].number(0, pi);
  return joint;
}

SceneRay read_ray(const Field& field) {
  const std::vector<float> v = field.numbers(6);
  return {{v[0], v[1], v[2]}, {v[3], v[4], v[5]}};
}

std::vector<int> read_samples(const Field& field, int steps) {
  int previous = 0;
  return field.list([&](const Field& item) {
    const int step = item.integer(1, steps);
    item.require(step > previous, "must be later than the sample before it");
    return previous = step;
  });
}

nlohmann::json parse_file(const std::string& path) {
  if (std::filesystem::is_directory(path)) throw std::runtime_error("this is a folder, not a scene");
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read the scene: " + std::generic_category().message(errno));
  try {
    return nlohmann::json::parse(file);
  } catch (const nlohmann::json::exception& error) {
    throw std::runtime_error(fmt::format("the scene is not valid JSON: {}", error.what()));
  }
}

}  // namespace

Scene read_scene(const std::string& path) {
  const nlohmann::json document = parse_file(path);
  const Field root(document, "");
  Scene scene{.name = root["name"].text(),
              .gravity = read_vector(root["gravity"]),
              .dt = root["dt"].number(1e-6, 1),
              .steps = root["steps"].integer(1, max_steps),
              .sleep = root["sleep"].flag()};
  scene.samples = read_samples(root["samples"], scene.steps);
  scene.shapes = root["shapes"].list(read_shape);
  scene.bodies = root["bodies"].list([&](const Field& body) { return read_body(body, scene); });
  scene.joints = root["joints"].list([&](const Field& joint) { return read_joint(joint, scene); });
  scene.rays = root["rays"].list(read_ray);
  return scene;
}

}  // namespace sinew::bench
