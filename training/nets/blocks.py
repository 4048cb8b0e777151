"""The layers that the nets are built from."""

import torch
from torch import Tensor, nn

# Half precision nearly doubles the pace on a processor that has it, and crawls on any other.
HALVED = torch.cpu._is_avx512_bf16_supported()


def quickly() -> torch.autocast:
    return torch.autocast("cpu", enabled=HALVED)


def halve(inputs: int, outputs: int, kernel: int = 4) -> nn.Sequential:
    # An even kernel keeps the middle of a halved map over the middle of the picture.
    return conv(inputs, outputs, kernel, stride=2)


def conv(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    layer = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs, momentum=0.03), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.layer = conv(channels, channels)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.layer(x)
