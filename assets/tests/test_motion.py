"""The clips of mannequin.ani.glb, measured on the skinned soles where the floor is concerned."""

import functools
import math
import statistics
import unittest

from model import Model, Row

MODEL = Model("mannequin.ani.glb")
GROUND_SPEEDS = {"idle": 0.0, "walk": 1.4, "run": 3.6}
SIDES = ("left", "right")
FEET = {side: [vertex for vertex in MODEL.vertices
               if vertex.position[1] < 0.04 and (vertex.position[0] > 0) == (side == "left")] for side in SIDES}
TOUCHING = 1e-4  # metres


@functools.cache
def feet(clip: str, frame: float) -> dict[str, list[Row]]:
    pose = MODEL.pose(MODEL.clips[clip], frame % MODEL.frames(clip))
    return {side: MODEL.skin(FEET[side], pose) for side in SIDES}


def clearance(clip: str, frame: float, side: str) -> float:
    return min(point[1] for point in feet(clip, frame)[side])


def feet_down(clip: str) -> list[int]:
    """How many feet stay on the floor from each key to the next."""
    return [sum(max(clearance(clip, frame, side), clearance(clip, frame + 1, side)) < TOUCHING for side in SIDES)
            for frame in range(MODEL.frames(clip))]


def knee_angles(clip: str, side: str) -> list[float]:
    return [math.degrees(2 * math.atan2(x, w)) for x, _, _, w in MODEL.clips[clip][f"{side}_lower_leg", "rotation"]]


def forward_travel(clip: str, joint: str) -> list[float]:
    return [MODEL.pose(MODEL.clips[clip], frame)[joint][2][3] for frame in range(MODEL.frames(clip))]


class MotionTest(unittest.TestCase):
    def test_has_its_clips_on_the_rig_of_the_model(self) -> None:
        self.assertEqual(list(MODEL.clips),
                         [*GROUND_SPEEDS, "jump", "fall", "land", "stagger", "get_up_face_up", "get_up_face_down"])
        self.assertEqual(MODEL.pose({}), Model("mannequin.glb").pose({}))

    def test_channels_share_a_linear_grid_of_thirty_keys_a_second(self) -> None:
        for clip in MODEL.document["animations"]:
            (times, interpolation), = {(sampler["input"], sampler["interpolation"]) for sampler in clip["samplers"]}
            self.assertEqual(interpolation, "LINEAR")
            for frame, (time,) in enumerate(MODEL.read(times)):
                self.assertAlmostEqual(time, frame / 30, places=6)

    def test_loops_close_with_no_jolt(self) -> None:
        for clip in (*GROUND_SPEEDS, "fall"):
            for track, keys in MODEL.clips[clip].items():
                self.assertEqual(keys[0], keys[-1], (clip, track))
                # The change of velocity at each key; the first is the seam's.
                jolts = [math.hypot(*(before - 2 * now + after for before, now, after in zip(*three)))
                         for three in zip([keys[-2], *keys], keys, keys[1:])]
                if track[0] not in ("left_upper_leg", "left_lower_leg", "left_foot"):  # that heel strikes at the seam
                    self.assertLessEqual(jolts[0], 1.2 * max(jolts[1:]) + 1e-5, (clip, track))

    def test_planted_feet_move_at_the_ground_speed(self) -> None:
        for clip, speed in GROUND_SPEEDS.items():
            slips = [math.dist(after, (before[0], 0, before[2] - speed / 30))
                     for frame in range(MODEL.frames(clip)) for side in SIDES
                     for before, after in zip(feet(clip, frame)[side], feet(clip, frame + 1)[side])
                     if max(before[1], after[1]) < TOUCHING]
            self.assertGreater(len(slips), MODEL.frames(clip))
            self.assertLess(max(slips), 1e-4, clip)

    def test_feet_stay_above_the_floor_at_keys(self) -> None:
        for clip in MODEL.clips:
            lowest = min(clearance(clip, frame, side) for frame in range(MODEL.frames(clip)) for side in SIDES)
            self.assertGreater(lowest, -TOUCHING, clip)

    def test_interpolation_barely_sinks_the_feet(self) -> None:
        for clip, depth in (("walk", 0.0025), ("run", 0.005)):
            lowest = min(clearance(clip, frame + 0.5, side) for frame in range(MODEL.frames(clip)) for side in SIDES)
            self.assertGreater(lowest, -depth, clip)

    def test_knees_are_hinges_that_neither_lock_nor_pop(self) -> None:
        for clip, sharpest in (("idle", 0.2), ("walk", 8), ("run", 18)):
            for side in SIDES:
                self.assertEqual({key[1:3] for key in MODEL.clips[clip][f"{side}_lower_leg", "rotation"]}, {(0, 0)})
                angles = knee_angles(clip, side)[:-1]
                self.assertGreater(min(angles), 2, clip)
                self.assertLess(max(angles), 120, clip)
                for frame, angle in enumerate(angles):
                    self.assertLess(abs(angles[frame - 2] - 2 * angles[frame - 1] + angle), sharpest, (clip, frame))

    def test_idle_keeps_both_feet_down(self) -> None:
        self.assertEqual(set(feet_down("idle")), {2})

    def test_walk_has_double_support_and_no_flight(self) -> None:
        support = feet_down("walk")
        self.assertEqual(set(support), {1, 2})
        self.assertAlmostEqual(support.count(2) / len(support), 0.2, delta=0.05)

    def test_run_has_flight_and_no_double_support(self) -> None:
        support = feet_down("run")
        self.assertEqual(set(support), {0, 1})
        self.assertAlmostEqual(support.count(0) / len(support), 0.35, delta=0.05)

    def test_walking_knee_gives_under_load_then_straightens_then_folds(self) -> None:
        angles = knee_angles("walk", "left")
        self.assertAlmostEqual(max(angles[:8]), 18, delta=4)
        self.assertLess(min(angles[8:16]), 10)
        self.assertAlmostEqual(max(angles[19:]), 62, delta=5)

    def test_arms_swing_against_the_legs(self) -> None:
        for clip in ("walk", "run"):
            for side in SIDES:
                elbow, knee = (forward_travel(clip, f"{side}_{joint}") for joint in ("lower_arm", "lower_leg"))
                self.assertLess(statistics.correlation(elbow, knee), -0.7, clip)
