#include "viewer/camera.hpp"

#include <cmath>

#include "viewer/input.hpp"

namespace sinew {

RigidTransform OrbitCamera::placement() const {
  const Quat rotation = to_quat(AxisAngle{y_axis, yaw}) * to_quat(AxisAngle{x_axis, -pitch});
  return {target + rotate(rotation, z_axis) * distance, rotation};
}

Mat4 OrbitCamera::view_projection(float aspect) const {
  const float focal_length = 1 / tan(field_of_view / 2);
  const float near = distance / 50;
  const float far = distance * 1000;
  const Mat4 projection{{{focal_length / aspect, 0, 0, 0},
                         {0, focal_length, 0, 0},
                         {0, 0, (near + far) / (near - far), -1},
                         {0, 0, 2 * near * (far / (near - far)), 0}}};
  return projection * to_mat4(inverse(placement()));
}

Ray OrbitCamera::ray_through(Vec2 pixel, PixelSize size) const {
  const float slope_per_pixel = 2 * tan(field_of_view / 2) / size.height;
  const Vec2 slope = (pixel - Vec2{0.5F * size.width, 0.5F * size.height}) * slope_per_pixel;
  return transform_ray(placement(), {{}, Vec3{slope.x, -slope.y, -1} * (distance * 1000)});
}

std::optional<Vec2> OrbitCamera::pixel_of(Vec3 point, PixelSize size) const {
  const Vec3 seen = transform_point(inverse(placement()), point);
  if (!(seen.z < 0)) return std::nullopt;
  const float pixels_per_slope = size.height / (2 * tan(field_of_view / 2));
  return Vec2{0.5F * size.width, 0.5F * size.height} + Vec2{-seen.x, seen.y} * (pixels_per_slope / seen.z);
}

void OrbitCamera::frame(const Aabb& bounds, float aspect) {
  const float slope = 0.94F * tan(field_of_view / 2);
  const Quat to_camera = inverse(placement().rotation);
  const Vec3 half = half_extents_of(bounds);
  target = center_of(bounds);
  distance = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 signs{corner & 1 ? 1.F : -1.F, corner & 2 ? 1.F : -1.F, corner & 4 ? 1.F : -1.F};
    const Vec3 point = rotate(to_camera, half * signs);
    distance = max(distance, point.z + max(abs(point.x) / aspect, abs(point.y)) / slope);
  }
  if (!(distance > 0)) distance = 1;
}

void OrbitCamera::steer(const Input& input) {
  yaw = wrap_angle(yaw - input.turn.x * pi);
  pitch = clamp(pitch + input.turn.y * pi, radians(-89), radians(89));
  const float visible_height = 2 * distance * tan(field_of_view / 2);
  target += rotate(placement().rotation, {-input.pan.x, input.pan.y, 0}) * visible_height;
  distance = clamp(distance * std::pow(0.88F, input.wheel), 1e-9F, 1e12F);
}

}  // namespace sinew
