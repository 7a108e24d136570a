"""Leg angles, and the inverse kinematics that finds them for a foot on the floor."""

import math
from typing import NamedTuple

from algebra import X, Y, Z, Vector, about, attitude
from pose import Pose
from rig import HEEL_EDGE, JOINTS, TOE_EDGE, Side, rest_offset

# The thigh and the shin are equally long, so the line from hip to ankle halves the knee's angle.
_LEG_LENGTH = 2 * rest_offset("left_lower_leg").length()


class LegAngles(NamedTuple):
    swing: float  # the line from hip to ankle, forward of the vertical
    spread: float  # the same line, outward
    knee: float
    foot_pitch: float  # against the floor; positive lifts the heel
    toe_bend: float  # upward, against the foot


class Footing(NamedTuple):
    """A foot that touches the floor, described as a left foot."""

    place: Vector  # the point of the floor under the ankle while the foot lies flat
    toe_out: float
    foot_pitch: float = 0  # negative stands on the heel; positive on the ball
    toe_pitch: float = 0  # positive lifts the ball too, and stands on the tip

    def ankle(self) -> Vector:
        """Rolls the foot over the edge that it stands on, so that this edge does not slide."""
        flat = Y * JOINTS["left_foot"].position.y
        if self.foot_pitch < 0:
            heel = Z * HEEL_EDGE
            rolled = heel + about(X, self.foot_pitch).apply(flat - heel)
        else:
            tip, instep = Z * TOE_EDGE, rest_offset("left_toes")
            ball = tip + about(X, self.toe_pitch).apply(flat + instep - tip)
            rolled = ball - about(X, self.foot_pitch).apply(instep)
        return self.place + about(Y, self.toe_out).apply(rolled)


def solve_leg(pose: Pose, side: Side, footing: Footing) -> LegAngles:
    line = footing.ankle() - side.vector(pose.position(side.joint("upper_leg")))
    if line.length() >= _LEG_LENGTH:
        raise ValueError(f"the {side.name} leg is {line.length() - _LEG_LENGTH:.4f} m short of {footing}: "
                         "lower the hips or bring the foot closer")
    return LegAngles(swing=math.degrees(math.atan2(line.z, -line.y)),
                     spread=math.degrees(math.asin(line.x / line.length())),
                     knee=2 * math.degrees(math.acos(line.length() / _LEG_LENGTH)),
                     foot_pitch=footing.foot_pitch,
                     toe_bend=max(0, footing.foot_pitch) - footing.toe_pitch)


def pose_leg(pose: Pose, side: Side, angles: LegAngles, toe_out: float) -> None:
    # Part of the toe-out comes from the hip, so that the knee bends over the foot.
    line = about(X, -angles.swing) * about(Z, angles.spread) * about(Y, 0.6 * toe_out)
    pose.orient(side.joint("upper_leg"), side.rotation(line * about(X, -angles.knee / 2)))
    pose.local[side.joint("lower_leg")] = about(X, angles.knee)
    pose.orient(side.joint("foot"), side.rotation(attitude(turn=toe_out, lean=angles.foot_pitch)))
    pose.local[side.joint("toes")] = about(X, -angles.toe_bend)
