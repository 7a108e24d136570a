// Bullet (Erwin Coumans) with its default settings: 10 iterations, one thread, one call a step.
#include <BulletCollision/CollisionDispatch/btInternalEdgeUtility.h>
#include <LinearMath/btConvexHullComputer.h>
#include <btBulletDynamicsCommon.h>

#include <cmath>
#include <deque>

#include "engine.hpp"

namespace sinew::bench {
namespace {

/// No margin takes more than this share of the distance from a shape's centre to its nearest face.
constexpr float max_margin_share = 0.2F;

btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }
btQuaternion to_bullet(Quat q) { return {q.x, q.y, q.z, q.w}; }
Vec3 from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
Quat from_bullet(const btQuaternion& q) { return {q.x(), q.y(), q.z(), q.w()}; }

/// Bullet multiplies both by default.
void combine_materials_as_scenes_do() {
  gCalculateCombinedFrictionCallback = [](const btCollisionObject* a, const btCollisionObject* b) {
    return btSqrt(a->getFriction() * b->getFriction());
  };
  gCalculateCombinedRestitutionCallback = [](const btCollisionObject* a, const btCollisionObject* b) {
    return btMax(a->getRestitution(), b->getRestitution());
  };
}

bool correct_internal_edge(btManifoldPoint& point, const btCollisionObjectWrapper* a, int /*part_a*/, int /*index_a*/,
                           const btCollisionObjectWrapper* b, int part_b, int index_b) {
  btAdjustInternalEdgeContacts(point, b, a, part_b, index_b);
  return true;
}

/// Bullet's own test of masks, and then the scene's groups, which each body keeps as its user index.
struct GroupFilter final : btOverlapFilterCallback {
  bool needBroadphaseCollision(btBroadphaseProxy* a, btBroadphaseProxy* b) const override {
    const auto group_of = [](const btBroadphaseProxy* proxy) {
      return static_cast<const btCollisionObject*>(proxy->m_clientObject)->getUserIndex();
    };
    return (a->m_collisionFilterGroup & b->m_collisionFilterMask) != 0 &&
           (b->m_collisionFilterGroup & a->m_collisionFilterMask) != 0 &&
           (group_of(a) == 0 || group_of(a) != group_of(b));
  }
};

/// Bullet adds a hull's margin outside its points, so they are first moved in by as much.
std::unique_ptr<btCollisionShape> create_hull(const SceneShape& shape) {
  btConvexHullComputer computer;
  const float margin = computer.compute(&shape.points[0].x, sizeof(Vec3), static_cast<int>(shape.points.size()),
                                        CONVEX_DISTANCE_MARGIN, max_margin_share);
  auto hull = std::make_unique<btConvexHullShape>();
  hull->setMargin(btMax(margin, 0.0F));
  for (int i = 0; i < computer.vertices.size(); ++i) hull->addPoint(computer.vertices[i]);
  return hull;
}

/// A sphere about the centre that stays inside the shape.
float inner_radius(const btCollisionShape& shape) {
  btVector3 lower;
  btVector3 upper;
  shape.getAabb(btTransform::getIdentity(), lower, upper);
  return 0.25F * min_component(from_bullet(upper - lower));
}

/// The joint's frame in the space of `body`, given two of its axes in the world.
btTransform joint_frame(const btRigidBody& body, Vec3 anchor, Vec3 x, Vec3 y) {
  const Vec3 z = cross(x, y);
  const btMatrix3x3 basis(x.x, y.x, z.x, x.y, y.y, z.y, x.z, y.z, z.z);
  return body.getWorldTransform().inverseTimes(btTransform(basis, to_bullet(anchor)));
}

std::unique_ptr<btTypedConstraint> create_joint(const SceneJoint& joint, btRigidBody& a, btRigidBody& b) {
  if (joint.type == SceneJoint::Type::ball) {
    const btVector3 anchor = to_bullet(joint.anchor);
    return std::make_unique<btPoint2PointConstraint>(a, b, a.getWorldTransform().invXform(anchor),
                                                     b.getWorldTransform().invXform(anchor));
  }
  if (joint.type == SceneJoint::Type::hinge) {  // It turns about the frames' Z.
    const Vec3 y = cross(joint.axis, joint.normal);
    auto hinge = std::make_unique<btHingeConstraint>(a, b, joint_frame(a, joint.anchor, joint.normal, y),
                                                     joint_frame(b, joint.anchor, joint.normal, y), true);
    hinge->setLimit(joint.min_angle, joint.max_angle);
    return hinge;
  }
  // It twists about the frames' X, as far one way as the other, so A's frame is turned to the middle of the range.
  const Vec3 middle = rotate(to_quat(AxisAngle{joint.axis, (joint.min_angle + joint.max_angle) / 2}), joint.normal);
  auto cone = std::make_unique<btConeTwistConstraint>(a, b, joint_frame(a, joint.anchor, joint.axis, middle),
                                                      joint_frame(b, joint.anchor, joint.axis, joint.normal));
  cone->setLimit(joint.cone, joint.cone, (joint.max_angle - joint.min_angle) / 2);
  return cone;
}

class BulletEngine final : public Engine {
 public:
  explicit BulletEngine(const Scene& scene)
      : scene_(scene), corrects_edges_(scene.name == "seams"), hits_(scene.rays.size()) {
    combine_materials_as_scenes_do();
    gContactAddedCallback = correct_internal_edge;
    world_.setGravity(to_bullet(scene.gravity));
    world_.setForceUpdateAllAabbs(false);
    world_.getPairCache()->setOverlapFilterCallback(&group_filter_);

    for (const SceneShape& shape : scene.shapes) shapes_.push_back(create_shape(shape));
    for (const SceneBody& body : scene.bodies) add_body(body);
    for (const SceneJoint& joint : scene.joints) {
      joints_.push_back(create_joint(joint, bodies_[joint.a], bodies_[joint.b]));
      world_.addConstraint(joints_.back().get());
    }
    broad_phase_.optimize();
  }

  void step() override {
    world_.stepSimulation(scene_.dt, 0);
    for (std::size_t i = 0; i < hits_.size(); ++i) hits_[i] = cast(scene_.rays[i]);
  }

  BodyState body_state(int body) const override {
    const btRigidBody& found = bodies_[body];
    return {from_bullet(found.getCenterOfMassPosition()), from_bullet(found.getOrientation()),
            from_bullet(found.getLinearVelocity()), from_bullet(found.getAngularVelocity())};
  }

  int thread_count() const override { return 1; }
  std::vector<float> hits() const override { return hits_; }

 private:
  std::unique_ptr<btCollisionShape> create_mesh(const SceneShape& shape) {
    btTriangleMesh& triangles = meshes_.emplace_back();
    for (const Vec3 point : shape.points) triangles.findOrAddVertex(to_bullet(point), false);
    for (const auto& [a, b, c] : shape.triangles) triangles.addTriangleIndices(a, b, c);
    auto mesh = std::make_unique<btBvhTriangleMeshShape>(&triangles, true);
    if (corrects_edges_) btGenerateInternalEdgeInfo(mesh.get(), &edge_maps_.emplace_back());
    return mesh;
  }

  std::unique_ptr<btCollisionShape> create_shape(const SceneShape& shape) {
    using enum SceneShape::Type;
    if (shape.type == sphere) return std::make_unique<btSphereShape>(shape.radius);
    if (shape.type == capsule) return std::make_unique<btCapsuleShape>(shape.radius, 2 * shape.half_height);
    if (shape.type == box) return std::make_unique<btBoxShape>(to_bullet(shape.half_extents));
    return shape.type == hull ? create_hull(shape) : create_mesh(shape);
  }

  void add_body(const SceneBody& body) {
    btCollisionShape* shape = shapes_[body.shape].get();
    btRigidBody::btRigidBodyConstructionInfo info(body.dynamic ? body.density * scene_.shapes[body.shape].volume : 0,
                                                  nullptr, shape);
    if (body.dynamic) shape->calculateLocalInertia(info.m_mass, info.m_localInertia);
    info.m_startWorldTransform = btTransform(to_bullet(body.start.rotation), to_bullet(body.start.position));
    info.m_friction = body.friction;
    info.m_restitution = body.restitution;
    info.m_linearDamping = 1 - std::exp(-body.linear_damping);  // Bullet's is the share that is lost in a second.
    info.m_angularDamping = 1 - std::exp(-body.angular_damping);

    btRigidBody& added = bodies_.emplace_back(info);
    added.setUserIndex(static_cast<int>(body.group));
    if (body.dynamic) {
      added.setLinearVelocity(to_bullet(body.start.velocity));
      added.setAngularVelocity(to_bullet(body.start.angular_velocity));
      if (!scene_.sleep) added.setActivationState(DISABLE_DEACTIVATION);
    }
    if (body.dynamic && body.continuous) {
      added.setCcdSweptSphereRadius(inner_radius(*shape));
      added.setCcdMotionThreshold(inner_radius(*shape));
    }
    if (corrects_edges_ && shape->isConcave()) {
      added.setCollisionFlags(added.getCollisionFlags() | btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
    }
    world_.addRigidBody(&added);
  }

  float cast(const SceneRay& ray) const {
    const btVector3 from = to_bullet(ray.origin);
    const btVector3 to = to_bullet(ray.origin + ray.displacement);
    btCollisionWorld::ClosestRayResultCallback closest(from, to);
    world_.rayTest(from, to, closest);
    return closest.hasHit() ? closest.m_closestHitFraction : -1;
  }

  const Scene& scene_;
  bool corrects_edges_;
  std::vector<float> hits_;

  // The world refers to all of these, so it comes last and is destroyed first.
  std::deque<btTriangleMesh> meshes_;
  std::deque<btTriangleInfoMap> edge_maps_;
  std::vector<std::unique_ptr<btCollisionShape>> shapes_;
  std::deque<btRigidBody> bodies_;
  std::vector<std::unique_ptr<btTypedConstraint>> joints_;
  GroupFilter group_filter_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broad_phase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broad_phase_, &solver_, &configuration_};
};

}  // namespace

std::unique_ptr<Engine> make_bullet_engine(const Scene& scene, int /*threads*/) {
  return std::make_unique<BulletEngine>(scene);
}

}  // namespace sinew::bench
