"""The binary glTF container: accessors over one buffer, and the JSON beside it."""

import json
import struct
from collections.abc import Iterable

Json = dict[str, object]

VERTEX_BUFFER = 34962
INDEX_BUFFER = 34963

_COMPONENT_TYPES = {"B": 5121, "H": 5123, "f": 5126}
_SHAPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
_GRID = 2 ** 20


def snapped(values: Iterable[float]) -> list[float]:
    """Rounds to about a millionth: far coarser than maths libraries differ, and exact in a 32-bit float."""
    return [round(value * _GRID) / _GRID for value in values]


class GlbWriter:
    def __init__(self) -> None:
        self._buffer = bytearray()
        self._views: list[Json] = []
        self._accessors: list[Json] = []

    def add(self, elements: Iterable[Iterable[float]], component: str = "f", target: int | None = None,
            snap: bool = True) -> int:
        """Stores elements of a `struct` component type, and returns their accessor's index."""
        rows = [snapped(element) if component == "f" and snap else list(element) for element in elements]
        data = b"".join(struct.pack(f"<{len(row)}{component}", *row) for row in rows)
        view: Json = {"buffer": 0, "byteOffset": len(self._buffer), "byteLength": len(data)}
        if target:
            view["target"] = target
        self._buffer += _padded(data, b"\0")
        self._views.append(view)
        self._accessors.append({
            "bufferView": len(self._views) - 1, "componentType": _COMPONENT_TYPES[component], "count": len(rows),
            "type": _SHAPES[len(rows[0])],
            "min": [min(column) for column in zip(*rows)], "max": [max(column) for column in zip(*rows)]})
        return len(self._accessors) - 1

    def finish(self, document: Json) -> bytes:
        storage = {"accessors": self._accessors, "bufferViews": self._views,
                   "buffers": [{"byteLength": len(self._buffer)}]}
        text = _padded(json.dumps(document | storage, separators=(",", ":")).encode(), b" ")
        chunks = b"".join(struct.pack("<I4s", len(data), kind) + data
                          for kind, data in ((b"JSON", text), (b"BIN\0", bytes(self._buffer))))
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def _padded(data: bytes, filler: bytes) -> bytes:
    return data + filler * (-len(data) % 4)
