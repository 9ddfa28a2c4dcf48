"""How names stand to one another: "block" covers "cube" and "arch", and "mug" may mean the same as "cup"."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from grounding_nodes.learning.vectors import squared_distances
from grounding_nodes.world.arrays import Floats, Ints

_EXAMPLES = 32  # of each name
_CENTRED = 3  # examples of each name, to find the names near another
_NEIGHBOURS = 12  # names
_ENOUGH = 3  # examples
_TIGHTER = 0.87  # of the wider name's spread
_MUCH_TIGHTER = 0.6
_INSIDE = 0.8  # of the narrower name's spread
_ACCOUNTED_FOR = 0.3  # of the wider name's examples
_SAME = 0.1  # how much farther apart two synonyms' examples may be than each one's own, as a share


@dataclass(frozen=True)
class _Kind:
    vectors: Floats
    centre: Floats
    scatter: float  # twice the summed squared distances from the centre

    @property
    def spread(self) -> float:
        """The mean squared distance between two examples, drawn towards the usual while they are few."""
        return (self.scatter + 1) / len(self.vectors)


class Taxonomy:
    """Judges a name by where its examples lie among those of the nearest other names, when first asked about it."""

    def __init__(self, examples: Mapping[int, Ints], vectors: Callable[[Ints], Floats]) -> None:
        self._examples = examples
        self._names = list(examples)
        self._vectors = vectors
        self._kinds: dict[int, _Kind] = {}
        self._covered: dict[int, list[int]] = {}

    def covered(self, name: int) -> list[int]:
        """The narrower names that account for much of this one's examples, if there are such."""
        if name not in self._covered:
            self._covered[name] = self._narrower(self._kind(name)) if len(self._examples[name]) >= _ENOUGH else []
        return self._covered[name]

    def spread(self, name: int) -> float:
        return self._kind(name).spread

    def usual_spread(self, names: Sequence[int]) -> float:
        kinds = list(map(self._kind, names))
        return (sum(kind.scatter for kind in kinds) + 3) / (sum(len(kind.vectors) - 1 for kind in kinds) + 3)

    def same(self, name: int, other: int) -> bool:
        """Whether two names' examples are no farther from each other than from their own."""
        one, two = self._kind(name), self._kind(other)
        sizes = len(one.vectors), len(two.vectors)
        if min(sizes) < 2 or max(sizes) < _ENOUGH:
            return False
        spread = (one.scatter + two.scatter) / (sum(sizes) - 2)
        by_chance = spread / 2 * (1 / sizes[0] + 1 / sizes[1])
        return bool(((one.centre - two.centre) ** 2).sum() <= by_chance + _SAME * spread)

    @cached_property
    def _centres(self) -> Floats:
        groups = [evenly(rows, _CENTRED) for rows in self._examples.values()]
        sizes = np.array(list(map(len, groups)))
        sums = np.add.reduceat(self._vectors(np.concatenate(groups)), np.cumsum(sizes) - sizes)
        centres: Floats = sums / sizes[:, None].astype(np.float32)
        return centres

    def _narrower(self, wide: _Kind) -> list[int]:
        order = np.argsort(squared_distances(wide.centre[None], self._centres)[0], kind="stable")
        names = [self._names[index] for index in order[: _NEIGHBOURS + 1]]
        kinds = {name: kind for name in names if (kind := self._kind(name)).spread < _TIGHTER * wide.spread}
        if not kinds:
            return []
        depth = np.array([squared_distances(wide.vectors, k.vectors).min(1) / k.spread for k in kinds.values()])
        inside = dict(zip(kinds, depth < _INSIDE, strict=True))
        found = [name for name in kinds if inside[name].any()]
        # A name that was heard once may be a slip, or a rare word for the same things.
        proof = [name for name in found if len(kinds[name].vectors) > 1]
        held = np.any([inside[name] for name in proof], axis=0)
        if len(proof) == 1:
            clear = held.sum() > 1 and kinds[proof[0]].spread < _MUCH_TIGHTER * wide.spread
            return found if clear and held.mean() >= _ACCOUNTED_FOR / 2 else []
        return found if proof and held.mean() >= _ACCOUNTED_FOR else []

    def _kind(self, name: int) -> _Kind:
        if name not in self._kinds:
            vectors = self._vectors(evenly(self._examples[name], _EXAMPLES))
            centre = vectors.mean(0)
            self._kinds[name] = _Kind(vectors, centre, 2 * float(((vectors - centre) ** 2).sum()))
        return self._kinds[name]


def evenly(rows: Ints, count: int) -> Ints:
    """At most `count`, from first to last."""
    return rows if len(rows) <= count else rows[np.linspace(0, len(rows) - 1, count).astype(int)]
