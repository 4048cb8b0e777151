"""Trains one net on one core, with checkpoints, and exports it for OpenCV."""

import copy
import time
import warnings
from collections import defaultdict
from pathlib import Path
from typing import Protocol

import torch
from torch import Tensor, nn

from training.nets.blocks import quickly
from training.nets.symmetry import Ties
from training.render.randomness import Chance

RATE = 4e-3  # in the first cycle. Each later one halves it.
DECAY = 0.04
WARM_UP = 100
COOL_DOWN = 0.7  # the share of a cycle over which the rate falls to nothing
TIED = 0.5  # of the first cycle. Tied weights learn faster, but free ones can hold more.


class Course(Protocol):
    """A net, and what it is taught."""

    net: nn.Module
    ties: Ties
    name: str
    side: int

    @property
    def outputs(self) -> tuple[str, ...]: ...

    def loss(self, chance: Chance) -> dict[str, Tensor]: ...


def fit(course: Course, last: int, cycle: int, seed: int, model: Path) -> None:
    """Trains up to the step `last`, from any checkpoint beside `model`, and writes both."""
    net = course.net.to(memory_format=torch.channels_last)
    course.ties.share_weights()
    inner = [p for p in net.parameters() if p.dim() > 1 and len(p) >= 32]
    outer = [p for p in net.parameters() if all(p is not q for q in inner)]
    adam = torch.optim.AdamW(outer, betas=(0.9, 0.99), weight_decay=0.01)
    momenta = [torch.zeros_like(p) for p in inner]
    checkpoint, done = model.with_name(f"{course.name}.checkpoint"), 0
    if checkpoint.exists():
        done, weights, adam_state, momenta = torch.load(checkpoint)
        net.load_state_dict(weights)
        adam.load_state_dict(adam_state)
    if done >= last:
        return
    means: dict[str, float] = defaultdict(float)
    started = time.monotonic()
    for step in range(done + 1, last + 1):
        rate = _rate(step, cycle)
        losses = course.loss(Chance(f"{course.name} {seed} {step}"))
        net.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        if tied := step <= TIED * cycle:
            course.ties.share_gradients()
        adam.param_groups[0]["lr"] = rate
        adam.step()
        _muon_step(inner, momenta, rate)
        if tied and step % WARM_UP == 0:  # rounding pulls them apart
            course.ties.share_weights()
        for name, loss in losses.items():
            means[name] += loss.item() / (last - done)
    _export(course, model)
    unfinished = checkpoint.with_suffix(".part")
    torch.save((last, net.state_dict(), adam.state_dict(), momenta), unfinished)
    unfinished.replace(checkpoint)
    figures = " ".join(f"{name} {mean:.4f}" for name, mean in means.items())
    print(f"{course.name} {last} {time.monotonic() - started:.0f}s {figures}", flush=True)


def _rate(step: int, cycle: int) -> float:
    """Warm restarts (Loshchilov and Hutter, 2017): each `cycle` of steps ends in a usable net."""
    ended, taken = divmod(step - 1, cycle)
    return RATE * 0.5**ended * min(1, (taken + 1) / WARM_UP, (cycle - taken) / (cycle * COOL_DOWN))


def _muon_step(weights: list[Tensor], momenta: list[Tensor], rate: float) -> None:
    """Muon (Jordan and others, 2024). Torch's own takes no convolutions, and needs bfloat16."""
    with torch.no_grad(), quickly():
        for weight, momentum in zip(weights, momenta, strict=True):
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 0.07)
            change = weight.grad.lerp(momentum, 0.93).flatten(1)
            tall = change.shape[0] > change.shape[1]
            x = (change.T if tall else change) / (change.norm() + 1e-9)
            for _ in range(5):  # Newton-Schulz: brings every singular value near 1
                square = x @ x.T
                x = torch.addmm(x, 2.0315 * square @ square - 4.775 * square, x, beta=3.4445)
            weight.mul_(1 - rate * DECAY)
            change = (x.T if tall else x).reshape(weight.shape)
            weight.sub_(change, alpha=rate * 0.2 * max(x.shape) ** 0.5)


def _export(course: Course, path: Path) -> None:
    net = copy.deepcopy(course.net).eval().to(memory_format=torch.contiguous_format)
    free = {2: "height", 3: "width"} if course.name == "finder" else {0: "count"}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            net, (torch.zeros(1, 3, course.side, course.side),), path,
            input_names=["pictures"], output_names=list(course.outputs),
            dynamic_axes=dict.fromkeys(("pictures", *course.outputs), free),
            dynamo=False, opset_version=17,
        )  # fmt: skip
