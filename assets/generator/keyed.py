"""A clip from a few keys for each part of the body. Legs are solved to fit the feet, and arms to reach the floor."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from algebra import Vector
from curves import Wave, spline
from floor import depth_under_floor, plant_hand
from legs import Footing, pose_leg, solve_leg
from pose import Clip, Pose
from rig import LEFT, RIGHT, Side, rest_offset
from upper_body import ArmMotion, pose_arm, pose_trunk

Track = Mapping[int, tuple[float, ...]]  # values by frame; the first and the last hold

# Standing as `idle` begins.
STAND = (0, 0.976, 0)
UPRIGHT = (0, 1, 0)
LEFT_STANCE = (0.125, 0, -0.015, 0, 0)
RIGHT_STANCE = (0.125, 0, -0.045, 0, 0)
HANGING = (-2, 8, 14, 16)

_TOE_OUT = {LEFT: 9, RIGHT: 12}
_LIFTS = 8
_TOUCHING = 1e-4  # metres


@dataclass(frozen=True)
class Limbs:
    """One side's, described as the left."""

    foot: Track  # a `Footing`'s place, which may be in the air, foot pitch and toe pitch
    arm: Track  # an `ArmMotion`'s swing, spread, twist and elbow
    support: Track = field(default_factory=lambda: {0: (0,)})  # 1 lays the palm on the floor
    palm: Vector = Vector()  # where


@dataclass(frozen=True)
class Action:
    name: str
    frames: int
    hips: Track  # in model space; they rise from there as far as it takes to keep the body out of the floor
    pelvis: Track  # turn, lean and tilt in model space, as are the next two
    chest: Track
    head: Track
    left: Limbs
    right: Limbs

    def clip(self) -> Clip:
        return Clip(self.name, self.frames, self._pose_at)

    def _pose_at(self, phase: float) -> Pose:
        lift = 0.0
        for _ in range(_LIFTS):  # A knee rises by less than the hips do.
            pose = self._lifted_pose(phase * self.frames, lift)
            depth = depth_under_floor(pose)
            if depth < _TOUCHING:
                break
            lift += depth
        return pose

    def _lifted_pose(self, frame: float, lift: float) -> Pose:
        pose = Pose(Vector(*_sample(self.hips, frame)) + Vector(y=lift) - rest_offset("hips"))
        pose_trunk(pose, *(Vector(*_sample(track, frame)) for track in (self.pelvis, self.chest, self.head)))
        _pose_limbs(pose, LEFT, self.left, frame)
        _pose_limbs(pose, RIGHT, self.right, frame)
        return pose


def _sample(track: Track, frame: float) -> tuple[float, ...]:
    if len(track) == 1:
        return next(iter(track.values()))
    return tuple(spline(list(zip(track, values)), frame) for values in zip(*track.values()))


def _pose_limbs(pose: Pose, side: Side, limbs: Limbs, frame: float) -> None:
    x, y, z, foot_pitch, toe_pitch = _sample(limbs.foot, frame)
    footing = Footing(Vector(x, y, z), _TOE_OUT[side], foot_pitch, toe_pitch)
    pose_leg(pose, side, solve_leg(pose, side, footing), footing.toe_out)
    swing, spread, twist, elbow = map(Wave, _sample(limbs.arm, frame))
    pose_arm(pose, side, ArmMotion(swing, spread, twist, elbow, wrist=Wave(), shrug=Wave(-3), reach=Wave(), curl=22), 0)
    support, = _sample(limbs.support, frame)
    if support > 0:
        plant_hand(pose, side, limbs.palm, support)
