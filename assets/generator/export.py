"""Lays out the rig, the body and clips as one glTF document."""

from collections.abc import Sequence

from body import MATERIALS
from glb import INDEX_BUFFER, VERTEX_BUFFER, GlbWriter, Json, snapped
from loft import Triangle, Vertex
from pose import KEYS_PER_SECOND, Clip
from rig import JOINTS, rest_offset

_JOINT_INDEX = {name: index for index, name in enumerate(JOINTS)}
_WEIGHT_STEPS = 256


def export(body: Sequence[Triangle], clips: Sequence[Clip]) -> bytes:
    writer = GlbWriter()
    primitives = [_primitive(writer, [triangle for triangle in body if triangle.material == letter], index)
                  for index, letter in enumerate(MATERIALS)]
    inverse_binds = writer.add((1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *joint.position * -1, 1)
                               for joint in JOINTS.values())
    document: Json = {
        "asset": {"version": "2.0", "generator": "Sinew mannequin generator"},
        "scene": 0,
        "scenes": [{"nodes": [0, len(JOINTS)]}],
        "nodes": [*map(_joint_node, JOINTS), {"name": "mannequin", "mesh": 0, "skin": 0}],
        "skins": [{"name": "mannequin", "skeleton": 0, "joints": list(_JOINT_INDEX.values()),
                   "inverseBindMatrices": inverse_binds}],
        "meshes": [{"name": "mannequin", "primitives": primitives}],
        "materials": [{"name": material.name,
                       "pbrMetallicRoughness": {"baseColorFactor": [*material.colour, 1], "metallicFactor": 0,
                                                "roughnessFactor": material.roughness}}
                      for material in MATERIALS.values()],
    }
    if clips:
        document["animations"] = [_animation(writer, clip) for clip in clips]
    return writer.finish(document)


def _joint_node(name: str) -> Json:
    node: Json = {"name": name, "translation": snapped(rest_offset(name))}
    if children := [_JOINT_INDEX[child] for child, joint in JOINTS.items() if joint.parent == name]:
        node["children"] = children
    return node


def _influences(vertex: Vertex) -> tuple[list[int], list[float]]:
    """The four strongest joints and their weights, in binary fractions that add up to exactly 1."""
    steps = [(round(weight * _WEIGHT_STEPS), _JOINT_INDEX[name]) for name, weight in vertex.weights]
    strongest = sorted([pair for pair in steps if pair[0] > 0] + [(0, 0)] * 3, reverse=True)[:4]
    others = [step / _WEIGHT_STEPS for step, _ in strongest[1:]]
    return [joint for _, joint in strongest], [1 - sum(others), *others]


def _primitive(writer: GlbWriter, triangles: Sequence[Triangle], material: int) -> Json:
    vertices: dict[Vertex, int] = {}
    indices = [[vertices.setdefault(corner, len(vertices))] for triangle in triangles for corner in triangle.corners]
    joints, weights = zip(*map(_influences, vertices))
    return {
        "attributes": {
            "POSITION": writer.add((vertex.position for vertex in vertices), "f", VERTEX_BUFFER),
            "NORMAL": writer.add((vertex.normal for vertex in vertices), "f", VERTEX_BUFFER),
            "JOINTS_0": writer.add(joints, "B", VERTEX_BUFFER),
            "WEIGHTS_0": writer.add(weights, "f", VERTEX_BUFFER),
        },
        "indices": writer.add(indices, "H", INDEX_BUFFER),
        "material": material,
    }


def _animation(writer: GlbWriter, clip: Clip) -> Json:
    poses = clip.keys()
    # Division gives the same bits everywhere, and snapping would take the times off their even grid.
    times = writer.add(([frame / KEYS_PER_SECOND] for frame in range(len(poses))), snap=False)
    tracks = [("hips", "translation", writer.add(pose.hips_translation for pose in poses))]
    tracks += [(name, "rotation", writer.add(pose.local[name] for pose in poses)) for name in JOINTS if name != "root"]
    return {
        "name": clip.name,
        "samplers": [{"input": times, "output": values, "interpolation": "LINEAR"} for _, _, values in tracks],
        "channels": [{"sampler": index, "target": {"node": _JOINT_INDEX[name], "path": path}}
                     for index, (name, path, _) in enumerate(tracks)],
    }
