"""Word models: a word is a kernel density over its likely referents, against all likely referents.

Against all objects seen, a word would also learn what tends to get talked about.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from grounding_nodes.learning.spaces import NOTHING, SIZE, Space
from grounding_nodes.learning.vectors import squared_distances
from grounding_nodes.world.arrays import Floats

_NOISE = 0.02  # the share of uses that fit no model
_BACKGROUND = 10.0  # a pseudo-count of all referents
# A pseudo-count of a word's uses, by the number of referents: a word that is still rare after long is a loose one.
_REFERENTS, _SMOOTHING = (60, 300), (0.3, 0.8)
_DENIAL = 4.0  # a negative example counts as this many positive ones
_SHARPNESS = 1.3  # a blend of several kernels is better evidence than any one of them

_TEMPER = (0.5, 0.3)  # of a modifier and of a name: left-out likelihoods are not independent
_SYNTAX = 2.5  # log odds: modifiers lean towards colour, and names away from it
_POOLED = 10.0  # a name starts from the kernels that suit other names, as if from this many uses
_NOTHING = -1.0  # log odds

_RELATIVE_WIDTH = 0.4
_FARTHEST = 60.0  # keeps a kernel above zero in single precision


def kernel_aspects(spaces: Mapping[str, Space]) -> list[str]:
    """What each kernel is about: the spaces' own, two for size against others of its kind, and one that is flat."""
    return [
        *(space.about for space in spaces.values() for _ in space.widths),
        *["size"] * 2 * (SIZE in spaces),
        NOTHING,
    ]


def votes(beliefs: Floats) -> Floats:
    """What an object counts for as an example. A doubtful one counts for less than its belief, lest doubt spread."""
    return beliefs * beliefs


@dataclass(frozen=True)
class Sample:
    """The stored objects that others are compared with."""

    stands_for: Floats  # how many stored objects each one represents
    relative_sizes: Floats
    kind_sizes: Floats  # the mean size of the things that share its demonstration's name
    named: Floats  # its vote, if it has such a name


@dataclass(frozen=True)
class Likeness:
    kernels: Floats  # kernels x objects x sample, each row at a mean of 1, so that an odd object still has neighbours
    levels: Floats  # kernels x objects: the means that were divided out
    relative_sizes: Floats

    @classmethod
    def of(
        cls,
        distances: Floats,
        spaces: Mapping[str, Space],
        sizes: Floats | None,
        sample: Sample,
        counted: Floats,
    ) -> "Likeness":
        """`distances` are spaces x objects x sample, as shares of each space's spread.

        `counted` is objects x sample, or one row for all: 0 for a pair that is no evidence.
        """
        aspects, shape = kernel_aspects(spaces), distances.shape[1:]
        kernels = np.zeros((len(aspects), *shape), np.float32)
        levels = np.ones(kernels.shape[:2], np.float32)
        total = np.maximum(counted @ sample.stands_for, 1)

        def fill(index: int, squared: Floats, width: float, floor: float = 0.0) -> None:
            kernel = np.clip(squared, floor, floor + _FARTHEST * width, out=kernels[index])
            kernel -= floor
            kernel *= -1 / width
            np.exp(kernel, out=kernel)
            kernel *= counted
            levels[index] = np.maximum(kernel @ sample.stands_for / total, 1e-30)
            kernel /= levels[index][:, None]

        by_space = zip(distances, spaces.values(), strict=True)
        own = [(squared, width, space.floor) for squared, space in by_space for width in space.widths]
        for index, arguments in enumerate(own):
            fill(index, *arguments)
        kernels[-1] = counted
        if sizes is None:
            return cls(kernels, levels, np.zeros((shape[0], 0), np.float32))

        shapes = [index for index, aspect in enumerate(aspects) if aspect == "shape"] or [-1]
        of_its_kind = (sum(kernels[index] for index in shapes) / len(shapes)) ** 2 * sample.named
        relative = sizes - (of_its_kind @ sample.kind_sizes + 0.1 * sizes) / (of_its_kind.sum(1)[:, None] + 0.1)
        scale = np.sqrt(sample.named @ sample.relative_sizes**2 / (sample.named.sum() + 1e-6)) + 1e-12
        these, those = np.tanh(relative / scale), np.tanh(sample.relative_sizes / scale)
        fill(-3, squared_distances(these, those) / these.shape[1], _RELATIVE_WIDTH)
        fill(-2, squared_distances(these[:, -1:], those[:, -1:]), _RELATIVE_WIDTH)
        return cls(kernels, levels, relative)


def log_ratios(near_word: Floats, near_denial: Floats, uses: Floats, near_any: Floats, total: Floats | float) -> Floats:
    """How much likelier an object is among a word's referents than among anyone's, smoothed towards no difference."""
    smoothing = float(np.interp(np.max(total), _REFERENTS, _SMOOTHING))
    support = near_word + smoothing
    ratios = support / (np.maximum(uses, 0) * (near_any + _BACKGROUND) / (total + _BACKGROUND) + smoothing)
    logs: Floats = np.log(_NOISE + (1 - _NOISE) * ratios * support / (support + _DENIAL * near_denial))
    return logs


def kernel_weights(gains: Floats, uses: Floats, is_name: Floats, aspects: list[str]) -> Floats:
    """Words x kernels: how much each word is about each kernel.

    gains: words x kernels, the summed log ratios of each word's own referents.
    is_name: the share of each word's uses that were as a name.
    """
    names = is_name[:, None]
    pooled = _POOLED * (is_name @ gains) / (is_name @ uses + 5)
    logits = (gains + names * pooled) * (_TEMPER[0] + names * (_TEMPER[1] - _TEMPER[0]))
    logits += _SYNTAX * (1 - 2 * names) * [aspect == "colour" for aspect in aspects]
    logits[:, -1] += _NOTHING
    weights: Floats = np.exp(logits - logits.max(1, keepdims=True))
    weights /= weights.sum(1, keepdims=True)
    return weights


def as_column(logs: Floats) -> Floats:
    """A lattice's column from blended log ratios, at even odds beforehand."""
    return logistic(_SHARPNESS * logs)


def logistic(logits: Floats) -> Floats:
    probabilities: Floats = (1 + np.tanh(logits / 2)) / 2
    return probabilities
