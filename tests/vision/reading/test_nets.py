"""OpenCV keeps state from one run of a net to the next. On Windows these abort if that shows."""

import numpy as np

from vision.reading import nets

OUTPUTS = ("verdict", "pips")


def noise(*shape):
    return np.random.default_rng(shape).normal(size=shape).astype(np.float32)


def test_the_face_net_takes_any_batch_after_a_small_one():
    net, crops = nets.load("face"), noise(40, 3, 64, 64)
    singly = [nets.run(net, crop[None], OUTPUTS) for crop in crops]
    for count in (12, 13, 2, 40):
        together = nets.run(net, crops[:count], OUTPUTS)
        for output, alone in zip(together, zip(*singly[:count], strict=True), strict=True):
            np.testing.assert_allclose(output, np.concatenate(alone), atol=1e-3)


def test_the_finder_takes_any_size_after_any_other():
    used = nets.load("finder")
    for height, width in [(8, 8), (8, 400), (200, 8), (304, 504), (24, 40), (16, 16), (96, 104)]:
        fresh = nets.load("finder")
        for net in (used, fresh):
            net.setInput(noise(1, 3, height, width))
        np.testing.assert_allclose(used.forward(), fresh.forward(), atol=1e-3)
