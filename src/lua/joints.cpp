#include "lua/api.hpp"

namespace sinew::lua {

SINEW_LUA_TYPE(JointId, id_type("Joint", world_contains<JointId>))
SINEW_LUA_CHOICE(MotorMode, "off", "velocity", "position")
SINEW_LUA_RECORD(JointLimit, it.low, it.high)
SINEW_LUA_RECORD(JointSpring, it.frequency, it.damping_ratio, it.mass)
SINEW_LUA_RECORD(JointMotor, it.mode, it.position, it.velocity, it.spring, it.max_force)
SINEW_LUA_RECORD(RotationMotor, it.mode, it.rotation, it.angular_velocity, it.spring, it.max_torque)
SINEW_LUA_RECORD(JointAxis, it.limit, it.motor, it.friction)
SINEW_LUA_RECORD(BallJoint, it.motor, it.friction)
SINEW_LUA_RECORD(HingeJoint, it.limit, it.motor, it.friction)
SINEW_LUA_RECORD(SliderJoint, it.limit, it.motor, it.friction)
SINEW_LUA_TYPE(FixedJoint, record_type("FixedJoint", "", nullptr, {}))
SINEW_LUA_RECORD(DistanceJoint, it.limit, it.motor, it.friction)
SINEW_LUA_RECORD(WheelJoint, it.suspension, it.steering, it.spin)
SINEW_LUA_RECORD(SwingTwistJoint, it.twist, it.swing_y, it.swing_z, it.motor, it.friction)
SINEW_LUA_RECORD(SixDofJoint, it.x, it.y, it.z, it.twist, it.swing_y, it.swing_z)
SINEW_LUA_TYPE(JointKind,
               one_of_type("JointKind",
                           {kind_of<JointKind, BallJoint>("ball"), kind_of<JointKind, HingeJoint>("hinge"),
                            kind_of<JointKind, SliderJoint>("slider"), kind_of<JointKind, FixedJoint>("fixed"),
                            kind_of<JointKind, DistanceJoint>("distance"), kind_of<JointKind, WheelJoint>("wheel"),
                            kind_of<JointKind, SwingTwistJoint>("swing_twist"),
                            kind_of<JointKind, SixDofJoint>("six_dof")}))
SINEW_LUA_RECORD(JointFrames, it.on_a, it.on_b)
SINEW_LUA_RECORD(JointStrength, it.force, it.torque)
SINEW_LUA_RECORD(JointDef, it.body_a, it.body_b, it.anchor, it.anchor_b, it.axis, it.normal, it.frames, it.kind,
                 it.strength, it.bodies_collide, it.user_value)
SINEW_LUA_RECORD(JointState, it.transform, it.angles, it.linear_velocity, it.angular_velocity)
SINEW_LUA_RECORD(JointReaction, it.force, it.torque)

WorldJoints receiver(Call& call, Tag<WorldJoints> /*tag*/) { return world_of(call).joints(); }
WorldJoints receiver(Call& call, Tag<ConstWorldJoints> /*tag*/) { return world_of(call).joints(); }

void add_joints(Api& api) {
  api.add<WorldRef>(
      {{"create_joint(def)", "Leave a body out to join the other to the world.", direct<&WorldJoints::create>}});
  api.add<BodyId>({{"joints()", "Those that hold it.", direct<&WorldJoints::of>}});
  api.add<JointId>({
      {"destroy()", "Parts its bodies.", direct<&WorldJoints::destroy>},
      {"state()", "How B's frame stands and moves in A's. A hinge's angle is `angles.x`.", direct<&WorldJoints::state>},
      {"reaction()", "What it did to B in the last tick.", direct<&WorldJoints::reaction>},
      {"set_kind(kind)", "Replaces its limits, motors and friction, or the kind itself.",
       direct<&WorldJoints::set_kind>},
      {"set_frames(frames)", "From its space to each body's.", direct<&WorldJoints::set_frames>},
      {"set_strength(strength)", "It breaks under more.", direct<&WorldJoints::set_strength>},
      {"set_bodies_collide(collide)", "By default they do not.", direct<&WorldJoints::set_bodies_collide>},
      {"set_user_value(value)", "The event of its breaking hands it back.", direct<&WorldJoints::set_user_value>},
      {"set_target(position, velocity?)", "Aims the motor of a hinge, a slider or a distance joint.",
       direct<&WorldJoints::set_target>},
      {"set_target_rotation(rotation, angular_velocity?)", "Aims a motor that turns.",
       direct<&WorldJoints::set_target_rotation>},
  });
}

}  // namespace sinew::lua
