"""The default way of learning: a belief over each demonstration's referents, revised as the evidence comes."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from grounding_nodes.learning.evidence import Demonstration, Evidence, Record
from grounding_nodes.learning.knowledge import Knowledge
from grounding_nodes.learning.lattice import best_reading, count_weights, referent_beliefs, teaching_counts
from grounding_nodes.learning.log import MAX_WORDS
from grounding_nodes.learning.methods import Recognition
from grounding_nodes.learning.revision import revise
from grounding_nodes.learning.selection import Selection
from grounding_nodes.learning.trellis import Partitions
from grounding_nodes.learning.usage import Usage
from grounding_nodes.learning.words import as_column
from grounding_nodes.world.arrays import Floats
from grounding_nodes.world.config.learning import LearningConfig
from grounding_nodes.world.phrases import NounPhrase
from grounding_nodes.world.scenes import Features

_HARDLY_HEARD, _TEMPER = 0.25, 0.4
_EVEN_ODDS = 0.02  # the truth at which a thing asked for is as likely out of view as in it
_A_SENTENCE = 8  # demonstrations; more than this at once are a whole lesson
_PASSES_OVER_A_LESSON = 2
_AFRESH_EVERY = 8  # demonstrations. Early mistakes can bear one another out, and no later sentence would part them.


class Revising:
    def __init__(self, config: LearningConfig, evidence: Evidence) -> None:
        self._overspecification = config.overspecification
        self._evidence = evidence
        self._unread: dict[str, dict[str, None]] = {}  # for each word that has changed, its new demonstrations
        self._knowledge: Knowledge | None = None

    @property
    def usage(self) -> Usage:
        return self._current().usage

    def learn(self, shown: Demonstration) -> None:
        logs = self._current().kernel_logs(shown.phrase.words, shown.features) if self._evidence.records else None
        record = self._add(shown)
        if logs is not None:
            self._evidence.logs(record)[:] = logs
        self._believe(record, self._taught_fits(record, self._knowledge))

    def recall(self, shown: Demonstration, state: bytes) -> None:
        record = self._evidence.add(shown)
        if not self._evidence.restore(record, state):
            self._note(record)
            self._believe(record, self._taught_fits(record, None))

    def remove(self, key: str) -> None:
        for word in self._evidence.remove(key).phrase.words:
            self._unread.setdefault(word, {}).pop(key, None)

    def revise(self) -> dict[str, bytes]:
        """A sentence costs one revision. A lesson that arrives at once costs a few for each word."""
        evidence, unread, self._unread = self._evidence, self._unread, {}
        at_once = len({key for keys in unread.values() for key in keys}) > _A_SENTENCE
        afresh = not at_once and len(evidence.records) % _AFRESH_EVERY == 0
        revised: dict[str, None] = {}
        for _ in range(_PASSES_OVER_A_LESSON if at_once else 1):
            left = {word: list(keys) for word, keys in unread.items() if evidence.uses.get(word)}
            while focus := list(islice(left, 1 if at_once else MAX_WORDS)):
                selection = Selection(evidence, focus, (key for word in focus for key in left[word]))
                revise(evidence, selection, self._overspecification, afresh)
                done = dict.fromkeys(record.key for record in selection.revised)
                revised |= done
                for word in selection.refitted & left.keys():
                    left[word] = [key for key in left[word] if key not in done]
                    if not left[word]:
                        del left[word]
        return {key: evidence.state(evidence.records[key]) for key in revised}

    def reading(self, record: Record) -> list[int]:
        return best_reading(self._evidence.beliefs.values[record.rows], record.phrase.quantifier)

    def resolve(self, phrase: NounPhrase, objects: Sequence[Features], prior: Floats) -> Floats:
        counts = count_weights(phrase.quantifier, len(prior))
        return self._posterior(self._current().fits(phrase, objects), counts, prior)

    def columns(self, phrase: NounPhrase, objects: Sequence[Features]) -> list[Partitions]:
        return list(map(Partitions.independent, self._current().fits(phrase, objects)))

    def taught_columns(self, record: Record) -> list[Partitions]:
        return list(map(Partitions.independent, self._taught_fits(record, self._current())))

    def truths(self, words: Sequence[str], objects: Sequence[Features]) -> Floats:
        return self._current().truths(words, objects)

    def unseen(self, words: Sequence[str], truths: Floats) -> float:
        """By the object whose worst word fits best. A word hardly heard does not overrule one that is well known."""
        uses = np.array([len(self._evidence.uses.get(word, ())) or np.inf for word in words])
        doubt = np.where(4 * uses < uses.max(), _HARDLY_HEARD / uses**2, 0)
        best = float(np.maximum(truths, doubt[:, None]).min(0).max())
        against, in_favour = ((1 - best) * _EVEN_ODDS) ** _TEMPER, (best * (1 - _EVEN_ODDS)) ** _TEMPER
        return float(against / (against + in_favour))

    def recognise(self, objects: Sequence[Features]) -> list[Recognition]:
        return self._current().recognise(objects)

    def _current(self) -> Knowledge:
        if self._knowledge is None or self._knowledge.version != self._evidence.version:
            self._knowledge = Knowledge(self._evidence, self._knowledge)
        return self._knowledge

    def _add(self, shown: Demonstration) -> Record:
        record = self._evidence.add(shown)
        self._note(record)
        return record

    def _note(self, record: Record) -> None:
        for word in record.phrase.words:
            self._unread.setdefault(word, {})[record.key] = None

    def _taught_fits(self, record: Record, knowledge: Knowledge | None) -> Floats:
        """By the other demonstrations alone."""
        logs, phrase = self._evidence.logs(record), record.phrase
        blended = (logs * knowledge.weights(phrase.words)[:, None]).sum(2) if knowledge else logs.mean(2)
        blended[len(phrase.descriptors) :] *= -1
        return as_column(blended)

    def _believe(self, record: Record, fits: Floats) -> None:
        counts = teaching_counts(record.phrase, len(record.prior))
        self._evidence.believe(record.rows, self._posterior(fits, counts, record.prior))

    def _posterior(self, fits: Floats, counts: Floats, prior: Floats) -> Floats:
        beliefs: Floats = referent_beliefs(fits[None], counts[None], prior[None], self._overspecification)[0]
        return beliefs
