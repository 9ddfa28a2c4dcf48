"""The reference lattice (Perera and Allen, section 4), summed exactly without listing its paths.

A path takes one partition from each descriptor's column, and its referents are their intersection. Word models
give each object its own probability, so a partition's probability is a product over objects. Only two things tie
the objects together: whether an edge is overspecified, and how many referents remain.

An edge weighs `1 - o`, plus `2o - 1` if no object drops out on it. Multiplying that out gives one term for each
subset of the edges, and within a term the objects are independent. Counting referents is then a convolution.
The cost is 2^(columns - 1) * objects^2, where there are 2^(columns * objects) paths.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product
from math import comb

import numpy as np

from grounding_nodes.world.arrays import Floats, Mask
from grounding_nodes.world.phrases import NounPhrase, Quantifier

# The price of each object that fits the words beyond those meant: "the" denies it, and "a" merely suggests not.
_SURPLUS = {True: 0.05, False: 0.3}
_PADDING = 12  # objects: lattices that differ by more are batched apart
_ASTRAY = 0.05  # the odds that a teaching sentence is wrong, or about something out of view


def count_weights(quantifier: Quantifier, objects: int) -> Floats:
    """The quantifier's constraint, as a weight on each number of referents from 0 to `objects`."""
    counts = np.arange(objects + 1)
    surplus = np.maximum(counts - (objects if quantifier.most is None else quantifier.most), 0)
    weights: Floats = (counts >= max(quantifier.least, 1)) * _SURPLUS[quantifier.definite] ** surplus
    return weights


def teaching_counts(phrase: NounPhrase, objects: int) -> Floats:
    """As `count_weights`, but with a chance that no object was meant. Of a lone object, the tutor is trusted."""
    weights, least = count_weights(phrase.quantifier, objects), max(phrase.quantifier.least, 1)
    if objects > 1:
        # 1 / (2^columns - 1) are the odds that an object passes every column when nothing is known.
        weights[0] = _ASTRAY * comb(objects, least) / (2.0 ** len(phrase.words) - 1) ** least
    return weights


def referent_beliefs(columns: Floats, counts: Floats, prior: Floats, overspecification: float) -> Floats:
    """P(each object is a referent), for a batch of lattices of one shape.

    columns: batch x descriptors x objects, the probability that each descriptor is true of each object.
    counts: batch x (objects + 1), from `count_weights`.
    prior: batch x objects, a factor on each referent. With 0 in the first column too, an object is padding.
    """
    intact = _edge_subsets(columns.shape[1])
    terms = np.where(intact, 2 * overspecification - 1, 1 - overspecification).prod(1)
    reaches = np.cumprod(columns, axis=1, dtype=np.float64)
    drops = reaches[:, :-1] - reaches[:, 1:]
    kept = (reaches[:, -1] * prior)[:, None, :, None]
    lost = ((1 - reaches[:, :1]) + ~intact @ drops)[..., None]
    scale = np.maximum((kept + lost).max(1, keepdims=True), 1e-300)  # cancels, and keeps long products in range
    kept, lost = kept / scale, lost / scale

    objects = columns.shape[2]
    before = [np.zeros((len(columns), len(terms), objects + 1))]  # weight of each count among the objects so far
    before[0][..., 0] = terms
    for index in range(objects - 1):
        following = before[-1] * lost[:, :, index]
        following[..., 1:] += before[-1][..., :-1] * kept[:, :, index]
        before.append(following)

    beliefs = np.empty(prior.shape)
    after = np.broadcast_to(counts[:, None], before[0].shape)  # weight of the rest, given each count so far
    for index in reversed(range(objects)):
        as_referent = after[..., 1:] * kept[:, :, index]
        beliefs[:, index] = (before[index][..., :-1] * as_referent).sum((1, 2))
        after = after * lost[:, :, index]
        after[..., :-1] += as_referent
    total = after[..., 0] @ terms
    posterior: Floats = np.clip(beliefs / np.maximum(total, 1e-300)[:, None], 0, 1)
    return posterior


class Lattices:
    """Many lattices, each given as its counts, its prior and its number of columns, and batched by shape."""

    def __init__(self, lattices: Sequence[tuple[Floats, Floats, int]]) -> None:
        sizes = np.array([len(prior) for _, prior, _ in lattices])
        lengths = np.array([length for _, _, length in lattices])
        first_cells, first_objects = np.cumsum(sizes * lengths) - sizes * lengths, np.cumsum(sizes) - sizes
        self._objects = int(sizes.sum())
        by_shape = defaultdict(list)
        for index, (_, prior, length) in enumerate(lattices):
            by_shape[length, len(prior) // _PADDING].append(index)

        self._batches = []
        for (length, _), members in by_shape.items():
            size = sizes[members, None]
            places = np.arange(size.max())
            real = places < size
            # Index -1 is padding: a cell of probability 0, and an object that nobody reads.
            cells = (first_cells[members, None] + size * np.arange(length))[..., None] + places
            objects = np.where(real, first_objects[members, None] + places, -1)
            counts, prior = np.zeros((len(members), len(places) + 1)), np.zeros(real.shape)
            counts[np.arange(len(places) + 1) <= size] = np.concatenate([lattices[index][0] for index in members])
            prior[real] = np.concatenate([lattices[index][1] for index in members])
            self._batches.append((np.where(real[:, None], cells, -1), objects, counts, prior))

    def beliefs(self, cells: Floats, overspecification: float) -> Floats:
        """Every object's belief, from every lattice's columns end to end."""
        padded, beliefs = np.append(cells, 0), np.zeros(self._objects + 1)
        for places, objects, counts, prior in self._batches:
            beliefs[objects] = referent_beliefs(padded[places], counts, prior, overspecification)
        return beliefs[:-1]


def best_reading(beliefs: Floats, quantifier: Quantifier) -> list[int]:
    """The indices of the likeliest referents, as many as the quantifier allows."""
    order = np.argsort(-beliefs, kind="stable")
    count = max(quantifier.least, int((beliefs > 0.5).sum()))
    return sorted(int(index) for index in order[: min(count, quantifier.most or count)])


@cache
def _edge_subsets(columns: int) -> Mask:
    return np.array(list(product((False, True), repeat=columns - 1)), bool)
