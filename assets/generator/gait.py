"""One stride of a two-legged gait, in place. Phase 0 is the left foot's landing and phase 0.5 the right's.

A planted foot is carried backwards at the ground speed and its leg is solved to fit. A swinging leg is interpolated
in angles instead, from the way it left the floor to the way it lands, so its knee cannot snap straight.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from algebra import Vector
from curves import Keys, Wave, spline
from legs import Footing, LegAngles, pose_leg, solve_leg
from pose import KEYS_PER_SECOND, Clip, Pose
from rig import LEFT, RIGHT
from upper_body import ArmMotion, Sway, pose_arm, pose_trunk

_SLOPE_STEP = 0.01  # frames


@dataclass(frozen=True)
class Gait:
    """Waves are functions of phase. Keys are (frames since this foot landed, degrees)."""

    name: str
    speed: float  # metres a second
    frames: int
    stance_frames: int
    landing: Vector  # `Footing.place` as the foot lands
    toe_out: float
    stance_foot_pitch: Keys
    stance_toe_pitch: Keys
    swing: Mapping[str, Keys]  # for each field of `LegAngles`, what it passes through in the air
    retraction: float  # how much of the planted leg's motion the leg already has as it lands, from 0 to 1
    sidestep: Wave  # the hips, in metres from rest
    bob: Wave
    pelvis: Sway
    chest: Sway
    head: Sway
    arm: ArmMotion

    def clip(self) -> Clip:
        return Clip(self.name, self.frames, self._pose_at)

    def _pose_at(self, phase: float) -> Pose:
        pose = self._trunk(phase)
        for side, own_phase in ((LEFT, phase), (RIGHT, phase + 0.5)):
            frame = own_phase % 1 * self.frames
            angles = self._planted_leg(frame) if frame <= self.stance_frames else self._swinging_leg(frame)
            pose_leg(pose, side, angles, self.toe_out)
            pose_arm(pose, side, self.arm, own_phase)
        return pose

    def _trunk(self, phase: float) -> Pose:
        pose = Pose(Vector(self.sidestep(phase), self.bob(phase)))
        pose_trunk(pose, self.pelvis(phase), self.chest(phase), self.head(phase))
        return pose

    def _planted_leg(self, frame: float) -> LegAngles:
        """Solved for the left leg. It serves the right too, as the trunk is its mirror image half a stride later."""
        place = self.landing - Vector(z=self.speed * frame / KEYS_PER_SECOND)
        footing = Footing(place, self.toe_out, _roll(self.stance_foot_pitch, frame),
                          _roll(self.stance_toe_pitch, frame))
        return solve_leg(self._trunk(frame / self.frames), LEFT, footing)

    def _swinging_leg(self, frame: float) -> LegAngles:
        leaving, before = self._planted_leg(self.stance_frames), self._planted_leg(self.stance_frames - _SLOPE_STEP)
        landing, after = self._planted_leg(0), self._planted_leg(_SLOPE_STEP)
        return LegAngles(*(
            spline([(self.stance_frames, leaving[index]), *self.swing[name], (self.frames, landing[index])], frame,
                   start_slope=(leaving[index] - before[index]) / _SLOPE_STEP,
                   end_slope=(after[index] - landing[index]) / _SLOPE_STEP * self.retraction)
            for index, name in enumerate(LegAngles._fields)))


def _roll(keys: Keys, frame: float) -> float:
    """A foot is already rolling as it lands and still rolling as it leaves, so the ends keep their slope."""
    first, last = ((end[1] - start[1]) / (end[0] - start[0]) for start, end in (keys[:2], keys[-2:]))
    return spline(keys, frame, first, last)
