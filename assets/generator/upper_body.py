"""Poses the spine, head and arms from anatomical angles."""

from dataclasses import dataclass

from algebra import X, Y, Z, Vector, about, attitude
from curves import Wave
from pose import Pose
from rig import Side


@dataclass(frozen=True)
class Sway:
    """How a part's attitude in model space changes over a cycle; see `algebra.attitude`."""

    turn: Wave = Wave()
    lean: Wave = Wave()
    tilt: Wave = Wave()

    def __call__(self, phase: float) -> Vector:
        return Vector(self.turn(phase), self.lean(phase), self.tilt(phase))


@dataclass(frozen=True)
class ArmMotion:
    """With every angle at zero the arm hangs straight down, palm to the thigh."""

    swing: Wave  # forward
    spread: Wave  # away from the body
    twist: Wave  # inward, which carries a bent forearm across the body
    elbow: Wave
    wrist: Wave  # towards the thumb
    shrug: Wave
    reach: Wave  # the shoulder, forward
    curl: float  # at each of the two finger joints


def pose_trunk(pose: Pose, pelvis: Vector, chest: Vector, head: Vector) -> None:
    """Takes (turn, lean, tilt) in model space for three parts, and shares the bend among the joints between."""
    for name, share in (("hips", 0), ("spine", 0.35), ("chest", 0.75), ("upper_chest", 1)):
        pose.orient(name, attitude(*pelvis + (chest - pelvis) * share))
    pose.orient("neck", attitude(*(chest + head) * 0.5))
    pose.orient("head", attitude(*head))


def pose_arm(pose: Pose, side: Side, arm: ArmMotion, phase: float) -> None:
    shoulder = about(Y, -arm.reach(phase)) * about(Z, arm.shrug(phase))
    hanging = about(X, -arm.swing(phase)) * about(Z, arm.spread(phase) - 90) * about(X, arm.twist(phase))
    rotations = {
        "shoulder": shoulder,
        "upper_arm": shoulder.inverse() * hanging,
        "lower_arm": about(Y, -arm.elbow(phase)),
        "hand": about(Y, -arm.wrist(phase)),
        "thumb": about(X, 25 + 0.3 * arm.curl) * about(Y, 8 + 0.1 * arm.curl),
        "fingers": about(Z, -arm.curl),
        "fingertips": about(Z, -arm.curl * 1.2),
    }
    for name, rotation in rotations.items():
        pose.local[side.joint(name)] = side.rotation(rotation)
