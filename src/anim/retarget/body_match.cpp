// Turns are carried over in figure space, so the axes that a rig gives its joints, and its units, play no part.
#include "anim/retarget/body_match.hpp"

#include <optional>

#include "anim/retarget/body_links.hpp"
#include "anim/retarget/joint_tree.hpp"

namespace sinew::retarget {
namespace {

// Walks down the target's hierarchy, and finds the local transforms that give a BodyPose.
class PoseWriter {
 public:
  PoseWriter(const BodyMatch& match, const BodyPose& body, Pose& pose)
      : match_(match), figure_(match.target), body_(body), pose_(pose), model_(pose.joint_count()) {}

  void run() {
    const Humanoid& parts = figure_.body();
    for (int joint = 0; joint < pose_.joint_count(); ++joint) {
      std::optional<Vec3> position;
      if (joint == parts.hips) position = body_.seat + rotate(body_.turns[joint], figure_.at(joint) - figure_.seat());
      if (joint == parts.root && match_.links[joint].source >= 0) position = figure_.at(joint) + body_.root_travel;
      place(joint, position);
    }
    for (const HumanSide& side : parts.sides) {
      attach_loose_end(side.arm);
      attach_loose_end(side.leg);
    }
  }

 private:
  void place(int joint, std::optional<Vec3> position) {
    const int parent = figure_.skeleton().parents()[joint];
    const Mat3x4 above = parent < 0 ? to_mat3x4(to_mat3(figure_.facing())) : model_[parent];
    Transform local = pose_.joint(joint);
    if (position) local.translation = transform_point(inverse(above), *position);
    if (match_.links[joint].source >= 0) {
      const Mat3 wanted = to_mat3(body_.turns[joint]) * to_mat3(figure_.stance(joint));
      const Mat3 turn = inverse(to_mat3(above)) * wanted * inverse(diagonal(local.scale));
      local.rotation = to_rigid_transform(to_mat3x4(turn)).rotation;
    }
    pose_.set_joint(joint, local);
    model_[joint] = above * to_mat3x4(local);
  }

  // A foot that hangs from the root has to be carried to the end of its leg.
  void attach_loose_end(const HumanLimb& limb) {
    if (is_below(figure_.skeleton(), limb.end, limb.lower)) return;
    const Vec3 bone = rotate(body_.turns[limb.lower], figure_.bone(limb.lower, limb.end));
    place(limb.end, translation_of(model_[limb.lower]) + bone);
  }

  const BodyMatch& match_;
  const Figure& figure_;
  const BodyPose& body_;
  Pose& pose_;
  std::vector<Mat3x4> model_;
};

}  // namespace

BodyMatch::BodyMatch(Figure from, Figure to)
    : source(std::move(from)),
      target(std::move(to)),
      scale(target.leg_length() / source.leg_length()),
      links(link_bodies(source, target)) {}

BodyPose BodyMatch::follow(const FigurePose& pose) const {
  BodyPose body{std::vector<Quat>(links.size())};
  for (int joint = 0; joint < std::ssize(links); ++joint) {
    const Link& link = links[joint];
    if (link.source < 0) continue;
    Quat& turn = body.turns[joint];
    turn = pose.turns[link.source];
    if (link.second >= 0) turn = slerp(turn, pose.turns[link.second], link.share);
    turn = turn * link.alignment;
    if (link.source_tip < 0) continue;
    const Vec3 direction = pose.positions[link.source_tip] - pose.positions[link.source];
    turn = rotation_between(rotate(turn, target.bone(joint, link.target_tip)), direction) * turn;
  }

  // Only the legs shorten as a body crouches, so heights are scaled from the ankles and not from the floor.
  const auto& [left, right] = source.body().sides;
  const Vec3 seat = lerp(pose.positions[left.leg.upper], pose.positions[right.leg.upper], 0.5F);
  body.seat = target.seat() + (seat - source.seat()) * scale;
  body.seat.y = target.floor() + target.ankle_height() + (seat.y - source.ankle_height()) * scale;
  if (const int root = source.body().root; root >= 0)
    body.root_travel = (pose.positions[root] - source.at(root)) * scale;
  return body;
}

void BodyMatch::write(const BodyPose& body, Pose& pose) const { PoseWriter(*this, body, pose).run(); }

}  // namespace sinew::retarget
