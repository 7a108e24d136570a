#include "anim/exact_pose.hpp"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace sinew::bench {
namespace {

glm::dquat to_quaternion(glm::dvec4 v) { return glm::normalize(glm::dquat(v.w, v.x, v.y, v.z)); }

glm::dvec4 stored_value(const ChannelDef& channel, std::size_t index) {
  const int width = channel.property == ChannelProperty::rotation ? 4 : 3;
  glm::dvec4 value(0);
  for (int component = 0; component < width; ++component) value[component] = channel.values[index * width + component];
  return value;
}

glm::dvec4 interpolate(const ChannelDef& channel, double time) {
  const std::vector<float>& times = channel.times;
  const bool cubic = channel.interpolation == Interpolation::cubic_spline;
  const auto key = [&](std::size_t index) { return stored_value(channel, cubic ? 3 * index + 1 : index); };

  const auto next = static_cast<std::size_t>(std::upper_bound(times.begin(), times.end(), time) - times.begin());
  if (next == 0) return key(0);
  const std::size_t last = next - 1;
  if (next == times.size() || channel.interpolation == Interpolation::step) return key(last);

  const double span = static_cast<double>(times[next]) - times[last];
  const double t = (time - times[last]) / span, u = 1 - t;
  if (cubic) {
    const glm::dvec4 leaving = stored_value(channel, 3 * last + 2), arriving = stored_value(channel, 3 * next);
    return u * u * ((1 + 2 * t) * key(last) + t * span * leaving) +
           t * t * ((1 + 2 * u) * key(next) - u * span * arriving);
  }
  if (channel.property != ChannelProperty::rotation) return glm::mix(key(last), key(next), t);
  const glm::dquat q = glm::slerp(to_quaternion(key(last)), to_quaternion(key(next)), t);
  return {q.x, q.y, q.z, q.w};
}

struct ExactTransform {
  glm::dvec3 translation;
  glm::dvec4 rotation;
  glm::dvec3 scale;
};

}  // namespace

glm::dvec3 to_glm(Vec3 v) { return {v.x, v.y, v.z}; }

glm::dmat4 to_glm(const Mat3x4& m) {
  const auto row = [&m](int i) { return glm::dvec4(m.rows[i].x, m.rows[i].y, m.rows[i].z, m.rows[i].w); };
  return glm::transpose(glm::dmat4(row(0), row(1), row(2), glm::dvec4(0, 0, 0, 1)));
}

glm::dvec4 exact_value(const ChannelDef& channel, double time) {
  const glm::dvec4 value = interpolate(channel, time);
  return channel.property == ChannelProperty::rotation ? glm::normalize(value) : value;
}

std::vector<glm::dmat4> exact_pose(const Skeleton& skeleton, std::span<const ChannelDef> channels, double time) {
  std::vector<ExactTransform> locals;
  locals.reserve(skeleton.joint_count());
  for (int joint = 0; joint < skeleton.joint_count(); ++joint) {
    const auto [translation, q, scale] = skeleton.rest_pose().joint(joint);
    locals.push_back({to_glm(translation), {q.x, q.y, q.z, q.w}, to_glm(scale)});
  }
  for (const ChannelDef& channel : channels) {
    if (channel.property == ChannelProperty::morph_weight) continue;
    const glm::dvec4 value = exact_value(channel, time);
    ExactTransform& local = locals[channel.target];
    if (channel.property == ChannelProperty::translation) local.translation = value;
    if (channel.property == ChannelProperty::rotation) local.rotation = value;
    if (channel.property == ChannelProperty::scale) local.scale = value;
  }

  std::vector<glm::dmat4> model;
  model.reserve(locals.size());
  for (const ExactTransform& local : locals) {
    const int parent = skeleton.parents()[model.size()];
    const glm::dmat4 moved = glm::translate(parent < 0 ? glm::dmat4(1) : model[parent], local.translation);
    model.push_back(glm::scale(moved * glm::mat4_cast(to_quaternion(local.rotation)), local.scale));
  }
  return model;
}

}  // namespace sinew::bench
