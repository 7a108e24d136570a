#include "anim/clip_error.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "anim/exact_pose.hpp"

namespace sinew::bench {
namespace {

constexpr double standard_height = 1.8;
constexpr double probe_distance = 0.03;
constexpr double samples_per_second = 120;
constexpr int samples_at_once = 32;

// A point that a joint carries.
struct Probe {
  int slot, joint;
  glm::dvec4 in_joint, in_mesh;
};

// Distances are those of the rest pose in model space, whatever scale the joint inherits.
std::vector<Probe> place_probes(const Model& model) {
  const std::vector<glm::dmat4> rest = exact_pose(*model.skeleton, {}, 0);
  const double reach = probe_distance * model.height / standard_height;
  std::vector<Probe> probes;
  for (int slot = 0; slot < model.binding->slot_count(); ++slot) {
    const int joint = model.binding->joints()[slot];
    const glm::dmat4 joint_to_mesh = glm::inverse(to_glm(model.binding->inverse_binds()[slot]));
    const glm::dvec4 origin(0, 0, 0, 1);
    probes.push_back({slot, joint, origin, joint_to_mesh * origin});
    for (int axis = 0; axis < 3; ++axis) {
      const double scale = glm::length(rest[joint][axis]);
      glm::dvec4 point = origin;
      point[axis] = scale > 0 ? reach / scale : reach;
      probes.push_back({slot, joint, point, joint_to_mesh * point});
    }
  }
  return probes;
}

double pose_error(const ClipDef& clip, float time, const std::vector<Probe>& probes, const std::vector<Mat3x4>& skin) {
  const std::vector<glm::dmat4> exact = exact_pose(*clip.skeleton, clip.channels, time);
  double worst = 0;
  for (const Probe& probe : probes) {
    const double error = glm::distance(to_glm(skin[probe.slot]) * probe.in_mesh, exact[probe.joint] * probe.in_joint);
    if (!std::isfinite(error)) {
      throw std::runtime_error("clip \"" + clip.name + "\": joint \"" + clip.skeleton->joint_names()[probe.joint] +
                               "\" has no finite position at " + std::to_string(time) + " s");
    }
    worst = std::max(worst, error);
  }
  return worst;
}

}  // namespace

double clip_error_mm(const Model& model, int clip, Animator& animator) {
  const ClipDef& curves = model.clips[clip];
  const std::vector<Probe> probes = place_probes(model);
  animator.set_cast({.characters = std::vector(samples_at_once, std::vector{Layer{.clip = clip}}), .looping = false});

  double worst = 0;
  std::vector<float> times(samples_at_once);
  for (int first = 0; first <= std::ceil(curves.duration * samples_per_second); first += samples_at_once) {
    for (int index = 0; index < samples_at_once; ++index) {
      times[index] = std::min(static_cast<float>((first + index) / samples_per_second), curves.duration);
    }
    animator.seek(times);
    animator.update(0);
    for (int index = 0; index < samples_at_once; ++index) {
      worst = std::max(worst, pose_error(curves, times[index], probes, animator.matrices(index)));
    }
  }
  return worst * 1000 * standard_height / model.height;
}

}  // namespace sinew::bench
