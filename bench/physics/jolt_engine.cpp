// Jolt Physics (Jorrit Rouwe) with its default settings: 10 velocity and 2 position iterations, one call a step.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <numeric>
#include <stdexcept>
#include <string>

#include "engine.hpp"

namespace sinew::bench {
namespace {

constexpr JPH::ObjectLayer static_layer = 0;
constexpr JPH::ObjectLayer moving_layer = 1;
constexpr JPH::uint layer_count = 2;

// Jolt sets its buffers aside in advance. These are ample for a dense pile.
constexpr JPH::uint pairs_per_body = 16;
constexpr JPH::uint contacts_per_body = 8;
constexpr JPH::uint spare_pairs = 1024;
constexpr JPH::uint scratch_bytes = 256 << 20;
constexpr std::size_t ray_jobs = 64;

JPH::Vec3 to_jolt(Vec3 v) { return {v.x, v.y, v.z}; }
JPH::Quat to_jolt(Quat q) { return {q.x, q.y, q.z, q.w}; }
Vec3 from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
Quat from_jolt(JPH::QuatArg q) { return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}; }

/// Jolt's global state, which must outlive every other object of Jolt's.
struct JoltLibrary {
  JoltLibrary() {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
  }
  ~JoltLibrary() {
    JPH::UnregisterTypes();
    delete JPH::Factory::sInstance;
    JPH::Factory::sInstance = nullptr;
  }
};

/// Static and moving bodies in a tree each, as Jolt's manual advises.
struct Layers {
  Layers() {
    trees.MapObjectToBroadPhaseLayer(static_layer, JPH::BroadPhaseLayer(static_layer));
    trees.MapObjectToBroadPhaseLayer(moving_layer, JPH::BroadPhaseLayer(moving_layer));
    pairs.EnableCollision(moving_layer, static_layer);
    pairs.EnableCollision(moving_layer, moving_layer);
    against_trees.emplace(trees, layer_count, pairs, layer_count);
  }

  JPH::BroadPhaseLayerInterfaceTable trees{layer_count, layer_count};
  JPH::ObjectLayerPairFilterTable pairs{layer_count};
  std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> against_trees;
};

JPH::ShapeSettings::ShapeResult create_hull(const SceneShape& shape) {
  JPH::Array<JPH::Vec3> points;
  for (const Vec3 point : shape.points) points.push_back(to_jolt(point));
  return JPH::ConvexHullShapeSettings(points).Create();
}

JPH::ShapeSettings::ShapeResult create_mesh(const SceneShape& shape) {
  JPH::VertexList vertices;
  for (const Vec3 point : shape.points) vertices.emplace_back(point.x, point.y, point.z);
  JPH::IndexedTriangleList triangles;
  for (const auto& [a, b, c] : shape.triangles) triangles.emplace_back(a, b, c, 0);
  return JPH::MeshShapeSettings(std::move(vertices), std::move(triangles)).Create();
}

JPH::ShapeSettings::ShapeResult create_shape(const SceneShape& shape) {
  using enum SceneShape::Type;
  if (shape.type == sphere) return JPH::SphereShapeSettings(shape.radius).Create();
  if (shape.type == capsule) return JPH::CapsuleShapeSettings(shape.half_height, shape.radius).Create();
  if (shape.type == hull) return create_hull(shape);
  if (shape.type == mesh) return create_mesh(shape);
  const float rounding = min(JPH::cDefaultConvexRadius, min_component(shape.half_extents) / 5);
  return JPH::BoxShapeSettings(to_jolt(shape.half_extents), rounding).Create();
}

std::vector<JPH::ShapeRefC> create_shapes(const Scene& scene) {
  std::vector<JPH::ShapeRefC> shapes;
  for (const SceneShape& shape : scene.shapes) {
    const JPH::ShapeSettings::ShapeResult created = create_shape(shape);
    if (created.HasError()) {
      throw std::runtime_error("Jolt refuses shapes[" + std::to_string(shapes.size()) +
                               "]: " + created.GetError().c_str());
    }
    shapes.emplace_back(created.Get());
  }
  return shapes;
}

JPH::BodyCreationSettings body_settings(const Scene& scene, const SceneBody& body, const JPH::Shape* shape) {
  JPH::BodyCreationSettings settings(shape, to_jolt(body.start.position), to_jolt(body.start.rotation),
                                     body.dynamic ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static,
                                     body.dynamic ? moving_layer : static_layer);
  settings.mFriction = body.friction;
  settings.mRestitution = body.restitution;
  if (!body.dynamic && !body.kinematic) return settings;

  settings.mLinearVelocity = to_jolt(body.start.velocity);
  settings.mAngularVelocity = to_jolt(body.start.angular_velocity);
  if (body.kinematic) {
    settings.SetShape(new JPH::OffsetCenterOfMassShape(shape, -shape->GetCenterOfMass()));
    settings.mMotionType = JPH::EMotionType::Kinematic;
    settings.mObjectLayer = moving_layer;
    return settings;
  }
  settings.mLinearDamping = body.linear_damping;
  settings.mAngularDamping = body.angular_damping;
  settings.mAllowSleeping = scene.sleep;
  settings.mMotionQuality = body.continuous ? JPH::EMotionQuality::LinearCast : JPH::EMotionQuality::Discrete;
  settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
  settings.mMassPropertiesOverride.mMass = body.density * scene.shapes[body.shape].volume;
  // These two cost time, so they are on only in the scenes that measure what they are for.
  settings.mApplyGyroscopicForce = scene.name == "spin";
  settings.mEnhancedInternalEdgeRemoval = scene.name == "seams";
  return settings;
}

JPH::Constraint* create_joint(const SceneJoint& joint, JPH::Body& a, JPH::Body& b) {
  if (joint.type == SceneJoint::Type::ball) {
    JPH::PointConstraintSettings ball;
    ball.mPoint1 = ball.mPoint2 = to_jolt(joint.anchor);
    return ball.Create(a, b);
  }
  if (joint.type == SceneJoint::Type::hinge) {
    JPH::HingeConstraintSettings hinge;
    hinge.mPoint1 = hinge.mPoint2 = to_jolt(joint.anchor);
    hinge.mHingeAxis1 = hinge.mHingeAxis2 = to_jolt(joint.axis);
    hinge.mNormalAxis1 = hinge.mNormalAxis2 = to_jolt(joint.normal);
    hinge.mLimitsMin = joint.min_angle;
    hinge.mLimitsMax = joint.max_angle;
    return hinge.Create(a, b);
  }
  JPH::SwingTwistConstraintSettings cone;
  cone.mPosition1 = cone.mPosition2 = to_jolt(joint.anchor);
  cone.mTwistAxis1 = cone.mTwistAxis2 = to_jolt(joint.axis);
  cone.mPlaneAxis1 = cone.mPlaneAxis2 = to_jolt(joint.normal);
  cone.mNormalHalfConeAngle = cone.mPlaneHalfConeAngle = joint.cone;
  cone.mTwistMinAngle = joint.min_angle;
  cone.mTwistMaxAngle = joint.max_angle;
  return cone.Create(a, b);
}

std::unique_ptr<JPH::JobSystem> create_job_system(int threads) {
  if (threads == 1) return std::make_unique<JPH::JobSystemSingleThreaded>(JPH::cMaxPhysicsJobs);
  return std::make_unique<JPH::JobSystemThreadPool>(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, threads - 1);
}

class JoltEngine final : public Engine {
 public:
  JoltEngine(const Scene& scene, int threads)
      : scene_(scene), threads_(threads), jobs_(create_job_system(threads)), hits_(scene.rays.size()) {
    const auto bodies = static_cast<JPH::uint>(scene.bodies.size());
    system_.Init(bodies + 1, 0, bodies * pairs_per_body + spare_pairs, bodies * contacts_per_body + spare_pairs,
                 layers_.trees, *layers_.against_trees, layers_.pairs);
    system_.SetGravity(to_jolt(scene.gravity));
    JPH::PhysicsSettings settings;
    settings.mAllowSleeping = scene.sleep;
    system_.SetPhysicsSettings(settings);

    std::vector<int> all(bodies);
    std::iota(all.begin(), all.end(), 0);
    bodies_.resize(bodies);
    add_bodies(all);
    for (const SceneJoint& joint : scene.joints) {
      system_.AddConstraint(create_joint(joint, *bodies_[joint.a], *bodies_[joint.b]));
    }
    system_.OptimizeBroadPhase();
  }

  void step() override {
    const std::vector<int>& replaced = turnover_.next();
    destroy_bodies(replaced);
    add_bodies(replaced);
    if (system_.Update(scene_.dt, 1, &scratch_, jobs_.get()) != JPH::EPhysicsUpdateError::None) {
      throw std::runtime_error("Jolt ran out of room for contacts, so its result would not be fair");
    }
    if (!hits_.empty()) cast_all_rays();
  }

  BodyState body_state(int body) const override {
    const JPH::Body& found = *bodies_[body];
    return {from_jolt(found.GetPosition()), from_jolt(found.GetRotation()), from_jolt(found.GetLinearVelocity()),
            from_jolt(found.GetAngularVelocity())};
  }

  int thread_count() const override { return threads_; }
  std::vector<float> hits() const override { return hits_; }

 private:
  // These two take a batch at a time, which is Jolt's fast way.
  void destroy_bodies(const std::vector<int>& indices) {
    if (indices.empty()) return;
    std::vector<JPH::BodyID> ids(indices.size());
    for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = bodies_[indices[i]]->GetID();
    system_.GetBodyInterfaceNoLock().RemoveBodies(ids.data(), static_cast<int>(ids.size()));
    system_.GetBodyInterfaceNoLock().DestroyBodies(ids.data(), static_cast<int>(ids.size()));
  }

  void add_bodies(const std::vector<int>& indices) {
    if (indices.empty()) return;
    JPH::BodyInterface& world = system_.GetBodyInterfaceNoLock();
    std::vector<JPH::BodyID> ids;
    for (const int index : indices) {
      const SceneBody& body = scene_.bodies[index];
      JPH::BodyCreationSettings settings = body_settings(scene_, body, shapes_[body.shape]);
      if (body.group != 0) settings.mCollisionGroup = JPH::CollisionGroup(groups_, body.group, 0);
      bodies_[index] = world.CreateBody(settings);
      ids.push_back(bodies_[index]->GetID());
    }
    const int count = static_cast<int>(ids.size());
    world.AddBodiesFinalize(ids.data(), count, world.AddBodiesPrepare(ids.data(), count), JPH::EActivation::Activate);
  }

  void cast_rays(std::size_t first, std::size_t end) {
    const JPH::NarrowPhaseQuery& query = system_.GetNarrowPhaseQueryNoLock();
    for (std::size_t i = first; i < end; ++i) {
      const JPH::RRayCast ray(to_jolt(scene_.rays[i].origin), to_jolt(scene_.rays[i].displacement));
      JPH::RayCastResult hit;
      hits_[i] = query.CastRay(ray, hit) ? hit.mFraction : -1;
    }
  }

  void cast_all_rays() {
    JPH::JobSystem::Barrier* barrier = jobs_->CreateBarrier();
    for (std::size_t job = 0; job < ray_jobs; ++job) {
      barrier->AddJob(jobs_->CreateJob("rays", JPH::Color::sWhite, [this, job] {
        cast_rays(hits_.size() * job / ray_jobs, hits_.size() * (job + 1) / ray_jobs);
      }));
    }
    jobs_->WaitForJobs(barrier);
    jobs_->DestroyBarrier(barrier);
  }

  const Scene& scene_;
  int threads_;
  JoltLibrary library_;
  Layers layers_;
  JPH::TempAllocatorImplWithMallocFallback scratch_{scratch_bytes};
  std::unique_ptr<JPH::JobSystem> jobs_;
  JPH::PhysicsSystem system_;
  std::vector<JPH::ShapeRefC> shapes_ = create_shapes(scene_);
  /// Bodies of one group are all in its one subgroup, and a subgroup never collides with itself.
  JPH::Ref<JPH::GroupFilterTable> groups_ = new JPH::GroupFilterTable(1);
  Turnover turnover_{scene_};
  std::vector<JPH::Body*> bodies_;
  std::vector<float> hits_;
};

}  // namespace

std::unique_ptr<Engine> make_jolt_engine(const Scene& scene, int threads) {
  return std::make_unique<JoltEngine>(scene, threads);
}

}  // namespace sinew::bench
