"""Puts an exported model's weights back into its net, so that training can go on from them."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from training.nets.fit import Course
from training.render.randomness import Chance

LAYERS = {"Conv", "MatMul", "Gemm", "BatchNormalization"}
USUAL_WEIGHT = 0.15  # the size that training gives a filter's weights, and that its rate suits


def warm_start(course: Course, model: Path) -> None:
    """The export folded each batch norm into its convolution, so one batch is run to part them."""
    graph = onnx.load(model).graph
    stored = {e.name: torch.tensor(onnx.numpy_helper.to_array(e)) for e in graph.initializer}
    nodes = (node for node in graph.node if node.op_type in LAYERS)  # in the order they run
    folded: list[tuple[Tensor, Tensor]] = []

    def restore(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        if isinstance(layer, nn.BatchNorm2d):
            _unfold(layer, inputs[0].float(), *folded.pop())
            return
        node = next(nodes)
        weight, *rest = (stored[name] for name in node.input[1:])
        if isinstance(layer, nn.Conv2d) and layer.bias is None:
            scale = weight.square().mean(dim=(1, 2, 3)).sqrt().clamp(min=1e-6) / USUAL_WEIGHT
            folded.append((scale, rest.pop()))
            weight = weight / scale[:, None, None, None]
        values = (weight.T if node.op_type == "MatMul" else weight, *rest)
        for own, value in zip(layer.state_dict().values(), values, strict=False):
            own[: len(value)] = value  # the net may have gained outputs

    kinds = nn.Conv2d, nn.Linear, nn.BatchNorm1d, nn.BatchNorm2d
    layers = (layer for layer in course.net.modules() if isinstance(layer, kinds))
    hooks = [layer.register_forward_pre_hook(restore) for layer in layers]
    course.net.eval()
    with torch.no_grad():
        course.loss(Chance(f"{course.name} warm start"))
    course.net.train()
    for hook in hooks:
        hook.remove()


def _unfold(norm: nn.BatchNorm2d, batch: Tensor, scale: Tensor, bias: Tensor) -> None:
    variance, mean = torch.var_mean(batch, dim=(0, 2, 3))
    norm.running_mean[:], norm.running_var[:] = mean, variance
    norm.weight[:], norm.bias[:] = scale * (variance + norm.eps).sqrt(), bias + scale * mean
