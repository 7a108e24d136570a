"""One pose of the rig, and a clip as a row of them."""

from collections.abc import Callable
from dataclasses import dataclass

from algebra import Rotation, Vector
from rig import JOINTS, rest_offset

KEYS_PER_SECOND = 30


class Pose:
    """Starts as the T-pose. Pose parents before children: `orient` depends on where the parent points."""

    def __init__(self, hips_shift: Vector) -> None:
        self.hips_translation = rest_offset("hips") + hips_shift
        self.local = {name: Rotation() for name in JOINTS}

    def orient(self, name: str, rotation: Rotation) -> None:
        """Sets a joint's rotation in model space."""
        self.local[name] = self.rotation(JOINTS[name].parent).inverse() * rotation

    def rotation(self, name: str | None) -> Rotation:
        """In model space."""
        return self.rotation(JOINTS[name].parent) * self.local[name] if name else Rotation()

    def position(self, name: str | None) -> Vector:
        """In model space."""
        if not name:
            return Vector()
        parent = JOINTS[name].parent
        offset = self.hips_translation if name == "hips" else rest_offset(name)
        return self.position(parent) + self.rotation(parent).apply(offset)


@dataclass(frozen=True)
class Clip:
    name: str
    frames: int
    pose_at: Callable[[float], Pose]  # from phase 0 at the start to phase 1 at the end

    def keys(self) -> list[Pose]:
        return [self.pose_at(frame / self.frames) for frame in range(self.frames + 1)]
