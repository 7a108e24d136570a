"""Standing at ease: two breaths, one shift of weight from foot to foot, and a slow look around."""

from algebra import Vector
from curves import Wave, spline
from legs import Footing, pose_leg, solve_leg
from pose import Clip, Pose
from rig import LEFT, RIGHT
from upper_body import ArmMotion, Sway, pose_arm, pose_trunk

_FOOTINGS = {LEFT: Footing(Vector(0.125, 0, -0.015), toe_out=9), RIGHT: Footing(Vector(0.125, 0, -0.045), toe_out=12)}

# The hip over the loaded leg rises and the shoulders tilt against it. The chest and shoulders lift with each breath.
_SIDESTEP = Wave(0, 0.028, 0.25)
_BOB = Wave(-0.0055, 0.0016, 0, cycles=2)
_PELVIS = Sway(turn=Wave(-2, 2, 0.3), lean=Wave(1), tilt=Wave(0, 2.6, 0.25))
_CHEST = Sway(turn=Wave(0, 1.5, 0.33), lean=Wave(0.5, -1.2, 0.2, cycles=2), tilt=Wave(0, -1.4, 0.29))
_HEAD_TURN = [(0, 0), (0.14, 0), (0.26, 11), (0.42, 10), (0.6, -7), (0.78, -8), (0.92, 0), (1, 0)]
_HEAD_LEAN = Wave(1, -0.6, 0.24, cycles=2)
_ARM = ArmMotion(swing=Wave(-2, 1.2, 0.4), spread=Wave(8, 0.7, 0.22, cycles=2), twist=Wave(14),
                 elbow=Wave(16, 1.5, 0.27, cycles=2), wrist=Wave(), shrug=Wave(-3, 1.2, 0.2, cycles=2),
                 reach=Wave(0, -1, 0.2, cycles=2), curl=22)


def _pose_at(phase: float) -> Pose:
    pose = Pose(Vector(_SIDESTEP(phase), _BOB(phase)))
    pose_trunk(pose, _PELVIS(phase), _CHEST(phase), Vector(spline(_HEAD_TURN, phase), _HEAD_LEAN(phase)))
    for side, own_phase in ((LEFT, phase), (RIGHT, phase + 0.5)):
        footing = _FOOTINGS[side]
        pose_leg(pose, side, solve_leg(pose, side, footing), footing.toe_out)
        pose_arm(pose, side, _ARM, own_phase)
    return pose


IDLE = Clip("idle", 240, _pose_at)
