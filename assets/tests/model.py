"""Reads the mannequin's files back and skins them with matrices, sharing no code with the generator."""

import json
import struct
from pathlib import Path
from typing import NamedTuple

ASSETS = Path(__file__).resolve().parent.parent

Row = tuple[float, ...]
Matrix = tuple[Row, ...]  # three rows of four
Tracks = dict[tuple[str, str], list[Row]]  # keys by (joint, path)


class SkinnedVertex(NamedTuple):
    position: Row
    normal: Row
    influences: list[tuple[str, float]]


def transform(matrix: Matrix, point: Row, homogeneous: float = 1) -> Row:
    return tuple(row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3] * homogeneous for row in matrix)


def _product(first: Matrix, second: Matrix) -> Matrix:
    return tuple(zip(*(transform(first, column, index == 3) for index, column in enumerate(zip(*second)))))


def _matrix(translation: Row, rotation: Row) -> Matrix:
    x, y, z, w = rotation
    scale = 2 / sum(value * value for value in rotation)
    return ((1 - scale * (y * y + z * z), scale * (x * y - z * w), scale * (x * z + y * w), translation[0]),
            (scale * (x * y + z * w), 1 - scale * (x * x + z * z), scale * (y * z - x * w), translation[1]),
            (scale * (x * z - y * w), scale * (y * z + x * w), 1 - scale * (x * x + y * y), translation[2]))


def _sample(keys: list[Row], frame: float) -> Row:
    share = frame % 1
    return tuple(before + (after - before) * share for before, after in zip(keys[int(frame)], keys[int(frame) + 1]))


class Model:
    def __init__(self, name: str) -> None:
        data = (ASSETS / name).read_bytes()
        text_end = 20 + int.from_bytes(data[12:16], "little")
        self.document = json.loads(data[20:text_end])
        self._buffer = data[text_end + 8:]
        skin = self.document["skins"][0]
        self.joints = [self.document["nodes"][node]["name"] for node in skin["joints"]]
        self._inverse_binds = {joint: (columns[0::4], columns[1::4], columns[2::4])
                               for joint, columns in zip(self.joints, self.read(skin["inverseBindMatrices"]))}
        self.vertices: list[SkinnedVertex] = []
        self.triangles: list[list[SkinnedVertex]] = []
        for primitive in self.document["meshes"][0]["primitives"]:
            self._read_primitive(primitive["attributes"], primitive["indices"])
        self.clips = {
            clip["name"]: {(self.document["nodes"][channel["target"]["node"]]["name"], channel["target"]["path"]):
                           self.read(clip["samplers"][channel["sampler"]]["output"]) for channel in clip["channels"]}
            for clip in self.document.get("animations", [])}

    def read(self, index: int) -> list[Row]:
        accessor = self.document["accessors"][index]
        view = self.document["bufferViews"][accessor["bufferView"]]
        width = {"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}[accessor["type"]]
        component = {5121: "B", 5123: "H", 5126: "f"}[accessor["componentType"]]
        return list(struct.iter_unpack(f"<{width}{component}", self._buffer[view["byteOffset"]:][:view["byteLength"]]))

    def frames(self, clip: str) -> int:
        return len(self.clips[clip]["hips", "translation"]) - 1

    def pose(self, tracks: Tracks, frame: float = 0) -> dict[str, Matrix]:
        """Each joint's matrix in model space."""
        matrices = {}
        pending = [(0, _matrix((0, 0, 0), (0, 0, 0, 1)))]
        while pending:
            index, parent = pending.pop()
            node = self.document["nodes"][index]
            name = node["name"]
            local = [_sample(tracks[name, path], frame) if (name, path) in tracks else node.get(path, rest)
                     for path, rest in (("translation", (0, 0, 0)), ("rotation", (0, 0, 0, 1)))]
            matrices[name] = _product(parent, _matrix(*local))
            pending += [(child, matrices[name]) for child in node.get("children", [])]
        return matrices

    def skin(self, vertices: list[SkinnedVertex], pose: dict[str, Matrix]) -> list[Row]:
        used = {joint for vertex in vertices for joint, _ in vertex.influences}
        matrices = {joint: _product(pose[joint], self._inverse_binds[joint]) for joint in used}
        return [tuple(map(sum, zip(*([value * weight for value in transform(matrices[joint], vertex.position)]
                                     for joint, weight in vertex.influences))))
                for vertex in vertices]

    def _read_primitive(self, attributes: dict[str, int], indices: int) -> None:
        columns = [self.read(attributes[name]) for name in ("POSITION", "NORMAL", "JOINTS_0", "WEIGHTS_0")]
        vertices = [SkinnedVertex(position, normal,
                                  [(self.joints[int(joint)], share) for joint, share in zip(joints, weights) if share])
                    for position, normal, joints, weights in zip(*columns)]
        corners = [vertices[int(index)] for index, in self.read(indices)]
        self.vertices += vertices
        self.triangles += [corners[start:start + 3] for start in range(0, len(corners), 3)]
