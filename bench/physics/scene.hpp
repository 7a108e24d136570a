// A rigid-body scene that belongs to no engine. Units are SI, and everything but the shapes is in world space.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "sinew/math/quaternion.hpp"

namespace sinew::bench {

struct SceneShape {
  enum class Type { sphere, box, capsule, hull, mesh };

  Type type = Type::sphere;
  float radius = 0;
  float half_height = 0;  ///< Of a capsule's cylinder, along Y.
  Vec3 half_extents;
  std::vector<Vec3> points;                   ///< Of a hull or a mesh.
  std::vector<std::array<int, 3>> triangles;  ///< One-sided and counter-clockwise.
  float volume = 0;                           ///< Zero for a mesh.
};

struct BodyState {
  Vec3 position;
  Quat rotation;
  Vec3 velocity;
  Vec3 angular_velocity;
};

struct SceneBody {
  int shape = 0;
  bool dynamic = false;
  bool kinematic = false;  ///< It keeps its velocities, and turns about its origin.
  BodyState start;
  float density = 0;
  float friction = 0;     ///< A pair uses the geometric mean.
  float restitution = 0;  ///< A pair uses the larger.
  float linear_damping = 0;
  float angular_damping = 0;
  bool continuous = false;
  std::uint32_t group = 0;  ///< Bodies that share one other than zero never collide.
};

/// All angles are zero in the starting pose.
struct SceneJoint {
  enum class Type { ball, hinge, cone_twist };

  Type type = Type::ball;
  int a = 0;
  int b = 0;
  Vec3 anchor;
  Vec3 axis;
  Vec3 normal;  ///< At a right angle to the axis.
  float min_angle = 0;
  float max_angle = 0;  ///< Of the right-handed turn of `b` about the axis.
  float cone = 0;       ///< The half angle.
};

struct SceneRay {
  Vec3 origin;
  Vec3 displacement;
};

struct Scene {
  std::string name;
  Vec3 gravity;
  float dt = 0;
  int steps = 0;
  bool sleep = false;
  int replaced_per_step = 0;  ///< Each step destroys this many dynamic bodies and makes them afresh, in rotation.
  std::vector<int> samples;   ///< The steps after which the state is reported: counted from 1, and rising.
  std::vector<SceneShape> shapes;
  std::vector<SceneBody> bodies;
  std::vector<SceneJoint> joints;
  std::vector<SceneRay> rays;
};

/// Picks the bodies that each step replaces.
class Turnover {
 public:
  explicit Turnover(const Scene& scene) : scene_(scene) {}

  const std::vector<int>& next() {
    bodies_.clear();
    for (; std::cmp_less(bodies_.size(), scene_.replaced_per_step); body_ = (body_ + 1) % scene_.bodies.size()) {
      if (scene_.bodies[body_].dynamic) bodies_.push_back(static_cast<int>(body_));
    }
    return bodies_;
  }

 private:
  const Scene& scene_;
  std::size_t body_ = 0;
  std::vector<int> bodies_;
};

/// Every number of the scene is finite and every index in range. Otherwise it throws, naming the field.
Scene read_scene(const std::string& path);

}  // namespace sinew::bench
