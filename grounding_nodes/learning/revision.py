"""Learning across scenes: let each demonstration's reading follow from the others', and repeat."""

import numpy as np

from grounding_nodes.learning.evidence import NEGATED, Evidence, indices
from grounding_nodes.learning.lattice import Lattices, teaching_counts
from grounding_nodes.learning.selection import Selection
from grounding_nodes.learning.spaces import SIZE
from grounding_nodes.learning.tallies import Tallies
from grounding_nodes.learning.words import Likeness, as_column, kernel_weights, log_ratios, votes
from grounding_nodes.world.arrays import Floats, Ints

_ROUNDS, _ROUNDS_AFRESH = 4, 12
_DAMPING = 0.3


def revise(evidence: Evidence, selection: Selection, overspecification: float, afresh: bool) -> None:
    """Give the selected demonstrations new log ratios and new beliefs. `afresh`: set their old beliefs aside first."""
    tallies, rows = Tallies(evidence), selection.revised_rows
    cells = indices(*(record.cells for record in selection.revised))
    places = np.full(len(tallies.votes), -1)  # of each stored row among those read
    places[selection.rows] = np.arange(len(selection.rows))
    objects, words = places[evidence.cell_rows.values[cells]], evidence.cell_words.values[cells]
    affirmed = evidence.cell_roles.values[cells] != NEGATED
    refitted = np.flatnonzero(np.isin(words, [evidence.numbers[word] for word in selection.refitted]))
    models = _WordModels(tallies, selection, places, cells[refitted])
    lattices = Lattices(
        [(teaching_counts(r.phrase, len(r.prior)), r.prior, len(r.phrase.words)) for r in selection.revised]
    )

    logs, beliefs = evidence.cell_logs.values[cells], evidence.beliefs.values[rows]
    touched = np.unique(words)
    of_word = (words == touched[:, None]) & affirmed
    gains, uses = tallies.gains.copy(), tallies.uses.copy()
    other_gains = gains[touched] - of_word * votes(beliefs)[objects] @ logs
    other_uses = uses[touched] - of_word @ votes(beliefs)[objects]
    if afresh:
        beliefs = lattices.beliefs(np.full(len(cells), 0.5), overspecification).astype(np.float32)
    for _ in range(_ROUNDS_AFRESH if afresh else _ROUNDS):
        cast = votes(beliefs)
        logs[refitted] = models.logs(cast)
        gains[touched] = other_gains + of_word * cast[objects] @ logs
        uses[touched] = other_uses + of_word @ cast[objects]
        weights = kernel_weights(gains, uses, tallies.is_name, evidence.aspects)
        columns = as_column(np.where(affirmed, 1, -1) * (weights[words] * logs).sum(1))
        renewed = lattices.beliefs(columns, overspecification)
        beliefs = (_DAMPING * beliefs + (1 - _DAMPING) * renewed).astype(np.float32)
    evidence.cell_logs.values[cells] = logs
    evidence.relative_sizes.values[rows] = models.relative_sizes
    evidence.believe(rows, renewed)


class _WordModels:
    """Some cells' log ratios, as the revised objects' votes change. A demonstration is no evidence for itself."""

    def __init__(self, tallies: Tallies, selection: Selection, places: Ints, cells: Ints) -> None:
        evidence, count = tallies.evidence, len(selection.revised_rows)
        words, self._columns = np.unique(evidence.cell_words.values[cells], return_inverse=True)
        self._objects = places[evidence.cell_rows.values[cells]]
        self._affirmed = evidence.cell_roles.values[cells] != NEGATED
        self._owners = places[evidence.owners.values[selection.revised_rows]]
        self._denials = len(words) * any(record.phrase.negated for record in selection.read)  # their first column

        # A row for each object read. A column for each word, for each word's denial if there is any, and for anything.
        said = np.zeros((len(selection.rows), len(words) + self._denials + 1), np.float32)
        read = indices(*(record.cells for record in selection.read))
        read = read[np.isin(evidence.cell_words.values[read], words) & (places[evidence.cell_rows.values[read]] >= 0)]
        columns = np.searchsorted(words, evidence.cell_words.values[read])
        said[
            places[evidence.cell_rows.values[read]],
            columns + len(words) * (evidence.cell_roles.values[read] == NEGATED),
        ] = 1
        said[:, -1] = selection.stands_for

        likeness = _likeness(tallies, selection)
        settled = said[count:] * tallies.votes[selection.rows[count:], None]
        self.relative_sizes = likeness.relative_sizes
        self._said, self._settled_totals = said[:count], settled.sum(0)
        self._near_settled = likeness.kernels[:, :, count:] @ settled
        self._among_revised = np.ascontiguousarray(likeness.kernels[:, :, :count]).reshape(-1, count)

    def logs(self, cast: Floats) -> Floats:
        """Cells x kernels."""
        weighted, objects, columns = self._said * cast[:, None], self._objects, self._columns
        near = self._near_settled + (self._among_revised @ weighted).reshape(self._near_settled.shape)
        totals = self._settled_totals + weighted.sum(0)
        own = np.bincount(self._owners, cast).astype(np.float32)[self._owners[objects]]
        denied = near[:, objects, columns + self._denials] if self._denials else np.zeros(1, np.float32)
        uses = totals[columns] - own * self._affirmed
        return log_ratios(near[:, objects, columns], denied, uses, near[:, objects, -1], totals[-1] - own).T


def _likeness(tallies: Tallies, selection: Selection) -> Likeness:
    vectors, owners, rows = tallies.evidence.vectors, tallies.evidence.owners.values, selection.revised_rows
    distances = vectors.distances(vectors.rows(rows), selection.rows)
    distances /= vectors.spreads()[:, None, None]
    return Likeness.of(
        distances,
        vectors.spaces,
        vectors.of(SIZE, rows) if SIZE in vectors.spaces else None,
        tallies.sample(selection.rows, selection.stands_for),
        (owners[rows, None] != owners[selection.rows]).astype(np.float32),
    )
