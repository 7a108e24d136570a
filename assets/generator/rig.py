"""The skeleton: a T-pose 1.8 m tall that faces +Z, with its left at +X. No joint is rotated at rest."""

from dataclasses import dataclass

from algebra import Rotation, Vector


@dataclass(frozen=True)
class Side:
    """Limbs are described once, for the left; a side carries that description over to itself."""

    name: str
    sign: int

    def joint(self, name: str) -> str:
        return f"{self.name}_{name}" if name in _LIMBS else name

    def vector(self, left: Vector) -> Vector:
        return Vector(left.x * self.sign, left.y, left.z)

    def rotation(self, left: Rotation) -> Rotation:
        return Rotation(self.vector(left.imaginary) * self.sign, left.real)


@dataclass(frozen=True)
class Joint:
    parent: str | None
    position: Vector  # in model space


LEFT = Side("left", 1)
RIGHT = Side("right", -1)
SIDES = (LEFT, RIGHT)

_TRUNK = {
    "root": Joint(None, Vector()),
    "hips": Joint("root", Vector(0, 0.98, 0)),
    "spine": Joint("hips", Vector(0, 1.08, -0.01)),
    "chest": Joint("spine", Vector(0, 1.2, -0.01)),
    "upper_chest": Joint("chest", Vector(0, 1.33, -0.015)),
    "neck": Joint("upper_chest", Vector(0, 1.51, -0.02)),
    "head": Joint("neck", Vector(0, 1.61, -0.005)),
}

_LIMBS = {
    "shoulder": ("upper_chest", Vector(0.04, 1.45, -0.015)),
    "upper_arm": ("shoulder", Vector(0.19, 1.44, -0.015)),
    "lower_arm": ("upper_arm", Vector(0.48, 1.44, -0.015)),
    "hand": ("lower_arm", Vector(0.74, 1.44, -0.015)),
    "thumb": ("hand", Vector(0.77, 1.432, 0.007)),
    "fingers": ("hand", Vector(0.835, 1.44, -0.015)),
    "fingertips": ("fingers", Vector(0.877, 1.44, -0.015)),
    "upper_leg": ("hips", Vector(0.092, 0.94, 0)),
    "lower_leg": ("upper_leg", Vector(0.092, 0.51, 0)),
    "foot": ("lower_leg", Vector(0.092, 0.08, 0)),
    "toes": ("foot", Vector(0.092, 0.022, 0.135)),
}

# Parents come before their children.
JOINTS = _TRUNK | {side.joint(name): Joint(side.joint(parent), side.vector(position))
                   for side in SIDES for name, (parent, position) in _LIMBS.items()}

# Where the flat of the sole ends, along Z from the ankle. The foot rocks over these two edges.
HEEL_EDGE = -0.055
TOE_EDGE = 0.2


def rest_offset(name: str) -> Vector:
    """A joint's translation from its parent."""
    joint = JOINTS[name]
    return joint.position - JOINTS[joint.parent].position if joint.parent else joint.position
