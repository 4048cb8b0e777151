"""Rolls dice in MuJoCo."""

import math

import mujoco
import numpy as np

from training.films.layout import Layout
from training.films.rotations import Array, levelled, top_normal
from training.films.scene import Scene

GRAVITY = 9.81 / 0.016  # for dice of 16 mm
STEP = 0.002
STEPS_A_SAMPLE = 5
SAMPLE = STEP * STEPS_A_SAMPLE
MOST_SAMPLES = 200
STIFFNESS = 150_000  # about the most that this step can bear
FRICTION = 0.45
# Springy contacts never stop trembling: a die has stopped once its pose stays within this.
TREMBLE, STILL_SAMPLES = 0.025, 7
# Trembling also makes a die creep, so one that is this low and slow loses most of its speed.
SETTLED_HEIGHT, SETTLED_SPEEDS, SETTLING = 0.53, np.array([2, 2, 6, 8, 8, 5]), 0.2
LEVEL = 0.995  # the least cosine of a die's tilt
# Players aim to keep dice in view. Slowing those about to leave saves trying throw after throw.
BRAKING_DEPTH, BRAKING = 2.2, 0.62


class Physics:
    def __init__(self, scene: Scene, layout: Layout) -> None:
        self._scene, self._area = scene, layout.area
        self._models: dict[int, mujoco.MjModel] = {}

    def roll(self, poses: Array, velocities: Array, braked: Array) -> list[Array] | None:
        """Each die's poses, SAMPLE apart, until it stops. None if any ends cocked or stacked.

        A row of `velocities` is linear and then angular. `braked` is 1 for dice to keep in view.
        """
        model = self._model(len(poses))
        data = mujoco.MjData(model)
        pose, velocity = data.qpos.reshape(-1, 7), data.qvel.reshape(-1, 6)
        pose[:], velocity[:] = poses, velocities
        samples = [poses]
        while len(samples) <= STILL_SAMPLES or (
            np.abs(np.array(samples[-STILL_SAMPLES:]) - pose).max() > TREMBLE
        ):
            if len(samples) > MOST_SAMPLES:
                return None
            mujoco.mj_step(model, data, STEPS_A_SAMPLE)
            samples.append(pose.copy())
            slow = (np.abs(velocity) < SETTLED_SPEEDS).all(axis=1)
            velocity[slow & (pose[:, 2] < SETTLED_HEIGHT)] *= SETTLING
            if not self._scene.tray:
                outward = velocity[:, :2] @ self._area.inward.T < -1
                leaving = ((self._area.gaps(pose) < BRAKING_DEPTH) & outward).any(axis=1) * braked
                velocity[leaving > 0] *= (BRAKING, BRAKING, 1, 0.8, 0.8, 0.8)
        if any(each[2] > 0.6 or top_normal(each[3:])[2] < LEVEL for each in pose):
            return None
        return [_until_still(path) for path in np.array(samples).swapaxes(0, 1)]

    def _model(self, count: int) -> mujoco.MjModel:
        if count not in self._models:
            damping = 2 * self._scene.damping * math.sqrt(STIFFNESS)
            die = '<body><freejoint/><geom type="box" size=".49 .49 .49" mass="1"/></body>'
            self._models[count] = mujoco.MjModel.from_xml_string(f"""
                <mujoco>
                  <size memory="1M"/>
                  <option timestep="{STEP}" gravity="0 0 {-GRAVITY}" iterations="6"
                          tolerance="1e-4"/>
                  <default><geom solref="{-STIFFNESS} {-damping}" friction="{FRICTION}"/></default>
                  <worldbody>
                    <geom type="plane" size="0 0 1"/>{self._walls()}{die * count}
                  </worldbody>
                </mujoco>""")
        return self._models[count]

    def _walls(self) -> str:
        sides = zip(self._area.corners, self._area.inward, strict=True) if self._scene.tray else ()
        return "".join(
            f'<geom type="plane" size="0 0 1" pos="{x} {y} 0" zaxis="{u} {v} 0"/>'
            for (x, y), (u, v) in sides
        )


def _until_still(path: Array) -> Array:
    """Cut where the die stops, and laid flat. One that was never disturbed has a single pose."""
    moving = np.flatnonzero(np.abs(path - path[-1]).max(axis=1) > 2 * TREMBLE)
    if not len(moving):
        return path[:1]
    end = [*path[-1, :2], 0.5, *levelled(path[-1, 3:])]
    return np.vstack([path[: moving[-1] + 2], end])
