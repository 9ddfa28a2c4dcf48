"""Which kind of thing an object is, if it is of any kind known."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from grounding_nodes.learning.tallies import Tallies
from grounding_nodes.learning.taxonomy import Taxonomy, evenly
from grounding_nodes.learning.vectors import Vectors
from grounding_nodes.learning.words import logistic
from grounding_nodes.world.arrays import Floats, Ints, Mask

_EMBEDDED = {"appearance": 1.2, "form": 0.7, "zernike": 2.5}  # a factor on each space
_SCALE = 2.2  # the mean squared distance between two objects that these give; other spaces are brought to it
_BESIDE_EMBEDDINGS = 0.4
_COLOUR, _SOLID = "colour_histogram", "solid"  # they part kinds that the embeddings take for one
_RIDGE = 0.02
_WHITENED_NAMES, _WHITENED_EXAMPLES = 16, 10
_NAMES_COMPARED, _EXAMPLES_COMPARED = 8, 10
_BETWEEN = 0.3  # the price of a point between a kind's examples, or beyond them, against their mean

_NO_RIVAL = 1.2  # the distance to a second kind, where there is none or it is farther
_TIGHTEST = 0.15  # spread of a kind
_SOFTNESS = 0.03  # between kinds
_THE_SAME = 0.03  # this very thing was called both
_CLEARLY_NEARER = 0.25
_FAMILIAR_BELOW, _FAMILIAR_SOFTNESS = 0.88, 0.06  # for a wider name


class _Signs(NamedTuple):
    """What speaks for an object's being of the nearest kind."""

    distance: float
    rival: float  # the distance to the next kind
    usual_spread: float  # of kinds in this lexicon
    repainted: float  # a new colour accounts for some distance, in a kind that comes in many
    unlikeness: float  # by the name's word model
    colour_gap: float = 0.0  # to the kind's nearest example
    relative_colour_gap: float = 0.0  # against how much the kind's colour varies
    solid_gap: float = 0.0  # the same for its shape in depth
    constant: float = 1.0


# Logistic coefficients. benchmarks/learning.py checks their calibration.
_KNOWN = _Signs(
    distance=-7.4,
    rival=5.55,
    usual_spread=5.5,
    repainted=6.1,
    unlikeness=0.0,
    colour_gap=-2.35,
    relative_colour_gap=1.0,
    solid_gap=-0.3,
    constant=-13.25,
)
_KNOWN_IN_ANY_SPACES = _Signs(distance=-6.4, rival=6.0, usual_spread=3.6, repainted=3.8, unlikeness=-2.3, constant=-8.2)


@dataclass(frozen=True)
class Naming:
    """By word number."""

    categories: dict[int, float]  # P(c|r); what is missing from 1 is the belief that it is none of them
    names: dict[int, float]  # P(the name is true of it), wider names and synonyms included


class Namer:
    """Measures to the space between each name's nearest examples, blind to how one kind's examples differ."""

    def __init__(self, tallies: Tallies, told: Mapping[int, Collection[int]]) -> None:
        """`told` has the narrower names of each name that the tutor said is wider."""
        self._vectors, self._told = tallies.evidence.vectors, told
        scales = _scales(tallies)
        self._stored = partial(_stored, self._vectors, scales)
        self._joined = partial(_joined, self._vectors, scales)
        self._squared_scales = np.array([scales.get(space, 0) ** 2 for space in self._vectors.spaces], np.float32)
        self._spreads = self._vectors.spreads()
        self._names = np.flatnonzero((tallies.is_name >= 0.5) & (np.diff(tallies.examples.indptr) > 0))
        examples = tallies.examples[self._names]
        self._rows, self._starts = examples.indices, examples.indptr
        self._examples = dict(zip(self._names.tolist(), np.split(self._rows, self._starts[1:-1]), strict=False))
        self._taxonomy = Taxonomy(self._examples, self._stored)

    def covered(self, name: int) -> set[int]:
        """The narrower names, found or told."""
        return {*(self._taxonomy.covered(name) if name in self._examples else ()), *self._told.get(name, ())}

    def spread(self, name: int) -> float | None:
        """How much the name's examples vary, if it has any."""
        return self._taxonomy.spread(name) if name in self._examples else None

    def name(self, vector: Floats, distances: Floats, unlikeness: Floats, denied: Mask) -> Naming:
        """For one object, with its distances to every stored row in each space, and what each word makes of it."""
        near = self._nearest(vector, distances) if self._examples else {}
        near = {name: distance for name, distance in near.items() if not denied[name]}
        wide = {name: kinds for name in near if (kinds := self.covered(name))}
        groups: dict[int, list[int]] = {}
        for name in sorted(
            near.keys() - wide.keys(), key=lambda name: (-len(self._examples[name]), -self._examples[name][-1])
        ):
            same = next(
                (
                    other
                    for other in groups
                    if max(near[name], near[other]) < _THE_SAME or self._taxonomy.same(name, other)
                ),
                name,
            )
            groups.setdefault(same, []).append(name)

        apart = {first: min(near[name] for name in group) for first, group in groups.items()}
        categories = self._beliefs(apart, distances, unlikeness)
        names = {name: categories[first] for first, group in groups.items() for name in group}
        for name, kinds in wide.items():
            distance = min(near[each] for each in (name, *kinds) if each in near)
            familiar = float(logistic(np.array((_FAMILIAR_BELOW - distance) / _FAMILIAR_SOFTNESS)))
            within = sum(categories.get(kind, 0) for kind in kinds)
            if (
                distance > min(near.values()) + _CLEARLY_NEARER
            ):  # it may well be of a kind that the name is never used for
                familiar *= 1 - (sum(categories.values()) - within)
            names[name] = max(familiar, within)
        return Naming(categories, names)

    def _beliefs(self, apart: Mapping[int, float], distances: Floats, unlikeness: Floats) -> dict[int, float]:
        if not apart:
            return {}
        near, kind = np.array(list(apart.values())), min(apart, key=apart.__getitem__)
        first, second = np.sort(np.append(near, np.inf))[:2]
        signs = _Signs(
            distance=np.log(first + 0.05),
            rival=min(second, _NO_RIVAL),
            usual_spread=np.log(max(self._usual_spread, _TIGHTEST)),
            repainted=self._repainted(kind, distances),
            unlikeness=np.log1p(unlikeness[kind]),
        )
        coefficients = _KNOWN_IN_ANY_SPACES
        if self._vectors.spaces.keys() >= {_COLOUR, _SOLID}:
            (colour, colours), (solid, solids) = (self._gap(kind, space, distances) for space in (_COLOUR, _SOLID))
            signs = signs._replace(
                colour_gap=np.log(colour + 0.03),
                relative_colour_gap=np.log(colour / colours + 0.1),
                solid_gap=np.log(solid / solids + 0.1),
            )
            coefficients = _KNOWN
        shares = np.exp((first - near) / _SOFTNESS) * np.sqrt([len(self._examples[name]) for name in apart])
        return dict(zip(apart, (logistic(np.dot(coefficients, signs)) * shares / shares.sum()).tolist(), strict=True))

    def _repainted(self, kind: int, distances: Floats) -> float:
        """How new the object's colour is to the kind, times how much the kind's colour varies."""
        spaces = [name for name, space in self._vectors.spaces.items() if space.about == "colour"]
        if not spaces:
            return 0.0
        gap, variety = self._gap(kind, spaces[-1], distances)
        return min(gap, 1.5) * min(variety, 1)

    def _gap(self, kind: int, space: str, distances: Floats) -> tuple[float, float]:
        """The distance to the kind's nearest example, and between two examples, as shares of the space's spread."""
        index, rows = list(self._vectors.spaces).index(space), self._examples[kind]
        examples, spread = self._vectors.of(space, evenly(rows, _WHITENED_EXAMPLES * 2)), self._spreads[index]
        variety = 2 * examples.var(0).sum() / spread + 0.5 / len(examples)
        return float(distances[index, rows].min() / spread), float(variety)

    def _nearest(self, vector: Floats, distances: Floats) -> dict[int, float]:
        """Only the names and examples that are near before whitening are compared after it."""
        rough = (self._squared_scales @ distances)[self._rows]
        places = np.argsort(np.minimum.reduceat(rough, self._starts[:-1]), kind="stable")[:_NAMES_COMPARED]
        spans = [slice(self._starts[place], self._starts[place + 1]) for place in places]
        groups = [self._rows[span][np.argsort(rough[span], kind="stable")[:_EXAMPLES_COMPARED]] for span in spans]
        offsets = self._stored(np.concatenate(groups)) - self._joined(vector[None])
        varied = offsets @ self._variation.T
        near, start = {}, 0
        for name, group in zip(self._names[places].tolist(), groups, strict=True):
            own = slice(start, start := start + len(group))
            gram = offsets[own] @ offsets[own].T - varied[own] @ varied[own].T + _BETWEEN * np.eye(len(group))
            distance = 1 / np.linalg.solve(gram, np.ones(len(group))).sum() - _BETWEEN / len(group)
            near[name] = max(float(distance), 0) / (1 + 1 / len(group))  # few examples leave the kind's centre unsure
        return near

    @cached_property
    def _kinds(self) -> list[int]:
        """The commonest narrow names with several examples."""
        commonest = sorted(self._examples, key=lambda name: -len(self._examples[name]))[:_WHITENED_NAMES]
        return [name for name in commonest if len(self._examples[name]) > 1 and not self.covered(name)]

    @cached_property
    def _usual_spread(self) -> float:
        return self._taxonomy.usual_spread(self._kinds)

    @cached_property
    def _variation(self) -> Floats:
        """V, with I - V'V = (I + D'D / ridge)^-1 for the deviations D of examples from their kind's mean (Woodbury)."""
        groups = [self._stored(evenly(self._examples[name], _WHITENED_EXAMPLES)) for name in self._kinds]
        deviations = np.concatenate([self._stored(self._rows[:1]) * 0, *(group - group.mean(0) for group in groups)])
        gram = deviations @ deviations.T
        ridge = max(_RIDGE, 4 / deviations.shape[1]) * np.trace(gram) + 0.01
        factor = cholesky(gram + ridge * np.eye(len(gram), dtype=np.float32), lower=True, check_finite=False)
        variation: Floats = solve_triangular(factor, deviations, lower=True, check_finite=False)
        return variation


def _stored(vectors: Vectors, scales: Mapping[str, float], rows: Ints) -> Floats:
    return _joined(vectors, scales, vectors.rows(rows))


def _joined(vectors: Vectors, scales: Mapping[str, float], batch: Floats) -> Floats:
    return np.hstack([batch[:, vectors.places[space]] * scale for space, scale in scales.items()])


def _scales(tallies: Tallies) -> dict[str, float]:
    """A factor on each space. Those that are not the robot's own count as far as names are about them."""
    vectors = tallies.evidence.vectors
    of_names = (tallies.is_name * (tallies.uses + 1e-6)) @ tallies.weights + 1e-12
    ends = np.cumsum([len(space.widths) for space in vectors.spaces.values()])
    shares = np.add.reduceat(of_names[: ends[-1]], np.append(0, ends[:-1])) / of_names[: ends[-1]].sum()
    embedded = all(name in vectors.spaces and vectors.spaces[name].spread for name in _EMBEDDED)
    scales = {
        name: float(np.sqrt(_SCALE * (_BESIDE_EMBEDDINGS if embedded else 1) * share / spread))
        for (name, space), share, spread in zip(vectors.spaces.items(), shares, vectors.spreads(), strict=True)
        if share >= 0.1 * shares.max() and not (embedded and space.about == "colour")
    }
    return scales | (_EMBEDDED if embedded else {})
