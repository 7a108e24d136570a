"""The clips that are not gaits, measured on the skin."""

import math
import unittest

from model import Matrix, Model, Row

MODEL = Model("mannequin.ani.glb")
BOW = Model("bow.ani.glb")
CLIPS = MODEL.clips | BOW.clips | Model("throw.ani.glb").clips
GET_UPS = ("get_up_face_up", "get_up_face_down")


def pose(clip: str, key: int) -> dict[str, Matrix]:
    return MODEL.pose({track: [keys[key]] * 2 for track, keys in CLIPS[clip].items()})


def place(matrix: Matrix) -> Row:
    return tuple(row[3] for row in matrix)


def farthest(first: dict[str, Matrix], second: dict[str, Matrix]) -> float:
    return max(math.dist(place(first[joint]), place(second[joint])) for joint in MODEL.joints)


class ActionTest(unittest.TestCase):
    def test_the_bow_is_alone_in_its_file_and_bends_from_the_waist(self) -> None:
        self.assertEqual(list(BOW.clips), ["bow"])
        self.assertEqual(BOW.pose({}), MODEL.pose({}))
        bowed = pose("bow", 36)
        self.assertGreater(place(bowed["hips"])[1], 0.94)
        self.assertGreater(place(bowed["head"])[2] - place(bowed["hips"])[2], 0.45)

    def test_the_throw_is_overarm_and_leaves_the_legs_alone(self) -> None:
        start, wound, released = (pose("throw", key) for key in (0, 4, 7))
        self.assertGreater(place(wound["right_hand"])[1], 1.6)
        self.assertGreater(place(released["right_hand"])[2] - place(wound["right_hand"])[2], 0.4)
        for joint in ("hips", "left_lower_leg", "right_foot"):
            self.assertEqual(released[joint], start[joint])
        self.assertLess(farthest(pose("throw", -1), start), 1e-4)

    def test_clips_meet_those_that_follow(self) -> None:
        self.assertLess(farthest(pose("jump", -1), pose("fall", 0)), 1e-4)
        for clip, key in (("stagger", 0), ("bow", 0), *((clip, -1) for clip in ("land", "stagger", "bow", *GET_UPS))):
            self.assertLess(farthest(pose(clip, key), pose("idle", 0)), 0.04, clip)

    def test_get_ups_start_lying_on_the_side_that_they_name(self) -> None:
        for clip, belly_height in zip(GET_UPS, (1, -1)):
            lying = pose(clip, 0)
            self.assertAlmostEqual(lying["chest"][1][2], belly_height, delta=0.01)
            self.assertLess(max(place(lying[joint])[1] for joint in ("hips", "chest", "head")), 0.17, clip)

    def test_get_ups_rest_on_the_floor_throughout(self) -> None:
        for clip in GET_UPS:
            for key in range(MODEL.frames(clip)):
                matrices = pose(clip, key)
                low = {joint for joint in MODEL.joints if joint != "root" and place(matrices[joint])[1] < 0.3}
                near = [vertex for vertex in MODEL.vertices if any(joint in low for joint, _ in vertex.influences)]
                self.assertAlmostEqual(min(point[1] for point in MODEL.skin(near, matrices)), 0, delta=1e-3,
                                       msg=(clip, key))

    def test_hands_that_bear_weight_stay_put(self) -> None:
        for clip, keys in zip(GET_UPS, (range(17, 23), range(27))):
            for hand in ("left_hand", "right_hand"):
                wrists = [place(pose(clip, key)[hand]) for key in keys]
                self.assertLess(wrists[0][1], 0.04, clip)
                self.assertLess(max(math.dist(wrist, wrists[0]) for wrist in wrists), 1e-3, clip)
