"""Lying, kneeling and leaning on the floor."""

import functools
import math

from algebra import Y, Rotation, Vector, about, between, mix
from body import build_body
from pose import Pose
from rig import JOINTS, Side, rest_offset

_WRIST_HEIGHT = 0.032
_LONGEST_REACH = 0.545  # from the shoulder to the wrist, with the elbow not quite straight
_CLEAR_HEIGHT = 0.65  # of the hips, from which no knee reaches the floor
_FLAT_HAND = about(Y, -75)  # palm down, fingers ahead and a little outward


def plant_hand(pose: Pose, side: Side, palm: Vector, share: float) -> None:
    """Moves a posed arm, by `share` of the way and as little as it can, to lay its palm on a point of the floor."""
    upper_arm, lower_arm, hand = map(side.joint, ("upper_arm", "lower_arm", "hand"))
    shoulder, wrist = pose.position(upper_arm), pose.position(hand)
    line = wrist + (side.vector(palm) + Y * _WRIST_HEIGHT - wrist) * share - shoulder
    upper, lower = rest_offset(lower_arm).length(), rest_offset(hand).length()
    reach = min(line.length(), _LONGEST_REACH)
    elbow = math.acos((reach * reach - upper * upper - lower * lower) / (2 * upper * lower))
    pose.local[lower_arm] = side.rotation(about(Y, -math.degrees(elbow)))
    pose.orient(upper_arm, between(pose.position(hand) - shoulder, line) * pose.rotation(upper_arm))
    # The hand flattens ahead of its arrival, or its fingers would get there first.
    flatness = min(1, 2 * share)
    pose.orient(hand, mix(pose.rotation(hand), side.rotation(_FLAT_HAND), flatness))
    for name in map(side.joint, ("thumb", "fingers", "fingertips")):
        pose.local[name] = mix(pose.local[name], Rotation(), flatness)


def depth_under_floor(pose: Pose) -> float:
    """Of the skin, but for the hands and the feet, which are placed on their own."""
    if pose.position("hips").y > _CLEAR_HEIGHT:
        return 0
    # The height of a point that a joint carries is linear in where the point is at rest.
    planes = {}
    for name, joint in JOINTS.items():
        up = pose.rotation(name).inverse().apply(Y)
        planes[name] = (up, pose.position(name).y - up.dot(joint.position))
    return max(0, -min(sum(weight * (planes[name][0].dot(position) + planes[name][1]) for name, weight in weights)
                       for position, weights in _skin()))


@functools.cache
def _skin() -> list[tuple[Vector, list[tuple[str, float]]]]:
    vertices = {vertex for triangle in build_body() for vertex in triangle.corners}
    return [(vertex.position, [(name, weight) for name, weight in vertex.weights if weight]) for vertex in vertices
            if vertex.position.y > 0.15 and abs(vertex.position.x) < 0.6]
