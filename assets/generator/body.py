"""The mannequin's shape, paint and skin weights. Limbs are given for the left side."""

from dataclasses import dataclass

from algebra import X, Y, Z, Vector
from curves import smoothstep
from loft import Part, Ring, Triangle, Weights, chain, hand_over, loft, oval
from rig import HEEL_EDGE, JOINTS, LEFT, SIDES, TOE_EDGE


@dataclass(frozen=True)
class Material:
    name: str
    colour: tuple[float, float, float]  # linear
    roughness: float


# By the letter that a ring paints with.
MATERIALS = {
    "s": Material("shell", (0.78, 0.78, 0.75), 0.45),
    "g": Material("graphite", (0.035, 0.042, 0.055), 0.6),
    "a": Material("accent", (0.9, 0.22, 0.025), 0.4),
}


def _weigh_torso(point: Vector) -> Weights:
    weights = chain(point.y, "hips", (1.01, 1.14, "spine"), (1.13, 1.26, "chest"), (1.25, 1.39, "upper_chest"),
                    (1.49, 1.55, "neck"), (1.56, 1.63, "head"))
    shoulder_share = 0.7 * smoothstep(0.07, 0.17, abs(point.x)) * smoothstep(1.34, 1.44, point.y)
    return hand_over(weights, "left_shoulder" if point.x > 0 else "right_shoulder", shoulder_share)


_TORSO = Part(
    Vector(), Y, Z,
    [(0, 0.96), (0.36, 1), (0.72, 0.84), (0.94, 0.46), (1, 0), (0.94, -0.46), (0.72, -0.86), (0.36, -1), (0, -0.9)],
    [
        Ring(0.845, paint="g", forward=-0.005),
        Ring(0.852, 0.060, 0.050, 0.070, "g", arch=0.005),
        Ring(0.885, 0.140, 0.078, 0.108, "g", arch=0.01),
        Ring(0.940, 0.166, 0.092, 0.118, "g", arch=0.015),
        Ring(1.005, 0.156, 0.097, 0.106, "a", arch=0.02, slant=-0.008),
        Ring(1.030, 0.149, 0.097, 0.096, "g", arch=0.02, slant=-0.008),
        Ring(1.100, 0.131, 0.096, 0.080, "g"),
        Ring(1.200, 0.137, 0.101, 0.087, "s", arch=-0.05, slant=0.022),
        Ring(1.212, 0.147, 0.111, 0.096, "s", arch=-0.05, slant=0.022),
        Ring(1.280, 0.162, 0.122, 0.110, "s", arch=-0.02, slant=0.01),
        Ring(1.325, 0.174, 0.133, 0.122, "aaassaaa", arch=0.03),
        Ring(1.360, 0.180, 0.126, 0.126, "s", arch=0.03),
        Ring(1.435, 0.186, 0.098, 0.110, "s", forward=-0.012, arch=0.005),
        Ring(1.484, 0.172, 0.070, 0.082, "s", forward=-0.018, arch=0.002),
        Ring(1.515, 0.080, 0.062, 0.064, "g", forward=-0.018, arch=0.013, slant=-0.02),
        Ring(1.548, 0.054, 0.055, 0.055, "g", forward=-0.013, slant=-0.014),
        Ring(1.615, 0.050, 0.052, 0.055, "g", forward=-0.005),
        Ring(1.650),
    ],
    _weigh_torso)

_HEAD = Part(
    Vector(), Y, Z, oval(10),
    [
        Ring(1.580, paint="s", forward=0.03),
        Ring(1.582, 0.046, 0.062, 0.054, "s", forward=0.028, slant=-0.023),
        Ring(1.603, 0.066, 0.086, 0.076, "s", forward=0.018, slant=-0.024),
        Ring(1.640, 0.076, 0.100, 0.090, "s", forward=0.010, slant=-0.012),
        Ring(1.668, 0.079, 0.106, 0.101, "gggggassss", forward=0.008, slant=-0.016, arch=0.006),
        Ring(1.690, 0.080, 0.106, 0.105, "gggggassss", forward=0.006, slant=-0.002),
        Ring(1.714, 0.081, 0.105, 0.105, "s", forward=0.005, slant=0.006),
        Ring(1.748, 0.074, 0.093, 0.094, "s", forward=0.003, slant=0.003),
        Ring(1.777, 0.056, 0.069, 0.070, "s"),
        Ring(1.794, 0.030, 0.037, 0.038, "s"),
        Ring(1.800),
    ],
    lambda point: {"head": 1})

# Arms and legs end in a ball around the joint, sunk into the torso, so no gap opens when they turn.
_ARM = Part(
    JOINTS["left_upper_arm"].position, X, Z, oval(6),
    [
        Ring(-0.075, paint="a"),
        Ring(-0.050, 0.048, 0.048, 0.048, "a"),
        Ring(-0.014, 0.062, 0.063, 0.063, "a"),
        Ring(0.030, 0.062, 0.066, 0.066, "a"),
        Ring(0.068, 0.053, 0.058, 0.060, "s", arch=0.03),
        Ring(0.160, 0.047, 0.056, 0.053, "s"),
        Ring(0.250, 0.039, 0.042, 0.043, "g", slant=-0.008),
        Ring(0.290, 0.035, 0.032, 0.041, "g"),
        Ring(0.320, 0.039, 0.041, 0.042, "s", slant=0.008),
        Ring(0.375, 0.042, 0.047, 0.045, "s"),
        Ring(0.460, 0.030, 0.036, 0.035, "s"),
        Ring(0.520, 0.024, 0.030, 0.030, "g"),
        Ring(0.545),
    ],
    lambda point: chain(point.x, "shoulder", (0.11, 0.215, "upper_arm"), (0.43, 0.53, "lower_arm"),
                        (0.7, 0.77, "hand")))

_HAND = Part(
    JOINTS["left_hand"].position, X, Y, [(0, 1), (0.8, 0.8), (1, 0), (0.8, -0.8), (0, -0.9)],
    [
        Ring(-0.045, paint="g"),
        Ring(-0.015, 0.027, 0.021, 0.021, "g"),
        Ring(0.040, 0.038, 0.018, 0.021, "g"),
        Ring(0.095, 0.042, 0.016, 0.015, "g", arch=-0.004),
        Ring(0.137, 0.039, 0.012, 0.012, "g", arch=-0.004),
        Ring(0.177, 0.030, 0.008, 0.009, "g", arch=-0.012),
        Ring(0.185),
    ],
    lambda point: chain(point.x, "lower_arm", (0.7, 0.77, "hand"), (0.81, 0.86, "fingers"),
                        (0.855, 0.895, "fingertips")))

_THUMB = Part(
    JOINTS["left_thumb"].position, Vector(0.8, 0, 0.6), Y, oval(3),
    [
        Ring(-0.025, paint="g"),
        Ring(0.010, 0.021, 0.016, 0.017, "g"),
        Ring(0.050, 0.014, 0.012, 0.012, "g"),
        Ring(0.082, 0.011, 0.009, 0.009, "g"),
        Ring(0.091),
    ],
    lambda point: chain(point.x, "hand", (0.75, 0.795, "thumb")))

_LEG = Part(
    Vector(JOINTS["left_upper_leg"].position.x), Y, Z, oval(6),
    [
        Ring(0.040, paint="g"),
        Ring(0.070, 0.034, 0.044, 0.043, "g"),
        Ring(0.130, 0.033, 0.037, 0.039, "s"),
        Ring(0.215, 0.038, 0.038, 0.048, "s"),
        Ring(0.325, 0.055, 0.046, 0.074, "s"),
        Ring(0.395, 0.057, 0.049, 0.077, "s"),
        Ring(0.455, 0.051, 0.051, 0.061, "aagggg", slant=-0.004, arch=0.012),
        Ring(0.493, 0.051, 0.063, 0.051, "aagggg"),
        Ring(0.527, 0.053, 0.068, 0.052, "aagggg"),
        Ring(0.568, 0.058, 0.067, 0.058, "s", slant=0.004, arch=-0.012),
        Ring(0.650, 0.070, 0.080, 0.070, "s"),
        Ring(0.750, 0.080, 0.091, 0.081, "s"),
        Ring(0.835, 0.084, 0.091, 0.090, "g"),
        Ring(0.920, 0.077, 0.078, 0.094, "g"),
        Ring(0.985, 0.056, 0.052, 0.062, "g"),
        Ring(1.015),
    ],
    lambda point: chain(point.y, "foot", (0.05, 0.14, "lower_leg"), (0.44, 0.58, "upper_leg"), (0.86, 1.1, "hips")))

# Rings stand on the sole here, so `front` is the height of the foot and `forward` lifts the sole off the floor.
_FOOT = Part(
    Vector(JOINTS["left_foot"].position.x), Z, Y, [(0, 1), (0.58, 0.88), (0.92, 0.55), (1, 0.2), (0.9, 0), (0, 0)],
    [
        Ring(-0.072, paint="sssgg", forward=0.035),
        Ring(HEEL_EDGE, 0.030, 0.078, 0, "sssgg"),
        Ring(-0.015, 0.039, 0.100, 0, "sssgg"),
        Ring(0.040, 0.042, 0.096, 0, "sssgg"),
        Ring(0.100, 0.049, 0.064, 0, "sssgg"),
        Ring(0.135, 0.052, 0.050, 0, "aaagg"),
        Ring(0.170, 0.047, 0.042, 0, "aaagg"),
        Ring(TOE_EDGE, 0.031, 0.032, 0, "aaagg"),
        Ring(0.211, forward=0.016),
    ],
    # The crease slopes forward, so the sole under the ball belongs wholly to the toes and stays put as the heel lifts.
    lambda point: chain(point.z - 0.35 * point.y, "foot", (0.1, 0.135, "toes")))


def build_body() -> list[Triangle]:
    parts = [(_TORSO, LEFT), (_HEAD, LEFT)]
    parts += [(limb, side) for side in SIDES for limb in (_ARM, _HAND, _THUMB, _LEG, _FOOT)]
    return [triangle for part, side in parts for triangle in loft(part, side)]
