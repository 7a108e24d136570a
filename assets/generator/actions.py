"""What the mannequin does on its feet. In the air it stays in place: the game moves it."""

from keyed import HANGING, LEFT_STANCE, RIGHT_STANCE, STAND, UPRIGHT, Action, Limbs

# In the air, where `jump` ends and `fall` loops.
_AIR_HIPS, _AIR_PELVIS, _AIR_CHEST, _AIR_HEAD = (0, 0.98, 0), (-4, 4, 0), (4, 9, 0), (0, 12, 0)
_AIR_LEFT_FOOT, _AIR_RIGHT_FOOT = (0.12, 0.2, 0.1, 25, 25), (0.12, 0.06, -0.26, 50, 45)
_AIR_LEFT_ARM, _AIR_RIGHT_ARM = (5, 52, 0, 45), (35, 42, 0, 55)

# A player's jump leaves the ground at once, so it starts from the crouch.
JUMP = Action(
    "jump", 14,
    hips={0: (0, 0.86, -0.05), 4: (0, 1.02, 0), 14: _AIR_HIPS},
    pelvis={0: (0, 18, 0), 4: (0, 2, 0), 14: _AIR_PELVIS},
    chest={0: (0, 24, 0), 5: (0, -3, 0), 14: _AIR_CHEST},
    head={0: (0, 6, 0), 5: (0, -8, 0), 14: _AIR_HEAD},
    left=Limbs(foot={0: LEFT_STANCE, 4: (0.12, 0, -0.015, 40, 20), 10: (0.12, 0.3, 0.14, 25, 25), 14: _AIR_LEFT_FOOT},
               arm={0: (-35, 12, 10, 25), 6: (45, 20, 10, 65), 14: _AIR_LEFT_ARM}),
    right=Limbs(foot={0: RIGHT_STANCE, 4: (0.12, 0, -0.07, 42, 22), 14: _AIR_RIGHT_FOOT},
                arm={0: (-35, 12, 10, 25), 6: (75, 16, 10, 65), 14: _AIR_RIGHT_ARM}))

FALL = Action(
    "fall", 30,
    hips={0: _AIR_HIPS},
    pelvis={0: _AIR_PELVIS, 15: (2, 5, 0), 30: _AIR_PELVIS},
    chest={0: _AIR_CHEST, 15: (-3, 11, 0), 30: _AIR_CHEST},
    head={0: _AIR_HEAD, 15: (0, 16, 0), 30: _AIR_HEAD},
    left=Limbs(foot={0: _AIR_LEFT_FOOT, 15: (0.13, 0.1, -0.06, 32, 30), 30: _AIR_LEFT_FOOT},
               arm={0: _AIR_LEFT_ARM, 15: (28, 62, -10, 50), 30: _AIR_LEFT_ARM}),
    right=Limbs(foot={0: _AIR_RIGHT_FOOT, 15: (0.13, 0.15, -0.1, 38, 36), 30: _AIR_RIGHT_FOOT},
                arm={0: _AIR_RIGHT_ARM, 15: (10, 62, -10, 42), 30: _AIR_RIGHT_ARM}))

_LANDING_ARM = {0: (18, 45, 0, 45), 6: (38, 22, 10, 45), 18: HANGING}
LAND = Action(
    "land", 18,
    hips={0: (0, 0.95, -0.01), 5: (0, 0.74, -0.11), 18: STAND},
    pelvis={0: (0, 6, 0), 5: (0, 24, 0), 18: UPRIGHT},
    chest={0: (0, 10, 0), 6: (0, 36, 0), 18: UPRIGHT},
    head={0: (0, 12, 0), 7: (0, 22, 0), 18: UPRIGHT},
    left=Limbs(foot={0: (*LEFT_STANCE[:3], 18, 0), 2: LEFT_STANCE}, arm=_LANDING_ARM),
    right=Limbs(foot={0: (*RIGHT_STANCE[:3], 18, 0), 2: RIGHT_STANCE}, arm=_LANDING_ARM))

# Struck from the front: the head whips, the right foot catches the weight behind, and steps back to its place.
_CAUGHT = (0.17, 0, -0.5, 0, 0)
STAGGER = Action(
    "stagger", 39,
    hips={0: STAND, 4: (0, 0.95, -0.1), 11: (-0.04, 0.86, -0.32), 17: (-0.03, 0.86, -0.31), 27: (0.04, 0.93, -0.07),
          39: STAND},
    pelvis={0: UPRIGHT, 5: (-8, -10, 0), 14: (-20, 12, 3), 28: (-6, 7, 0), 39: UPRIGHT},
    chest={0: UPRIGHT, 5: (-10, -24, 4), 16: (-14, 26, -3), 29: (0, 8, 0), 39: UPRIGHT},
    head={0: UPRIGHT, 2: (0, 8, 0), 7: (-6, -26, 0), 18: (-4, 22, 0), 30: (0, 3, 0), 39: UPRIGHT},
    left=Limbs(foot={0: LEFT_STANCE, 9: (*LEFT_STANCE[:3], -18, 0), 19: LEFT_STANCE},
               arm={0: HANGING, 6: (50, 30, 5, 40), 14: (45, 50, 0, 40), 26: (8, 20, 10, 30), 39: HANGING}),
    right=Limbs(foot={0: RIGHT_STANCE, 2: RIGHT_STANCE, 6: (0.15, 0.07, -0.3, 15, 10), 10: _CAUGHT, 19: _CAUGHT,
                      25: (*_CAUGHT[:3], 35, 0), 30: (0.14, 0.06, -0.24, 18, 10), 35: RIGHT_STANCE},
                arm={0: HANGING, 6: (35, 40, 5, 55), 13: (-10, 60, 0, 35), 26: (0, 20, 10, 30), 39: HANGING}))

# The hips go back as the trunk goes forward, which keeps the weight over the feet. The right hand goes to the heart.
_BOWED_HIPS, _AT_HEART, _BEHIND = (0, 0.958, -0.12), (22, 14, 72, 118), (-22, 12, 30, 22)
BOW = Action(
    "bow", 75,
    hips={4: STAND, 28: _BOWED_HIPS, 44: _BOWED_HIPS, 70: STAND},
    pelvis={4: UPRIGHT, 28: (0, 36, 0), 44: (0, 37, 0), 70: UPRIGHT},
    chest={3: UPRIGHT, 29: (0, 62, 0), 44: (0, 64, 0), 71: UPRIGHT},
    head={0: UPRIGHT, 31: (0, 76, 0), 43: (0, 78, 0), 68: (0, -2, 0), 75: UPRIGHT},
    left=Limbs(foot={0: LEFT_STANCE}, arm={4: HANGING, 28: _BEHIND, 46: _BEHIND, 73: HANGING}),
    right=Limbs(foot={0: RIGHT_STANCE}, arm={0: HANGING, 20: _AT_HEART, 52: _AT_HEART, 75: HANGING}))

# Overarm, with the right hand, which lets go on frame 7. Nothing below the waist moves, so it can be added to any gait.
THROW = Action(
    "throw", 21,
    hips={0: STAND},
    pelvis={0: UPRIGHT},
    chest={0: UPRIGHT, 4: (-34, -8, 0), 9: (26, 16, 0), 21: UPRIGHT},
    head={0: UPRIGHT, 9: (4, 5, 0), 21: UPRIGHT},
    left=Limbs(foot={0: LEFT_STANCE}, arm={0: HANGING, 4: (55, 20, 10, 35), 10: (-20, 16, 10, 50), 21: HANGING}),
    right=Limbs(foot={0: RIGHT_STANCE},
                arm={0: HANGING, 4: (140, 42, 0, 100), 7: (118, 20, 0, 25), 11: (45, 4, 20, 16), 21: HANGING}))
