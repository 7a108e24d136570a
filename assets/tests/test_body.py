"""The mesh and skin of mannequin.glb."""

import math
import unittest
from collections import Counter

from model import Model

MODEL = Model("mannequin.glb")


class BodyTest(unittest.TestCase):
    def test_stands_on_the_floor_in_a_t_pose_facing_forward(self) -> None:
        heights = [vertex.position[1] for vertex in MODEL.vertices]
        self.assertEqual(min(heights), 0)
        self.assertAlmostEqual(max(heights), 1.8, places=5)
        x, y, z = ({name: matrix[axis][3] for name, matrix in MODEL.pose({}).items()} for axis in range(3))
        self.assertGreater(x["left_hand"], 0.7)
        self.assertEqual(x["right_hand"], -x["left_hand"])
        self.assertEqual(y["left_hand"], y["left_upper_arm"])
        self.assertGreater(z["left_toes"], z["left_foot"])
        self.assertEqual(MODEL.clips, {})

    def test_rest_pose_is_the_bind_pose(self) -> None:
        for vertex, skinned in zip(MODEL.vertices, MODEL.skin(MODEL.vertices, MODEL.pose({}))):
            self.assertLess(math.dist(vertex.position, skinned), 1e-5)

    def test_has_three_materials_within_the_triangle_budget(self) -> None:
        self.assertEqual([primitive["material"] for primitive in MODEL.document["meshes"][0]["primitives"]], [0, 1, 2])
        self.assertLess(len(MODEL.triangles), 3000)

    def test_weights_are_positive_and_sum_to_one(self) -> None:
        for vertex in MODEL.vertices:
            weights = [weight for _, weight in vertex.influences]
            self.assertGreater(min(weights), 0)
            self.assertEqual(sum(weights), 1)

    def test_every_joint_but_the_root_carries_skin(self) -> None:
        carrying = {joint for vertex in MODEL.vertices for joint, weight in vertex.influences if weight > 0.5}
        self.assertEqual(carrying, set(MODEL.joints) - {"root"})

    def test_surface_is_closed_with_no_seam_in_normals_or_weights(self) -> None:
        edges = Counter((repr(corners[index - 1]), repr(corners[index]))
                        for corners in MODEL.triangles for index in range(3))
        self.assertEqual([edge for edge in edges if edges[edge[::-1]] != 1], [])

    def test_triangles_and_normals_face_outward(self) -> None:
        volume = 0.0
        for corners in MODEL.triangles:
            origin = corners[0].position
            first, second = ([end - start for start, end in zip(origin, corner.position)] for corner in corners[1:])
            normal = [first[axis - 2] * second[axis - 1] - first[axis - 1] * second[axis - 2] for axis in range(3)]
            self.assertGreater(sum(normal[axis] * corner.normal[axis] for corner in corners for axis in range(3)), 0)
            volume += sum(normal[axis] * origin[axis] for axis in range(3)) / 6
        self.assertAlmostEqual(volume, 0.075, delta=0.01)  # a person of 75 kg
