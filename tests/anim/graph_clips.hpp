// Clips whose values can be read off a pose, for the tests of blend spaces and state machines.
#pragma once

#include "rigs.hpp"
#include "sinew/anim/skin.hpp"

namespace sinew::test {

/// The "gauge" joint's x is the clip's level, and its y the phase. The root goes `stride` along +Z.
struct GaugeClip {
  std::string name;
  float duration = 1;
  float level = 0;
  float stride = 0;
  std::vector<ClipEvent> events;
  bool lifts_extra = false;  ///< Holds the "extra" joint at y = 1. Other clips leave it alone.
};

inline constexpr int gauge_joint = 1, extra_joint = 2;

inline std::shared_ptr<const ClipSet> gauge_clips(const std::vector<GaugeClip>& gauges) {
  const auto skeleton = must(Skeleton::create({.name = "gauge", .joints = {{"root"}, {"gauge", 0}, {"extra", 0}}}));
  std::vector<std::shared_ptr<const Clip>> clips;
  for (const GaugeClip& gauge : gauges) {
    ClipDef def{.name = gauge.name, .skeleton = skeleton, .events = gauge.events};
    def.compression = {.max_error = 1e-6F, .rig_size = 1.8F};
    const auto add = [&](int joint, Vec3 from, Vec3 to) {
      ChannelDef channel{ChannelProperty::translation, joint, Interpolation::linear, {0}, {from.x, from.y, from.z}};
      if (gauge.duration > 0) {
        channel.times.push_back(gauge.duration);
        channel.values.insert(channel.values.end(), {to.x, to.y, to.z});
      }
      def.channels.push_back(channel);
    };
    add(0, {}, {0, 0, gauge.stride});
    add(gauge_joint, {gauge.level, 0, 0}, {gauge.level, 1, 0});
    if (gauge.lifts_extra) add(extra_joint, y_axis, y_axis);
    clips.push_back(must(Clip::create(def)));
  }
  return must(ClipSet::create(skeleton, clips));
}

/// A skin with one controller, and a record of what it handed out.
template <class Driver>
struct GaugeRig {
  GaugeRig(const std::shared_ptr<const Skeleton>& skeleton, std::shared_ptr<Driver> attached,
           const LayerDef& layer = {})
      : skin(must(Skin::create({.skeleton = skeleton}))), driver(std::move(attached)) {
    must(skin.attach(driver, layer));
  }

  void step(float dt, int times = 1) {
    for (; times > 0; --times) {
      must(skin.update(dt));
      travel += skin.root_motion().translation.z;
      for (const FiredEvent& event : skin.events()) {
        const char* sign = event.kind == ClipEventKind::point ? "" : event.kind == ClipEventKind::begin ? "+" : "-";
        heard += sign + std::string(event.name) + " ";
      }
    }
  }

  float level() const { return skin.pose().joint(gauge_joint).translation.x; }
  float shown_phase() const { return skin.pose().joint(gauge_joint).translation.y; }

  std::vector<std::byte> saved() const {
    std::vector<std::byte> bytes;
    ByteWriter writer(bytes);
    driver->save(writer);
    return bytes;
  }
  Result<void> restore(std::span<const std::byte> bytes) {
    ByteReader reader(bytes);
    return driver->restore(reader);
  }

  Skin skin;
  std::shared_ptr<Driver> driver;
  float travel = 0;
  std::string heard;
};

}  // namespace sinew::test
