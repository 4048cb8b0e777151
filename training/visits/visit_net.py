"""The net, which passes messages between each new rest and every other, and its training."""

import math
import warnings
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from training.visits.labels import TUMBLED, Truth
from vision.tracking import versions
from vision.tracking.clues import EXACT, Given
from vision.tracking.judge import INPUTS, OUTPUTS
from vision.tracking.versions import ALONE, KINDS, MOST_COUNTED, MOVES, WAYS
from vision.tracking.visits import MOST_NEW, MOST_RESTS

REST, PAIR, ROUNDS = 64, 40, 3
BATCH, MOST_IN_TRAINING = 64, 8  # the second, of a visit's own rests
# More than suits renders alone, since real hands move otherwise. In standard deviations.
NOISE, EXACT_NOISE, DROPOUT = 0.75, 0.1, 0.15
MISJUDGED = 0.06
RATE, DECAY = 4e-3, 0.1

Example = tuple[Given, Truth]


class Batch(NamedTuple):
    rests: Tensor
    pairs: Tensor
    there: Tensor  # 1 for each rest that is not padding
    new: Tensor
    possible: Tensor
    alone: Tensor
    moves: Tensor  # 1 for each that is true
    misread: Tensor
    kind: Tensor
    way: Tensor


class Round(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm, self.ends = nn.LayerNorm(REST), nn.Linear(REST, 2 * PAIR)
        self.pair = nn.Linear(PAIR, PAIR)
        self.whole = nn.Linear(2 * REST, REST)
        self.rest = nn.Linear(REST + 3 * PAIR, REST)
        self.out = nn.Sequential(nn.ReLU(), nn.Dropout(DROPOUT), nn.Linear(REST, REST))

    def forward(
        self, rests: Tensor, pairs: Tensor, there: Tensor, new: Tensor
    ) -> tuple[Tensor, Tensor]:
        count, normed = pairs.shape[1], self.norm(rests)
        ends, both = self.ends(normed), new[:, :count, None] * there[:, None]
        told = (
            torch.relu(self.pair(pairs) + ends[:, :count, None, :PAIR] + ends[:, None, :, PAIR:])
            * both
        )
        own = torch.cat([told.sum(2) / 4, told.amax(2)], -1)
        own = nn.functional.pad(own, (0, 0, 0, rests.shape[1] - count))
        heard = self.rest(torch.cat([normed, own, told.amax(1)], -1))
        return rests + self.out(
            heard + self.whole(_summed(normed, there, new))[:, None]
        ), pairs + told


class Net(nn.Module):
    def __init__(self, sample: Sequence[Given]) -> None:
        super().__init__()
        own = np.concatenate([each.rests for each in sample]).astype(np.float32)
        between = np.concatenate([each.pairs[each.possible] for each in sample]).astype(np.float32)
        for name, each in (("rest", own), ("pair", between)):
            self.register_buffer(f"{name}_mean", torch.tensor(each.mean(0)))
            self.register_buffer(f"{name}_spread", torch.tensor(each.std(0) + 0.1))
        self.rest = nn.Sequential(
            nn.Linear(own.shape[1], REST), nn.ReLU(), nn.Dropout(DROPOUT), nn.Linear(REST, REST)
        )
        self.pair = nn.Sequential(nn.Linear(between.shape[1], PAIR), nn.ReLU())
        self.rounds, self.norm = nn.ModuleList(Round() for _ in range(ROUNDS)), nn.LayerNorm(REST)
        self.alone, self.moves = nn.Linear(REST, len(ALONE)), nn.Linear(PAIR, len(MOVES))
        self.misread = nn.Linear(REST, 2)
        self.whole = nn.Sequential(nn.Linear(2 * REST, REST), nn.ReLU())
        self.heads = nn.ModuleList(
            nn.Linear(REST, each) for each in (MOST_COUNTED + 1, len(KINDS), len(WAYS))
        )

    def forward(
        self, rests: Tensor, pairs: Tensor, there: Tensor, new: Tensor
    ) -> tuple[Tensor, ...]:
        """The logarithms of the weights, as `OUTPUTS` names them."""
        rests = self.rest((rests - self.rest_mean) / self.rest_spread)
        pairs = self.pair((pairs - self.pair_mean) / self.pair_spread)
        for each in self.rounds:
            rests, pairs = each(rests, pairs, there, new)
        rests = self.norm(rests)
        whole = self.whole(_summed(rests, there, new))
        own = rests[:, : pairs.shape[1]]
        return (
            self.alone(own),
            self.moves(pairs),
            self.misread(own),
            *(head(whole) for head in self.heads),
        )


def _summed(rests: Tensor, there: Tensor, new: Tensor) -> Tensor:
    """Over the visit's rests, and over the others. Sums, so that the net can count."""
    return torch.cat([(rests * new).sum(1) / 2, (rests * (there - new)).sum(1) / 4], -1)


def losses(net: Net, batch: Batch, temperature: float = 1) -> Tensor:
    """For each visit, in nats: its true version, its misread dice, its kind and its way."""
    alone, moves, misread, counts, kinds, ways = (e / temperature for e in net(*batch[:4]))
    moves = moves.masked_fill(~batch.possible[..., None], -1e4)
    # Only ratios matter, so each rest's largest weight is made 1.
    top = torch.maximum(alone.amax(-1), moves.amax((-2, -1))).detach()
    alone, moves, counts = (
        alone - top[..., None],
        moves - top[..., None, None],
        counts.log_softmax(-1),
    )
    member = torch.tensor(versions.members(alone.shape[1]), dtype=torch.float64)
    weights, sources = alone.double().exp(), batch.possible.any(0).any(0)
    others = versions.explained(
        weights[..., 1:].sum(-1), moves[:, :, sources].double().exp().sum(-1), member
    )
    tumbled = (
        alone[..., TUMBLED].double() @ member.T
        + counts[:, member.sum(1).long().clamp(max=MOST_COUNTED)]
    )
    total = (tumbled + others.flip(-1).clamp(min=1e-300).log()).logsumexp(-1)
    true = (alone.gather(2, batch.alone.clamp(min=0)[..., None])[..., 0] * (batch.alone >= 0)).sum(
        1
    )
    true += (moves * batch.moves).sum((1, 2, 3))
    true += counts.gather(1, (batch.alone == TUMBLED).sum(1, True).clamp(max=MOST_COUNTED))[:, 0]
    heads = (
        nn.functional.cross_entropy(its, label, ignore_index=-1, reduction="none")
        for its, label in zip((misread.mT, kinds, ways), batch[-3:], strict=True)
    )
    return torch.stack([(total - true).float(), *(e.reshape(len(e), -1).sum(1) for e in heads)], 1)


def batches(examples: Sequence[Example], chance: Random) -> Iterator[Batch]:
    """In a random order. The visits of one batch have as many rests, so that little is padding."""
    usable = [each for each in examples if len(each[1].alone) <= MOST_IN_TRAINING]
    usable.sort(key=lambda each: (len(each[1].alone), len(each[0].rests) + 6 * chance.random()))
    alike = (list(group) for _, group in groupby(usable, lambda each: len(each[1].alone)))
    groups = [each[i : i + BATCH] for each in alike for i in range(0, len(each), BATCH)]
    return map(_batch, chance.sample(groups, len(groups)))


def _batch(examples: Sequence[Example]) -> Batch:
    first, most = examples[0][0], max(len(given.rests) for given, _ in examples)
    shape = len(examples), len(first.pairs), most
    rests = np.zeros((len(examples), most, first.rests.shape[1]), first.rests.dtype)
    pairs, possible = np.zeros((*shape, first.pairs.shape[2]), rests.dtype), np.zeros(shape, bool)
    there, moves = (
        np.zeros((len(examples), most, 1), np.float32),
        np.zeros((*shape, len(MOVES)), np.float32),
    )
    for i, (given, truth) in enumerate(examples):
        own = np.s_[: len(given.rests)]
        rests[i, own], pairs[i, :, own], possible[i, :, own], there[i, own] = *given, 1
        for move in truth.moves:
            moves[i, *move] = 1
    new = there * (np.arange(most) < shape[1])[:, None]
    alone, _, *heads = zip(*(truth for _, truth in examples), strict=True)
    inputs = (torch.from_numpy(each).float() for each in (rests, pairs, there, new))
    return Batch(*inputs, *map(torch.tensor, (possible, alone, moves, *heads)))


def trained(examples: Sequence[Example], epochs: int, seed: int) -> Net:
    torch.manual_seed(seed)
    chance = Random(seed)
    net = Net([given for given, _ in chance.sample(examples, min(len(examples), 2000))])
    adam = torch.optim.AdamW(net.parameters(), weight_decay=DECAY, fused=True)
    steps = epochs * (math.ceil(len(examples) / BATCH) + MOST_IN_TRAINING)
    schedule = torch.optim.lr_scheduler.OneCycleLR(adam, RATE, total_steps=steps, pct_start=0.1)
    noise = torch.randn(2 * BATCH * MOST_IN_TRAINING * MOST_RESTS * len(net.pair_mean))

    def shaken(given: Tensor, spread: Tensor, exact: int) -> None:
        start = chance.randrange(len(noise) - given.numel())
        sizes = spread * torch.where(torch.arange(len(spread)) < exact, EXACT_NOISE, NOISE)
        # Some visits are shaken far more than others, so that the net learns to do without masks.
        sizes = sizes * (0.2 + 1.6 * torch.rand(len(given), *[1] * (given.dim() - 1)))
        given.addcmul_(noise[start : start + given.numel()].view(given.shape), sizes)

    for batch in (each for _ in range(epochs) for each in batches(examples, chance)):
        told = batch.rests[..., :2]  # as earlier visits were judged, which is sometimes wrongly
        told += (
            (torch.rand(told.shape) < MISJUDGED)
            * (1 - 2 * told)
            * torch.rand(told.shape)
            * (1 - batch.new)
        )
        shaken(batch.rests, net.rest_spread, EXACT[0])
        shaken(batch.pairs, net.pair_spread, EXACT[1])
        adam.zero_grad()
        (losses(net, batch).sum() / BATCH).backward()
        nn.utils.clip_grad_norm_(net.parameters(), 2)
        adam.step()
        schedule.step()
    net.eval()
    return net


def export(net: Net, path: Path) -> None:
    rests, pairs = (len(each) for each in (net.rest_mean, net.pair_mean))
    shapes = (MOST_RESTS, rests), (MOST_NEW, MOST_RESTS, pairs), (MOST_RESTS, 1), (MOST_RESTS, 1)
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            net, tuple(torch.ones(1, *each) for each in shapes), path,
            input_names=list(INPUTS), output_names=list(OUTPUTS), dynamo=False, opset_version=17,
        )  # fmt: skip
