#include "cases.hpp"
#include "reference.hpp"

namespace sinew::test {
namespace {

template <class AnyTransform>
void assert_acts_as_its_matrix(const AnyTransform& t) {
  const Vec3 v = any_vec3();
  ASSERT_CLOSE(to_mat3x4(t), exact(t), rounding);
  ASSERT_CLOSE(to_mat4(t), exact(t), rounding);
  ASSERT_CLOSE(transform_point(t, v), image_of_point(exact(t), v), 2 * rounding);
  ASSERT_CLOSE(transform_direction(t, v), image_of_direction(exact(t), v), 2 * rounding);
}

TEST(Transform, ActsAsItsMatrix) {
  for_all([] { assert_acts_as_its_matrix(any_rigid_transform()); });
  for_all([] { assert_acts_as_its_matrix(any_transform()); });
}

TEST(Transform, RigidOnesComposeAndInvert) {
  for_all([] {
    const RigidTransform a = any_rigid_transform(), b = any_rigid_transform();
    ASSERT_CLOSE(a * b, exact(a) * exact(b), 2 * rounding);
    ASSERT_CLOSE(inverse(a), glm::inverse(exact(a)), 2 * rounding);
    ASSERT_CLOSE(to_transform(a), exact(a), 0);
  });
}

TEST(Transform, BlendsEachPart) {
  for_all([] {
    const Transform a = any_transform(), b = any_transform();
    const float fraction = any_fraction();
    const Transform blend = nlerp(a, b, fraction);
    ASSERT_CLOSE(blend.translation, glm::mix(exact(a.translation), exact(b.translation), exact(fraction)), rounding);
    ASSERT_CLOSE(blend.scale, glm::mix(exact(a.scale), exact(b.scale), exact(fraction)), rounding);
    RC_ASSERT(blend.rotation == nlerp(a.rotation, b.rotation, fraction));
    const RigidTransform from{a.translation, a.rotation}, to{b.translation, b.rotation};
    RC_ASSERT((nlerp(from, to, fraction) == RigidTransform{blend.translation, blend.rotation}));
  });
}

TEST(Transform, ComesBackFromItsMatrix) {
  for_all([] {
    Transform t = any_transform();
    t.scale = {any_sign() * any_magnitude(-15, 15), any_magnitude(-15, 15), any_magnitude(-15, 15)};
    const Transform back = to_transform(to_mat3x4(t));
    RC_ASSERT(back.translation == t.translation);
    ASSERT_CLOSE(back.rotation, exact(t.rotation), rounding);
    for (int axis = 0; axis < 3; ++axis) ASSERT_CLOSE(back.scale[axis] / t.scale[axis], 1.0, rounding);
    RC_ASSERT(to_transform(to_mat4(t)) == back);
    RC_ASSERT((to_rigid_transform(to_mat4(t)) == RigidTransform{back.translation, back.rotation}));
  });
}

TEST(Transform, KeepsMirroredAndFlattenedMatrices) {
  for_all([] {
    Transform t = any_transform();
    for (int axis = 0; axis < 3; ++axis) t.scale[axis] *= static_cast<float>(any_index(2));
    const Transform back = to_transform(to_mat3x4(t));
    ASSERT_CLOSE(back, exact(t), 3 * rounding);
    ASSERT_CLOSE(length(to_vec4(back.rotation)), 1.0, rounding);
    RC_ASSERT(back.scale.y >= 0 && back.scale.z >= 0);
  });
}

TEST(Transform, KeepsTheLongestAxisOfAShearedMatrix) {
  for_all([] {
    Mat3 m = any_mat3();
    if (any_index(2) == 0) m.columns[any_index(3)] = m.columns[any_index(3)] * any_float(-1, 1);
    const int longest = any_index(3);
    m.columns[longest] = any_direction() * 2;
    const Transform back = to_transform(to_mat3x4(m));
    ASSERT_CLOSE(length(to_vec4(back.rotation)), 1.0, rounding);
    ASSERT_CLOSE(m.columns[longest], glm::dvec3(exact(back)[longest]), 3 * rounding);
  });
}

}  // namespace
}  // namespace sinew::test
