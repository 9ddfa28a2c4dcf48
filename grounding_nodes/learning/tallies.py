"""Each word's totals over all the evidence, as of one moment."""

from functools import cached_property

import numpy as np
from scipy import sparse

from grounding_nodes.learning.evidence import MODIFIER, NAME, Evidence
from grounding_nodes.learning.spaces import NOTHING, SIZE
from grounding_nodes.learning.vectors import Rows
from grounding_nodes.learning.words import Sample, kernel_weights, votes
from grounding_nodes.world.arrays import Floats, Mask

_BELIEVED = 0.6
_GAIN_NEEDED = 0.15  # mean log ratio of a word's own referents
_USES_TO_TELL = 5.0
_SAID_OF_MOST = 0.5  # a word said of most things may just be true of all that was shown


class Tallies:
    """Arrays are by word number."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.votes = votes(evidence.beliefs.values)
        words, roles, count = evidence.cell_words.values, evidence.cell_roles.values, len(evidence.numbers)
        cell_votes = self.votes[evidence.cell_rows.values] * ((roles == MODIFIER) | (roles == NAME))
        by_word = sparse.csc_matrix((cell_votes, words, np.arange(len(words) + 1)), (count, len(words)))
        self.gains: Floats = by_word @ evidence.cell_logs.values
        self.uses: Floats = np.bincount(words, cell_votes, count).astype(np.float32)
        self.is_name = evidence.name_shares()

    @cached_property
    def weights(self) -> Floats:
        return kernel_weights(self.gains, self.uses, self.is_name, self.evidence.aspects)

    @cached_property
    def ignored(self) -> Mask:
        """Modifiers that have been heard often enough to tell that they are about nothing visible."""
        flat = self.gains.max(1) < _GAIN_NEEDED * self.uses
        tested = (self.uses >= _USES_TO_TELL) & (self.uses < _SAID_OF_MOST * self.votes.sum())
        ignored: Mask = flat & tested & (self.is_name < 0.5)
        return ignored

    @cached_property
    def about(self) -> list[str]:
        aspects = sorted(set(self.evidence.aspects) - {NOTHING})
        shares = self.weights @ (np.array(self.evidence.aspects)[:, None] == aspects)
        return [NOTHING if flat else aspects[best] for best, flat in zip(shares.argmax(1), self.ignored, strict=True)]

    @cached_property
    def examples(self) -> sparse.csr_matrix:
        """Words x rows: the objects that each word is believed to have been said of."""
        return self._believed(self.evidence.said())

    @cached_property
    def denials(self) -> sparse.csr_matrix:
        return self._believed(self.evidence.said(denied=True))

    def sample(self, rows: Rows, stands_for: Floats) -> Sample:
        evidence = self.evidence
        relative = evidence.relative_sizes.values
        cells = np.flatnonzero(evidence.cell_roles.values == NAME)
        named_rows, names = evidence.cell_rows.values[cells], evidence.cell_words.values[cells]
        kind_sizes, named = np.zeros_like(relative), np.zeros(len(relative), np.float32)
        named[named_rows] = weights = self.votes[named_rows]
        if SIZE in evidence.vectors.spaces:
            totals = np.bincount(names, weights)[names] + 1e-9
            for axis, sizes in enumerate(evidence.vectors.of(SIZE, named_rows).T):
                kind_sizes[named_rows, axis] = np.bincount(names, weights * sizes)[names] / totals
        return Sample(stands_for, relative[rows], kind_sizes[rows], named[rows])

    def _believed(self, said: sparse.csr_matrix) -> sparse.csr_matrix:
        believed = said.copy()
        believed.data *= self.evidence.beliefs.values[believed.indices] > _BELIEVED
        believed.eliminate_zeros()
        return believed
