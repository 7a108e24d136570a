"""From lying along Z to standing at the origin."""

from algebra import Vector
from keyed import HANGING, LEFT_STANCE, RIGHT_STANCE, STAND, UPRIGHT, Action, Limbs

# Sits up on its hands, draws its feet in, rocks forward over them and rises from the squat.
_SEAT = (0, 0.11, -0.43)
_PROPPING_ARM = {1: (-9, 22, 0, 14), 8: (-22, 34, 0, 75), 16: (-45, 25, 10, 70), 24: (-25, 28, 10, 50),
                 30: (25, 36, 10, 70), 37: (80, 26, 10, 35), 46: (65, 15, 10, 30), 66: HANGING}
_PALM_BEHIND = Vector(0.31, 0, -0.56)
GET_UP_FACE_UP = Action(
    "get_up_face_up", 66,
    hips={0: _SEAT, 26: _SEAT, 37: (0, 0.36, -0.25), 45: (0, 0.55, -0.2), 62: (0, 0.965, -0.01), 66: STAND},
    pelvis={2: (0, -90, 0), 18: (0, -48, 0), 27: (0, -22, 0), 38: (0, 22, 0), 46: (0, 36, 0), 64: UPRIGHT},
    chest={1: (0, -90, 0), 16: (0, -25, 0), 27: (0, 22, 0), 38: (0, 56, 0), 46: (0, 52, 0), 66: UPRIGHT},
    head={0: (0, -90, 0), 12: (0, -15, 0), 27: (0, 22, 0), 40: (0, 28, 0), 66: UPRIGHT},
    left=Limbs(foot={3: (0.15, 0.004, 0.51, -60, 0), 11: (0.14, 0.05, 0.25, -25, 0), 19: LEFT_STANCE},
               arm=_PROPPING_ARM, support={6: (0,), 17: (1,), 24: (1,), 34: (0,)}, palm=_PALM_BEHIND),
    right=Limbs(foot={8: (0.15, 0.004, 0.51, -60, 0), 16: (0.14, 0.05, 0.24, -25, 0), 24: RIGHT_STANCE},
                arm=_PROPPING_ARM, support={6: (0,), 17: (1,), 22: (1,), 32: (0,)}, palm=_PALM_BEHIND))

# Pushes up onto all fours, brings the left foot forward, and rises from one knee.
_ON_TOES = (0.12, 0, -1.06, 80, 20)
_PUSHING_ARM = {0: (-35, 40, 0, 120), 20: (75, 15, 10, 30), 28: (70, 20, 10, 30), 42: (28, 18, 14, 50), 66: HANGING}
_PALM_AHEAD = Vector(0.29, 0, 0.27)
GET_UP_FACE_DOWN = Action(
    "get_up_face_down", 66,
    hips={1: (0, 0.12, 0), 10: (0, 0.25, -0.06), 21: (0, 0.49, -0.27), 29: (-0.03, 0.54, -0.32),
          38: (0, 0.55, -0.33), 47: (0.04, 0.7, -0.22), 62: (0.01, 0.96, -0.02), 66: STAND},
    pelvis={0: (0, 90, 0), 10: (0, 75, 0), 21: (0, 85, 0), 29: (0, 78, 0), 39: (0, 32, 0), 47: (0, 32, 0),
            64: UPRIGHT},
    chest={0: (0, 90, 0), 10: (0, 69, 0), 21: (0, 94, 0), 28: (0, 98, 0), 39: (0, 40, 0), 47: (0, 40, 0),
           66: UPRIGHT},
    head={0: (0, 84, 0), 10: (0, 48, 0), 24: (0, 70, 0), 40: (0, 18, 0), 66: UPRIGHT},
    left=Limbs(foot={20: _ON_TOES, 28: (0.17, 0.07, -0.6, 75, 45), 34: (0.15, 0.06, -0.17, 20, 10), 38: LEFT_STANCE},
               arm=_PUSHING_ARM, support={26: (1,), 36: (0,)}, palm=_PALM_AHEAD),
    right=Limbs(foot={45: _ON_TOES, 53: (0.125, 0.08, -0.5, 48, 30), 62: RIGHT_STANCE},
                arm=_PUSHING_ARM, support={28: (1,), 38: (0,)}, palm=_PALM_AHEAD))
