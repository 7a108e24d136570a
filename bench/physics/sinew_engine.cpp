#include <algorithm>
#include <stdexcept>
#include <type_traits>

#include "engine.hpp"
#include "sinew/geometry/convex_hull.hpp"
#include "sinew/geometry/triangle_mesh.hpp"
#include "sinew/physics/world.hpp"

namespace sinew::bench {
namespace {

template <class T>
T value_of(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

Shape to_shape(const SceneShape& shape) {
  if (shape.type == SceneShape::Type::sphere) return Sphere{shape.radius};
  if (shape.type == SceneShape::Type::capsule) return Capsule{shape.radius, shape.half_height};
  if (shape.type == SceneShape::Type::box) return Box{shape.half_extents};
  if (shape.type == SceneShape::Type::hull) return value_of(ConvexHull::create(shape.points));
  std::vector<std::uint32_t> indices;
  for (const auto& triangle : shape.triangles) indices.insert(indices.end(), triangle.begin(), triangle.end());
  return value_of(TriangleMesh::create(shape.points, indices));
}

class SinewEngine final : public Engine {
 public:
  SinewEngine(const Scene& scene, int threads)
      : scene_(scene),
        turnover_(scene),
        pool_(threads),
        world_(value_of(World::create({.gravity = scene.gravity,
                                       .jobs = threads > 1 ? &pool_ : nullptr,
                                       .sleep_speed = scene.sleep ? WorldDef{}.sleep_speed : 0}))) {
    for (const SceneShape& shape : scene.shapes) shapes_.push_back(to_shape(shape));
    for (const SceneBody& body : scene.bodies) bodies_.push_back(create_body(body));
    if (scene.replaced_per_step == 0) shapes_ = std::vector<Shape>();
    for (const SceneJoint& joint : scene.joints) add_joint(joint);
    for (const SceneRay& ray : scene.rays) rays_.push_back({ray.origin, ray.displacement});
    hits_.resize(rays_.size());
  }

  void step() override {
    const std::vector<int>& replaced = turnover_.next();
    for (const int body : replaced) value_of(world_.destroy_body(bodies_[body]));
    for (const int body : replaced) bodies_[body] = create_body(scene_.bodies[body]);
    value_of(world_.step(scene_.dt));
    if (!rays_.empty()) value_of(world_.queries().cast_rays(rays_, hits_));
  }

  std::vector<float> hits() const override {
    std::vector<float> fractions(hits_.size());
    std::transform(hits_.begin(), hits_.end(), fractions.begin(),
                   [](const auto& hit) { return hit ? hit->fraction : -1; });
    return fractions;
  }

  BodyState body_state(int body) const override {
    const BodyId id = bodies_[body];
    const RigidTransform transform = value_of(world_.transform(id));
    return {transform.position, transform.rotation, value_of(world_.linear_velocity(id)),
            value_of(world_.angular_velocity(id))};
  }

  int thread_count() const override { return pool_.thread_count(); }

  std::vector<StageTime> stage_times() const override {
    const StepTimes times = world_.last_step_times();
    return {{"broad_phase", 1e3 * times.broad_phase},
            {"narrow_phase", 1e3 * times.narrow_phase},
            {"solve", 1e3 * times.solve},
            {"continuous", 1e3 * times.continuous},
            {"events", 1e3 * times.events},
            {"islands", 1e3 * times.islands}};
  }
  double serial_milliseconds() const override { return 1e3 * world_.last_step_times().serial; }

  std::optional<std::uint64_t> state_hash() const override { return world_.state_hash(); }
  World* world() override { return &world_; }

 private:
  BodyId create_body(const SceneBody& body) {
    const bool moves = body.dynamic || body.kinematic;
    const BodyDef body_def{.type = body.dynamic ? BodyType::dynamic
                                   : moves      ? BodyType::kinematic
                                                : BodyType::static_body,
                           .position = body.start.position,
                           .rotation = body.start.rotation,
                           .linear_velocity = moves ? body.start.velocity : Vec3{},
                           .angular_velocity = moves ? body.start.angular_velocity : Vec3{},
                           .linear_damping = body.linear_damping,
                           .angular_damping = body.angular_damping,
                           .is_continuous = body.continuous};
    const ShapeDef shape_def{.shape = shapes_[body.shape],
                             .density = body.density,
                             .friction = body.friction,
                             .restitution = body.restitution,
                             .group = body.group};
    return value_of(world_.create_body(body_def, shape_def));
  }

  void add_joint(const SceneJoint& joint) {
    JointDef def{.body_a = bodies_[joint.a], .body_b = bodies_[joint.b], .anchor = joint.anchor};
    if (joint.type != SceneJoint::Type::ball) {
      const JointLimit twist{joint.min_angle, joint.max_angle}, swing{-joint.cone, joint.cone};
      def.axis = joint.axis;
      def.normal = joint.normal;
      def.kind =
          joint.type == SceneJoint::Type::hinge ? JointKind(HingeJoint{twist}) : SwingTwistJoint{twist, swing, swing};
    }
    value_of(world_.joints().create(def));
  }

  const Scene& scene_;
  Turnover turnover_;
  std::vector<Shape> shapes_;
  ThreadPool pool_;
  World world_;
  std::vector<BodyId> bodies_;
  std::vector<Ray> rays_;
  std::vector<std::optional<QueryHit>> hits_;
};

}  // namespace

std::unique_ptr<Engine> make_sinew_engine(const Scene& scene, int threads) {
  return std::make_unique<SinewEngine>(scene, threads);
}

}  // namespace sinew::bench
