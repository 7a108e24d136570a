#pragma once

#include <optional>

#include "viewer/exhibit.hpp"

namespace sinew {

struct PuppetSettings {
  std::optional<RagdollMode> mode;  ///< With none there is no ragdoll.
  float strength = 1;
  float pelvis_strength = 1;
  float weight = 1;        ///< Of the ragdoll's layer.
  std::string limp_joint;  ///< If not empty, the part that moves this joint is limp, with all that hangs from it.
};

/// An exhibit's ragdoll, the floor under it, and the hand that drags it about.
class Puppet {
 public:
  explicit Puppet(Exhibit& exhibit) : exhibit_(exhibit) {}

  const PuppetSettings& settings() const { return settings_; }
  /// Fits a ragdoll when one is first needed. If the model can have none, that is thrown and nothing changes.
  void set(const PuppetSettings& settings);
  /// May be null.
  Ragdoll* ragdoll() const { return ragdoll_.get(); }
  void set_floor(float height);

  /// Strikes the heaviest part.
  void push(Vec3 direction);

  /// Takes hold of the first part on the ray, if there is one. An animated ragdoll is powered until it is let go.
  bool grab(const Ray& ray);
  /// Pulls towards the same fraction of another ray.
  void drag(const Ray& ray);
  void let_go();
  bool is_grabbed() const { return grip_.has_value(); }
  /// The ends of the pull: on the body, and at the hand.
  std::pair<Vec3, Vec3> pull() const;

 private:
  struct Grip {
    JointId joint;
    BodyId body;
    JointFrames frames;
    float fraction = 0;
  };

  World& world() const { return exhibit_.scene().world(); }
  void apply();

  Exhibit& exhibit_;
  PuppetSettings settings_;
  std::shared_ptr<Ragdoll> ragdoll_;
  BodyId floor_;
  float floor_height_ = 0;
  std::optional<Grip> grip_;
};

}  // namespace sinew
