import pytest
import torch
from torch import nn

from training.nets.blocks import Residual, halve
from training.nets.recipe import COURSES, Recipe
from training.nets.symmetry import TURNS, TURNS_AND_MIRRORS, Ties


def turned(pictures):
    return pictures.rot90(1, (2, 3))


def mirrored(pictures):
    return pictures.flip(3)


@pytest.mark.parametrize(
    ("ways", "move", "follows"),
    [
        (TURNS_AND_MIRRORS, turned, True),
        (TURNS_AND_MIRRORS, mirrored, True),
        (TURNS, turned, True),
        (TURNS, mirrored, False),  # a 2 in a mirror is nearly a 5
    ],
)
def test_what_tied_layers_learn_one_way_up_they_know_every_way_up(ways, move, follows):
    torch.manual_seed(0)
    layers = nn.Sequential(halve(3, 16), halve(16, 48, 2), Residual(48)).eval()
    ties, pictures = Ties(layers, ways), torch.randn(4, 3, 16, 16)
    ties.share_weights()
    before = layers(pictures)
    (before * torch.randn_like(before)).mean().backward()
    ties.share_gradients()
    torch.optim.SGD(layers.parameters(), lr=1).step()
    assert not torch.allclose(layers(pictures), before, atol=1e-4)
    # A turn shuffles the channels, so they are compared in order of size.
    first, last = (e.sort(dim=1).values for e in (layers(move(pictures)), move(layers(pictures))))
    assert torch.allclose(first, last, atol=1e-5) == follows


def test_a_seed_gives_the_same_models_even_if_the_run_is_stopped(tmp_path):
    whole, stopped = (Recipe(tmp_path / name, 1, 0.002) for name in ("whole", "stopped"))
    wanted = [path.read_bytes() for path in whole.run(list(COURSES))]
    stopped.run(["finder"])  # so the other two start among later rounds' scenes and alarms
    assert [path.read_bytes() for path in stopped.run(list(COURSES))] == wanted
