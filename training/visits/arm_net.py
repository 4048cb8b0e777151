"""The net that describes the arm behind a throw, and its training to tell players apart."""

import math
import warnings
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from scorekeeper.referee.decoding import seats
from training.visits.recording import ArmExample
from vision.tracking import arms

WIDE, VOTES, STYLES = 32, 8, 3
COLOUR_UNITS = 3.0, 12.0, 12.0, 1.5, 3.0, 3.0  # by which people differ in skin, and in sleeve
BEARINGS = np.arange(72) * math.tau / 72
RUN, RATE, DECAY, NOISE = 64, 6e-3, 0.05, 0.1  # the first, of one film's arms in a batch
CROWDED, CROWD = 0.6, 0.3  # so often, all the seats are moved to within so many radians
MOST_PLAYERS = 7
SEAT_WEIGHT = 0.3  # in the loss, against naming the thrower


class Net(nn.Module):
    """Each sighting votes for a seat. Those that point to the winner then describe the arm."""

    def __init__(self, clues: int, ways: int) -> None:
        super().__init__()
        self.own = nn.Sequential(
            nn.Linear(clues, WIDE), nn.ReLU(), nn.Linear(WIDE, WIDE), nn.ReLU()
        )
        self.way, self.votes = nn.Linear(WIDE, ways), nn.Linear(WIDE, VOTES + 1)
        self.seat = nn.Sequential(nn.Linear(3 * VOTES, WIDE), nn.ReLU(), nn.Linear(WIDE, 1))
        self.heeded, self.fitting = nn.Linear(WIDE, 4), nn.Parameter(torch.tensor(8.0))
        self.register_buffer("scale", torch.tensor(COLOUR_UNITS))
        self.whole = nn.Sequential(nn.Linear(2 * WIDE + 10, WIDE), nn.ReLU())
        self.styles, self.spreads = nn.Linear(WIDE, STYLES), nn.Linear(WIDE, 1 + 6 + STYLES)
        parts = torch.zeros(4, 1 + 6 + STYLES)
        parts[2, 1:4] = parts[3, 4:7] = 1
        self.register_buffer("parts", parts)  # which of the traits each colour gives
        self.misleads = nn.Linear(WIDE, 1)
        self.register_buffer(
            "seats", torch.tensor(np.array([np.cos(BEARINGS), np.sin(BEARINGS)])).float()
        )
        with torch.no_grad():
            self.way.weight /= 10
            self.way.bias[:] = torch.tensor([1.0, -1, *[0] * (ways - 2)])
            self.spreads.bias[:], self.misleads.bias[:] = -1, -3

    def forward(
        self, clues: Tensor, ways: Tensor, colours: Tensor, there: Tensor
    ) -> tuple[Tensor, ...]:
        """As `arms.OUTPUTS` names them, and then the log odds of each of `BEARINGS`."""
        own = self.own(clues)
        points, votes = _unit((self.way(own)[..., None] * ways).sum(2)), self.votes(own)
        turns, sharpness = points @ self.seats - 1, 150 * torch.sigmoid(votes[..., :1])
        votes = nn.functional.softplus(votes[..., 1:] - 1) * there[..., :1]
        near, about = (_log((turns * e).exp().transpose(1, 2) @ votes) for e in (sharpness, 10))
        odds = self.seat(torch.cat([near, about, about - _log(votes.sum(1, True))], -1))[..., 0]
        bearing = _unit((3 * odds).softmax(-1) @ self.seats.T)
        off = (bearing @ self.seats - 1)[:, None] * torch.tensor([[[100.0], [10]]])
        sureness = (odds.softmax(-1)[:, None] * off.exp()).sum(-1)

        # Two weights for the arm as a whole, one for its skin and one for its sleeve.
        fitting = self.fitting * ((points * bearing[:, None]).sum(-1, True) - 1)
        heeded = (self.heeded(own) + fitting).clamp(-8, 6).exp() * there
        totals = heeded.sum(1)
        heeded = (heeded / (totals[:, None] + 1e-7)).transpose(1, 2)
        parts = heeded[:, 2:3] @ colours[..., :3], heeded[:, 3:] @ colours[..., 3:]
        mean = torch.cat(parts, -1)
        astray = (heeded[:, 2:] @ (colours - mean).abs()).flatten(1)
        skin, sleeve = astray[:, :3].sum(1, True), astray[:, 9:].sum(1, True)
        summary = (heeded[:, :2] @ own).flatten(1), _log(totals) / 3, sureness, _log(1 - sureness)
        whole = self.whole(torch.cat([*summary, _log(skin), _log(sleeve)], -1))
        looks = torch.cat([mean[:, 0] * self.scale, self.styles(whole)], -1)
        unseen = (1 - there.amax(1)) @ self.parts
        spreads = (self.spreads(whole) + 9 * unseen).clamp(-3, 3).exp()
        return bearing, looks, spreads, torch.sigmoid(self.misleads(whole)), odds


def _unit(vectors: Tensor) -> Tensor:
    return vectors / (vectors.square().sum(-1, True) + 1e-6).sqrt()


def _log(amounts: Tensor) -> Tensor:
    return (amounts + 0.02).log()


def naming_loss(
    described: Sequence[Tensor], turned: Tensor, throwers: Tensor, known: Tensor
) -> Tensor:
    """Of each arm's thrower, by the referee's own formula, among the players and a newcomer.

    `known` says for each arm which of the others the referee is to have seen.
    """
    bearing, looks, spreads, misleads, _ = described
    angles = (torch.atan2(bearing[:, 1], bearing[:, 0]) + turned).rad2deg()
    turns = ((angles[:, None] - angles + 180) % 360 - 180) / seats.A_SEAT
    gaps = torch.cat([turns[..., None], looks[:, None] - looks], -1)
    players = nn.functional.one_hot(throwers).float()
    trust = known[..., None] * seats.trust(spreads, misleads)
    ratios = seats.likeness(gaps, spreads[:, None], spreads)
    fits = seats.pooled(*(players.T @ each for each in (trust * ratios, trust))).prod(-1)
    seen = known.float() @ players > 0
    odds = (misleads + (1 - misleads) * fits).log().masked_fill(~seen, -1e4)
    true = torch.where(seen.gather(1, throwers[:, None])[:, 0], throwers + 1, 0)
    odds = nn.functional.pad(odds, (1, 0), value=math.log(0.2))
    return nn.functional.cross_entropy(odds, true, reduction="none")


def tensors(film: Sequence[ArmExample]) -> list[Tensor]:
    """The net's inputs; the true seats, each shared between two bearings; and the rest."""
    given = zip(*(arms.padded(each.given) for each in film), strict=True)
    turns = np.angle(np.exp(1j * (np.radians([[each.seat] for each in film]) - BEARINGS)))
    floats = (
        torch.tensor(np.array(e)).float()
        for e in (*given, np.maximum(0, 1 - abs(turns) / BEARINGS[1]))
    )
    return [*floats, *(torch.tensor([each[i] for each in film]) for i in (1, 3))]


def trained(films: Sequence[Sequence[ArmExample]], epochs: int, seed: int) -> Net:
    torch.manual_seed(seed)
    chance, ready = Random(seed), [tensors(film) for film in films]
    net = Net(ready[0][0].shape[2], ready[0][1].shape[2])
    steps, adam = (
        epochs * sum(map(len, films)) // RUN,
        torch.optim.AdamW(net.parameters(), weight_decay=DECAY, fused=True),
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(adam, RATE, total_steps=steps)
    for film in chance.choices(ready, [math.sqrt(len(each)) for each in films], k=steps):
        run = torch.randperm(len(film[0]))[:RUN]
        clues, ways, colours, there, seat, throwers, landed = (each[run] for each in film)
        described = net(clues + NOISE * torch.randn(clues.shape), ways, colours, there)
        if chance.random() < CROWDED:
            turns = (torch.randn(MOST_PLAYERS) * CROWD)[throwers] - seat.argmax(1) * BEARINGS[1]
        else:
            turns = torch.zeros(len(run))
        # From a game's first throws to its last, the referee knows few arms or many.
        known = (torch.rand(len(run), len(run)) < torch.rand(len(run), 1) + 0.1) & landed
        loss = naming_loss(described, turns, throwers, known.fill_diagonal_(False)).mean()
        adam.zero_grad()
        (loss + SEAT_WEIGHT * nn.functional.cross_entropy(described[-1], seat)).backward()
        nn.utils.clip_grad_norm_(net.parameters(), 1)
        adam.step()
        schedule.step()
    net.eval()
    return net


def export(net: Net, example: ArmExample, path: Path) -> None:
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            net, tuple(tensors([example])[: len(arms.INPUTS)]), path, dynamo=False,
            input_names=list(arms.INPUTS), output_names=list(arms.OUTPUTS), opset_version=17,
        )  # fmt: skip
