"""Turns a row of cross-sections into a closed, smooth, skinned surface."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from algebra import Vector
from curves import smoothstep
from rig import Side

Weights = dict[str, float]
# Half of a symmetric cross-section as (sideways, forward) points of about unit size, from the front to the back.
Profile = Sequence[tuple[float, float]]


@dataclass(frozen=True)
class Ring:
    """One cross-section, in metres. A ring of no width is a single point, which closes the surface."""

    along: float
    width: float = 0  # half of it
    front: float = 0
    back: float = 0
    paint: str = ""  # materials up to the next ring: one letter, or one for each edge of the profile
    forward: float = 0  # moves the centre
    slant: float = 0  # moves the front along the axis, and the back the other way
    arch: float = 0  # moves both sides along the axis


@dataclass(frozen=True)
class Part:
    origin: Vector
    axis: Vector
    facing: Vector
    profile: Profile
    rings: Sequence[Ring]  # in order along the axis
    weigh: Callable[[Vector], Weights]


@dataclass(frozen=True)
class Vertex:
    position: Vector
    normal: Vector
    weights: tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class Triangle:
    material: str
    corners: tuple[Vertex, ...]


def oval(edges: int) -> Profile:
    return [(math.sin(math.pi * i / edges), math.cos(math.pi * i / edges)) for i in range(edges + 1)]


def chain(place: float, first: str, *handovers: tuple[float, float, str]) -> Weights:
    """Weights along a row of joints. Over each (start, end, joint) the skin passes smoothly to that joint."""
    weights = {first: 1.0}
    for start, end, joint in handovers:
        weights = hand_over(weights, joint, smoothstep(start, end, place))
    return weights


def hand_over(weights: Weights, joint: str, share: float) -> Weights:
    return {name: weight * (1 - share) for name, weight in weights.items()} | {joint: share}


def loft(part: Part, side: Side) -> list[Triangle]:
    faces = list(_faces(part))
    normals: dict[Vector, Vector] = {}
    for _, corners in faces:
        for index, corner in enumerate(corners):
            normals[corner] = normals.get(corner, Vector()) + _corner_normal(corner, corners[index - 2],
                                                                             corners[index - 1])
    vertices = {
        point: Vertex(side.vector(point), side.vector(normal.normalised()),
                      tuple((side.joint(name), weight) for name, weight in part.weigh(point).items()))
        for point, normal in normals.items()}
    return [Triangle(material, tuple(vertices[corner] for corner in corners[::side.sign]))
            for material, corners in faces]


def _corner_normal(corner: Vector, following: Vector, previous: Vector) -> Vector:
    """Weighted by the corner's angle, so that the way a quad is split does not show in the shading."""
    first, second = following - corner, previous - corner
    normal = first.cross(second)
    return normal.normalised() * math.atan2(normal.length(), first.dot(second))


def _half_ring(part: Part, ring: Ring, half: int) -> list[Vector]:
    points = []
    for index, (sideways, forward) in enumerate(part.profile):
        across = half * sideways * ring.width if 0 < index < len(part.profile) - 1 else 0
        depth = ring.forward + forward * (ring.front if forward > 0 else ring.back)
        along = ring.along + ring.slant * forward + ring.arch * abs(sideways)
        points.append(part.origin + part.axis * along + part.facing * depth + part.axis.cross(part.facing) * across)
    return points


def _faces(part: Part) -> Iterator[tuple[str, tuple[Vector, ...]]]:
    for half in (1, -1):
        rows = [_half_ring(part, ring, half) for ring in part.rings]
        for ring, near, far in zip(part.rings, rows, rows[1:]):
            for edge in range(len(part.profile) - 1):
                for corners in ((near[edge], near[edge + 1], far[edge + 1]), (near[edge], far[edge + 1], far[edge])):
                    if len(set(corners)) == 3:
                        yield ring.paint[edge % len(ring.paint)], corners[::half]
