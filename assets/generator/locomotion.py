"""The walk and the run, as gaits."""

from algebra import Vector
from curves import Wave
from gait import Gait
from upper_body import ArmMotion, Sway

# The body vaults over a nearly straight leg, so it is highest in mid-stance. The knee gives just after heel strike,
# straightens, and folds again while the heel rises.
WALK = Gait(
    name="walk", speed=1.4, frames=32, stance_frames=19,
    landing=Vector(0.068, 0, 0.335), toe_out=6,
    stance_foot_pitch=[(0, -20), (1.5, -8.5), (4, 0), (8, 0), (12, 2.5), (14, 8.3), (16, 22), (17.5, 39), (19, 62)],
    stance_toe_pitch=[(0, 0), (16, 0), (17.5, 9), (19, 30)],
    swing={
        "swing": [(23, -13), (27, 11.5), (30.4, 22)],
        "spread": [(25, 0.5)],
        "knee": [(20.4, 54), (22.7, 65), (27, 38), (31, 3.5)],
        "foot_pitch": [(20.3, 70), (24, 36), (27, 4), (31, -22)],
        "toe_bend": [(23.5, 10), (30, 8)],
    },
    retraction=0.6,
    sidestep=Wave(0, 0.02, 0.29), bob=Wave(-0.0272, 0.0166, 0.257, cycles=2),
    pelvis=Sway(turn=Wave(0, 5, 0.5), lean=Wave(2, 0.7, 0.4, cycles=2), tilt=Wave(0, 3.5, 0.16)),
    chest=Sway(turn=Wave(0, 4.5, 0.01), lean=Wave(2.5, 0.7, 0.1, cycles=2), tilt=Wave(0, 1.2, 0.68)),
    head=Sway(turn=Wave(0, 0.8, 0.05), lean=Wave(1, 0.6, 0.3, cycles=2)),
    arm=ArmMotion(swing=Wave(-5, 18, 0.51), spread=Wave(9, 1, 0.5), twist=Wave(5, 3, 0.55), elbow=Wave(24, 12, 0.57),
                  wrist=Wave(0, 5, 0.66), shrug=Wave(-3, 0.6, 0.35, cycles=2), reach=Wave(0, 3, 0.52), curl=22))

# The leg works as a spring, so the body is lowest in mid-stance and highest in flight.
RUN = Gait(
    name="run", speed=3.6, frames=22, stance_frames=7,
    landing=Vector(0.05, 0, 0.26), toe_out=4,
    stance_foot_pitch=[(0, -9), (1, 0), (2.6, 0), (4, 7), (5.5, 27), (7, 60)],
    stance_toe_pitch=[(0, 0), (5.5, 0), (7, 20)],
    swing={
        "swing": [(9, -38), (13, -21), (16, 3), (20.3, 23)],
        "spread": [(14, 0.5)],
        "knee": [(9, 39), (11.5, 79), (14.5, 104), (18, 66), (21.1, 14)],
        "foot_pitch": [(11.5, 100), (15, 68), (18, 19), (21, -12)],
        "toe_bend": [(10, 4), (19, 8)],
    },
    retraction=0.6,
    sidestep=Wave(0, 0.01, 0.17), bob=Wave(-0.051, 0.031, 0.395, cycles=2),
    pelvis=Sway(turn=Wave(0, 6, 0.42), lean=Wave(9, 2, 0.33, cycles=2), tilt=Wave(0, 3.5, 0.15)),
    chest=Sway(turn=Wave(0, 11, 0.92), lean=Wave(9, 1.5, 0.18, cycles=2), tilt=Wave(0, 1.5, 0.65)),
    head=Sway(turn=Wave(0, 1.5, 0.95), lean=Wave(3, 1, 0.42, cycles=2)),
    arm=ArmMotion(swing=Wave(-12, 33, 0.41), spread=Wave(14, 3, 0.9), twist=Wave(14, 6, 0.43),
                  elbow=Wave(96, 14, 0.47), wrist=Wave(-3, 5, 0.55), shrug=Wave(-1, 1.5, 0.45, cycles=2),
                  reach=Wave(0, 6, 0.42), curl=65))
