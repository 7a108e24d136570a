"""Vectors and rotations in glTF's conventions. The generator's angles are all in degrees."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Vector:
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __add__(self, other: Vector) -> Vector:
        return Vector(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vector) -> Vector:
        return Vector(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, factor: float) -> Vector:
        return Vector(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: Vector) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vector) -> Vector:
        return Vector(self.y * other.z - self.z * other.y,
                      self.z * other.x - self.x * other.z,
                      self.x * other.y - self.y * other.x)

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def normalised(self) -> Vector:
        return self * (1 / self.length())


X = Vector(1, 0, 0)
Y = Vector(0, 1, 0)
Z = Vector(0, 0, 1)


@dataclass(frozen=True)
class Rotation:
    """A unit quaternion. `a * b` turns by b first."""

    imaginary: Vector = Vector()
    real: float = 1.0

    def __iter__(self) -> Iterator[float]:
        return iter((*self.imaginary, self.real))

    def __mul__(self, other: Rotation) -> Rotation:
        return Rotation(
            other.imaginary * self.real + self.imaginary * other.real + self.imaginary.cross(other.imaginary),
            self.real * other.real - self.imaginary.dot(other.imaginary))

    def inverse(self) -> Rotation:
        return Rotation(self.imaginary * -1, self.real)

    def apply(self, vector: Vector) -> Vector:
        doubled = self.imaginary.cross(vector) * 2
        return vector + doubled * self.real + self.imaginary.cross(doubled)


def about(axis: Vector, degrees: float) -> Rotation:
    half = math.radians(degrees) / 2
    return Rotation(axis * math.sin(half), math.cos(half))


def attitude(turn: float = 0, lean: float = 0, tilt: float = 0) -> Rotation:
    """Turns an upright part to its left, leans it forward and tilts it so that its left side rises."""
    return about(Y, turn) * about(X, lean) * about(Z, tilt)


def between(start: Vector, end: Vector) -> Rotation:
    """The shortest turn from one direction to another."""
    return _normalised(start.cross(end), start.length() * end.length() + start.dot(end))


def mix(first: Rotation, second: Rotation, share: float) -> Rotation:
    """Goes the short way."""
    weight = math.copysign(share, first.imaginary.dot(second.imaginary) + first.real * second.real)
    return _normalised(first.imaginary * (1 - share) + second.imaginary * weight,
                       first.real * (1 - share) + second.real * weight)


def _normalised(imaginary: Vector, real: float) -> Rotation:
    length = math.hypot(*imaginary, real)
    return Rotation(imaginary * (1 / length), real / length)
