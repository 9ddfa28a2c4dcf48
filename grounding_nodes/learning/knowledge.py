"""What the words mean for new objects, as of one moment of the lesson."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from grounding_nodes.learning.evidence import Evidence
from grounding_nodes.learning.methods import Recognition
from grounding_nodes.learning.naming import Namer
from grounding_nodes.learning.spaces import SIZE
from grounding_nodes.learning.tallies import Tallies
from grounding_nodes.learning.usage import Usage
from grounding_nodes.learning.words import Likeness, log_ratios, logistic
from grounding_nodes.world.arrays import Floats
from grounding_nodes.world.phrases import NounPhrase
from grounding_nodes.world.scenes import Features

_REMEMBERED = 32  # objects, besides those last asked about
_TOGETHER = 16  # objects compared at once, which bounds the memory
_UNLIKE = 10.0  # kernel widths from the nearest example; farther says no more
# Logistic coefficients for a word's truth. benchmarks/learning.py checks their calibration.
_MODIFIER = (2.7, 0.6, 2.4, -2.3)  # a constant, the log ratio, more of it while uses are few, and log unlikeness
# A constant, the log ratio, log unlikeness, the kind's spread, the namer's belief, and the log of its doubt of others.
_NAME = (-0.3, 0.1, -2.1, 0.5, 3.8, 0.5)
_BLEND = (0.9, 0.6)  # in a column: of the log ratio, and of the log odds of truth
_STRETCHED = 1.5  # uses at which a modifier's "no" counts half: one seldom heard may fit more than was shown
_SUREST = 12.0  # log odds
_RETOLD = 0.02  # a distance: of an example and a denial that are about as near, the newer holds
_LEAST = 1e-4


@dataclass(eq=False)
class Impression:
    """One object against every word. Arrays are by word number."""

    vector: Floats
    distances: Floats  # spaces x stored rows, squared
    kernel_logs: Floats  # words x kernels
    logs: Floats  # the blended log likelihood ratio
    unlikeness: Floats  # how far the word's nearest examples are, in the widths of its kernels
    undenied: Floats  # a factor that falls to 0 where a negative example is nearer than any positive one
    recognition: Recognition | None = None


class Knowledge:
    """An object's distances to the stored rows never change, so they are taken over from the `earlier` moment."""

    def __init__(self, evidence: Evidence, earlier: "Knowledge | None") -> None:
        self.version = evidence.version
        self._evidence = evidence
        self._tallies = tallies = Tallies(evidence)
        self._narrower = narrower = evidence.narrower()
        # Nothing here refers back to this moment, so its large arrays are freed as soon as the next one begins.
        self._namer = cache(lambda: Namer(tallies, narrower))
        self._seen: dict[bytes, Impression] = {}
        self._distances: dict[bytes, Floats] = earlier._distances if earlier else {}

    @cached_property
    def usage(self) -> Usage:
        namer = self._namer
        return Usage(self._evidence, self._tallies.about, lambda name: namer().covered(name))

    def weights(self, words: Sequence[str]) -> Floats:
        """Words x kernels, with zeros for a word that was not known then."""
        return self._of_words(words, self._tallies.weights)

    def kernel_logs(self, words: Sequence[str], objects: Sequence[Features]) -> Floats:
        """Words x objects x kernels."""
        return self._of_words(words, np.stack([each.kernel_logs for each in self._impressions(objects)], axis=1))

    def fits(self, phrase: NounPhrase, objects: Sequence[Features]) -> Floats:
        """Words x objects: the lattice's columns. They are flat for a word that is unknown or about nothing."""
        impressions, numbers, ignored = self._impressions(objects), self._evidence.numbers, self._tallies.ignored
        logits = np.zeros((len(phrase.words), len(objects)))
        for row, word in zip(logits, phrase.words, strict=True):
            if word in self._evidence and not ignored[numbers[word]]:
                row[:] = [
                    _BLEND[0] * seen.logs[numbers[word]] + _BLEND[1] * self._truth(numbers[word], seen)
                    for seen in impressions
                ]
                stretch = _STRETCHED * (1 - self._tallies.is_name[numbers[word]])
                row[row < 0] /= 1 + stretch / (1 + self._tallies.uses[numbers[word]])
        logits[len(phrase.descriptors) :] *= -1
        return logistic(logits.clip(-_SUREST, _SUREST))

    def truths(self, words: Sequence[str], objects: Sequence[Features]) -> Floats:
        impressions, numbers = self._impressions(objects), self._evidence.numbers
        return logistic(np.array([[self._truth(numbers[word], seen) for seen in impressions] for word in words]))

    def recognise(self, objects: Sequence[Features]) -> list[Recognition]:
        return [each.recognition or self._recognise(each) for each in self._impressions(objects)]

    def _of_words(self, words: Sequence[str], table: Floats) -> Floats:
        numbers = np.array([self._evidence.numbers.get(word, len(table)) for word in words])
        rows = np.zeros((len(words), *table.shape[1:]), table.dtype)
        rows[numbers < len(table)] = table[numbers[numbers < len(table)]]
        return rows

    def _impressions(self, objects: Sequence[Features]) -> list[Impression]:
        vectors = self._evidence.vectors.batch(objects)
        keys = [vector.tobytes() for vector in vectors]
        if new := {key: vector for key, vector in zip(keys, vectors, strict=True) if key not in self._seen}:
            for start in range(0, len(new), _TOGETHER):
                part = list(new)[start : start + _TOGETHER]
                self._seen.update(zip(part, self._compared(np.array([new[key] for key in part]), part), strict=True))
            self._distances |= {key: self._seen[key].distances for key in new}
            for kept in (self._seen, self._distances):
                for key in [key for key in kept if key not in keys][:-_REMEMBERED]:
                    del kept[key]
        return [self._seen[key] for key in keys]

    def _measured(self, vectors: Floats, keys: Sequence[bytes]) -> Floats:
        stored = self._evidence.vectors
        distances = np.empty((len(stored.spaces), len(vectors), len(stored)), np.float32)
        done = np.array([self._distances[key].shape[1] if key in self._distances else 0 for key in keys])
        for start in np.unique(done).tolist():
            objects = np.flatnonzero(done == start)
            distances[:, objects, start:] = stored.distances(vectors[objects], slice(start, None))
            for index in objects.tolist() if start else ():
                distances[:, index, :start] = self._distances[keys[index]]
        return distances

    def _compared(self, vectors: Floats, keys: Sequence[bytes]) -> list[Impression]:
        evidence, tallies, stored = self._evidence, self._tallies, self._evidence.vectors
        distances, present = self._measured(vectors, keys), evidence.present.values
        sizes = vectors[:, stored.places[SIZE]] if SIZE in stored.spaces else None
        shares = distances / stored.spreads()[:, None, None]
        likeness = Likeness.of(shares, stored.spaces, sizes, tallies.sample(slice(None), present), present[None])
        weighted = np.ascontiguousarray((likeness.kernels.reshape(-1, len(present)) * tallies.votes).T)
        shape = -1, *likeness.levels.shape  # words x kernels x objects
        near, denied = ((evidence.said(denied) @ weighted).reshape(shape) for denied in (False, True))
        near_any = likeness.kernels @ tallies.votes
        kernel_logs = log_ratios(near, denied, tallies.uses[:, None, None], near_any, tallies.votes.sum())
        logs = np.einsum("wk,wko->ow", tallies.weights, kernel_logs)
        for wide, kinds in self._narrower.items():
            logs[:, wide] = logs[:, [wide, *kinds]].max(1)
        far = np.clip(-np.log(near[:, :-1] * likeness.levels[:-1] + 1e-30), 0, _UNLIKE)
        unlikeness = np.einsum("wk,wko->ow", tallies.weights[:, :-1], far) / (1.000001 - tallies.weights[:, -1])
        return [
            Impression(
                vectors[i],
                distances[:, i].copy(),
                kernel_logs[..., i],
                logs[i],
                unlikeness[i],
                self._undenied(shares[:, i]),
            )
            for i in range(len(vectors))
        ]

    def _truth(self, word: int, seen: Impression) -> float:
        """Log odds that the tutor would accept the word for the object. That takes less than the robot's saying it."""
        recognition = seen.recognition or self._recognise(seen)
        said = float(recognition.words[word])
        if self._tallies.is_name[word] < 0.5:
            return math.log(max(said, _LEAST) / max(1 - said, _LEAST))
        if (spread := self._namer().spread(word)) is None:
            own = float(self._as_modifiers(seen)[word]) if self._tallies.uses[word] else -_SUREST
        else:
            no_other = math.log(1.02 - max(sum(recognition.categories.values()) - said, 0))
            own = float(np.dot(_NAME, (1, seen.logs[word], np.log1p(seen.unlikeness[word]), spread, said, no_other)))
        narrower = (self._truth(kind, seen) for kind in self._narrower.get(word, ()) if kind not in self._narrower)
        return max([own, *narrower]) + 2 * math.log(max(float(seen.undenied[word]), _LEAST))

    def _as_modifiers(self, seen: Impression) -> Floats:
        base, slope, slope_of_few, unlike = _MODIFIER
        logits: Floats = base + (slope + slope_of_few / (1 + self._tallies.uses)) * seen.logs
        return logits + unlike * np.log1p(seen.unlikeness)

    def _recognise(self, seen: Impression) -> Recognition:
        tallies = self._tallies
        words = logistic(self._as_modifiers(seen))
        words[tallies.ignored | (tallies.is_name >= 0.5) | (tallies.uses == 0)] = 0
        naming = self._namer().name(seen.vector, seen.distances, seen.unlikeness, seen.undenied < 0.5)
        words[list(naming.names)] = list(naming.names.values())
        words *= seen.undenied
        for wide, kinds in self._narrower.items():
            words[wide] = max(words[wide], seen.undenied[wide] * min(words[list(kinds)].sum(), 1))
        categories = {kind: belief * float(seen.undenied[kind]) for kind, belief in naming.categories.items()}
        seen.recognition = Recognition(words, categories)
        return seen.recognition

    def _undenied(self, distances: Floats) -> Floats:
        evidence = self._evidence
        kept = np.ones(len(evidence.numbers))
        if evidence.said(denied=True).nnz:
            widths = [len(space.widths) for space in evidence.vectors.spaces.values()]
            by_kernel = np.repeat(distances, widths, axis=0)
            denied, said = self._tallies.denials, self._tallies.examples
            for word in np.flatnonzero(np.diff(denied.indptr)):
                weights = self._tallies.weights[word, : len(by_kernel)]
                against, in_favour = (
                    min(zip((weights @ by_kernel[:, rows]).tolist(), -rows, strict=True), default=(1.0, 1))
                    for rows in (denied[word].indices, said[word].indices)
                )
                is_newer = against[1] < in_favour[1]
                ratio = (min(in_favour[0], 0.3) + _RETOLD * is_newer) / (against[0] + _RETOLD * (not is_newer) + 1e-4)
                kept[word] = 1 / (1 + (0.8 * ratio) ** 4)
        return kept
