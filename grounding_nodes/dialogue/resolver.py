"""From a reference to objects: the learned words, the built-in ones, the tutor's hand and what was said before."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import pairwise

import numpy as np

from grounding_nodes.dialogue.constraints import Constraints, decided
from grounding_nodes.dialogue.situations import RULED_OUT, Asked, Situation
from grounding_nodes.language.dictionary import lemmas
from grounding_nodes.language.meanings import Constraint, Not, Pointer, Ranked, Reference, Related
from grounding_nodes.language.words import is_a
from grounding_nodes.learning.memory import MAX_WORDS, MEANT, Memory
from grounding_nodes.world.arrays import Floats
from grounding_nodes.world.config import Config
from grounding_nodes.world.layout import Layout
from grounding_nodes.world.phrases import NounPhrase, Quantifier
from grounding_nodes.world.scenes import TableObject
from grounding_nodes.world.utterances import Status

# Odds for the object that the hand draws attention to.
_SHOWN = 200.0  # "this", with a finger on it
_POINTED_AT = 20.0
_JUST_PLACED = 8.0  # "this"; a phrase of its own gets the square root
_FITS = 0.5
_SURELY_UNSEEN = 0.95  # with an unknown word the reply claims nothing, so a weak reading does no harm
_LONG, _ALIKE = 5, 0.82  # letters, and the share of them that a misspelling keeps
_MISSPELT = 0.45  # the most probability for a reading that rests on one: too little for any request
_ANOTHER_WORD = 0.1  # the odds that a word is new, though spelt much like a taught one that fits
_SINGLED_OUT = 0.7  # the share of the belief with which one object is the answer
_NOWHERE = 0.2  # a score of the built-in words below which nothing is there


@dataclass(frozen=True)
class Reading:
    status: Status
    probability: float = 0.0
    referents: tuple[int, ...] = ()  # the best reading, whatever the status
    rivals: tuple[int, ...] = ()  # all that may be meant, the best first
    unknown: tuple[str, ...] = ()
    asked: Asked | None = None


class Resolver:
    """For one sentence."""

    def __init__(self, config: Config, memory: Memory, situation: Situation) -> None:
        self._memory, self._now = memory, situation
        self._objects = situation.scene.objects
        self._ones = np.ones(len(self._objects))
        self.constraints = Constraints(Layout(situation.scene, config.describing), len(self._objects), self.match)

    def read(self, reference: Reference) -> Reading:
        """Resolved means that the words single the objects out. How surely is for the caller to judge."""
        unknown, phrase = tuple(dict.fromkeys(self.unknown(reference))), self._learned(reference.phrase)
        if unknown and not phrase.words and (set(unknown) & set(reference.phrase.words) or not reference.pointer):
            return Reading(Status.UNKNOWN_WORD, unknown=unknown)
        reference = replace(reference, constraints=tuple(filter(self._is_understood, reference.constraints)))
        hints = self._now.vector(self._now.hints, 1.0)
        fits = np.maximum(self._fit(phrase), hints >= MEANT)
        placed = np.maximum(self._placed(reference, fits), hints >= MEANT)
        attended = self.attention(reference)
        # However surely the words fit it, an object is not meant if they also fit one that is far better placed.
        outdone = placed < _NOWHERE * placed[fits >= _FITS].max(initial=0)
        prior = attended * np.maximum(placed, RULED_OUT) * np.where(outdone, RULED_OUT, 1)
        prior /= prior.max()
        lattice = replace(phrase, quantifier=Quantifier())
        beliefs = self._memory.resolve(lattice, self._objects, prior) if phrase.words else prior
        order = np.argsort(-beliefs, kind="stable").tolist()
        only_ranks = all(isinstance(each, Ranked) for each in reference.constraints)  # ties share a rank
        nowhere = _NOWHERE * (placed.max() if only_ranks and placed.max() > RULED_OUT else 1)
        there = [self._objects[index] for index in order if placed[index] >= nowhere and attended[index] > RULED_OUT]
        unseen = float(not there) or (self._memory.unseen(phrase, there) if phrase.words else 0.0)
        missing = unseen >= (_SURELY_UNSEEN if unknown else 0.5) and hints.max() < MEANT
        if missing and not (there and self._nearly_fits(phrase, there[0])):
            return Reading(Status.UNKNOWN_WORD if unknown else Status.NOT_SEEN, unknown=unknown, asked=(lattice, prior))
        suited = fits * placed * (attended >= attended.max() / 4 if reference.pointer else attended > RULED_OUT)
        chosen, rivals, probability = _choose(reference.phrase.quantifier, order, beliefs, suited)
        if len(chosen) == 1:
            probability *= min(1.0, placed[chosen[0]] / 0.7) * (1 - unseen if hints.max() < MEANT else 1)
        if any(self._taught_as(word) and not self._as_spelt(word) for word in _all_words(reference)):
            probability = min(probability, _MISSPELT)
        elif missing:
            probability = min(probability, 1 - unseen)
        status = Status.UNKNOWN_WORD if unknown else Status.AMBIGUOUS if len(rivals) > len(chosen) else Status.RESOLVED
        ids = self._now.ids
        return Reading(status, probability, ids(sorted(chosen)), ids(rivals), unknown, (lattice, prior))

    def match(self, reference: Reference, within: Floats | None = None) -> Floats:
        """For each object on its own, P(it is one that the reference describes)."""
        fits = self._fit(self._learned(reference.phrase)) * (1 if within is None else within)
        attended = self.attention(reference, pointed_at=1.0)
        matches: Floats = fits * self._placed(reference, fits) * attended / attended.max()
        return matches

    def attention(self, reference: Reference, pointed_at: float = _POINTED_AT) -> Floats:
        """A factor on each object from the hand, from "it" and "the other", and from the tutor's answers."""
        now, cue, pointing = self._now, self._now.scene.cue, self._now.pointing
        factors, focus = now.vector(now.hints, 1.0), now.vector(now.focus, 0.0)
        is_many = reference.phrase.quantifier.least > 1
        if reference.other and (focus < 0.5).any():
            factors *= np.maximum(1 - focus, RULED_OUT)
        if reference.pointer is Pointer.IT and not pointing and focus.any() and (focus.sum() > 1.5 or not is_many):
            return factors * np.maximum(focus, RULED_OUT) * (_SHOWN if is_many else 1)
        if cue and cue.object_id is not None and reference.pointer is not Pointer.ALL:
            if any(each.pointer is Pointer.THIS for each in landmarks(reference)):
                return factors
            if pointing:
                odds = _SHOWN if reference.pointer else pointed_at
            else:
                odds = _JUST_PLACED if reference.pointer else min(pointed_at, _JUST_PLACED**0.5)
            factors *= now.vector({cue.object_id: odds}, 1.0)
        return factors

    def unknown(self, reference: Reference) -> Iterator[str]:
        """The words, here or in a landmark, that are neither taught nor built in."""
        phrase = reference.phrase
        words = [word for word in phrase.words if not (word in phrase.modifiers and is_a("SIZE", word))]
        for constraint in reference.constraints:
            plain = constraint.constraint if isinstance(constraint, Not) else constraint
            if isinstance(plain, Ranked | Related) and plain.word and not is_a("SIZE", plain.word):
                words.append(plain.word)
        yield from (word for word in words if self._taught_as(word) is None)
        for landmark in landmarks(reference):
            yield from self.unknown(landmark)

    def respelt(self, phrase: NounPhrase) -> Floats:
        """A factor on each object from the words of a lesson that look like taught ones: "tamato", "egg plant"."""
        joined = [first + second for first, second in pairwise(" ".join(phrase.descriptors).split())]
        words = [word for word in joined if word in self._now.known]
        others = self._now.known.difference(phrase.words)
        words += filter(None, (_misspelt(word, others) for word in phrase.descriptors))
        fits = np.maximum(self._fit(NounPhrase(tuple(dict.fromkeys(words))[:MAX_WORDS])), _ANOTHER_WORD)
        factors: Floats = fits / fits.mean()
        return factors

    def _is_understood(self, constraint: Constraint) -> bool:
        """A relation to something unknown cannot narrow the best reading."""
        alone = Reference(constraints=(constraint,))
        return not any(self.unknown(alone)) or all(self._learned(each.phrase).words for each in landmarks(alone))

    def _nearly_fits(self, phrase: NounPhrase, thing: TableObject) -> bool:
        """Of three words or more, one may be off. So may a name that stands before another: "an orange carrot"."""
        if phrase.quantifier.most != 1 or phrase.negated:
            return False
        words = phrase.descriptors
        misfits = [word for word in words if self._memory.fit(NounPhrase((word,)), [thing])[0] < _NOWHERE]
        if len(words) > 2:
            return len(misfits) < len(words) / 2
        is_first = len(words) == 2 and misfits == [words[0]]
        return is_first and any(word.text == words[0] and word.is_noun for word in self._memory.summaries())

    def _placed(self, reference: Reference, fits: Floats) -> Floats:
        quantifier, scores = reference.phrase.quantifier, self._ones.copy()
        if noun := self._learned(reference.phrase).noun:
            # Where the robot would itself give several things the name, it ranks among those, as it does in speaking.
            named = np.array([thing.words.get(noun, 0.0) >= _FITS for thing in self._now.grounded.objects])
            if (named * decided(fits)).sum() > 1.5:
                fits, scores = fits * named, np.where(named | (not reference.constraints), 1.0, RULED_OUT)
        for word in reference.phrase.modifiers:
            if is_a("SIZE", word):
                scores *= np.minimum(2 * self.constraints.size(word, decided(fits)), 1)
        return scores * self.constraints.scores(reference.constraints, fits * scores, quantifier.most)

    def _fit(self, phrase: NounPhrase) -> Floats:
        return self._memory.fit(phrase, self._objects) if phrase.words else self._ones

    def _learned(self, phrase: NounPhrase) -> NounPhrase:
        def taught(words: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(dict.fromkeys(filter(None, map(self._taught_as, words))))

        noun = self._taught_as(phrase.noun) if phrase.noun else None
        negated = taught(phrase.negated)[: MAX_WORDS // 2]
        modifiers = tuple(word for word in taught(phrase.modifiers) if word != noun)
        return NounPhrase(modifiers[: MAX_WORDS - 1 - len(negated)], noun, phrase.quantifier, negated)

    def _taught_as(self, word: str) -> str | None:
        return self._as_spelt(word) or _misspelt(word, self._now.known)

    def _as_spelt(self, word: str) -> str | None:
        """ "Mug" will do for "coffee mug", if no other mug is known."""
        if word in self._now.known:
            return word
        longer = [name for name in self._now.known if name.endswith(f" {word}")]
        return longer[0] if len(longer) == 1 else None


def landmarks(reference: Reference) -> Iterator[Reference]:
    for constraint in reference.constraints:
        plain = constraint.constraint if isinstance(constraint, Not) else constraint
        if isinstance(plain, Related):
            yield from plain.landmarks


def _misspelt(word: str, taught: frozenset[str]) -> str | None:
    """A long word that is in no dictionary may be a taught one, mistyped or misheard."""
    if len(word) < _LONG or lemmas(word):
        return None
    return next(iter(get_close_matches(word, taught, 1, _ALIKE)), None)


def _all_words(reference: Reference) -> Iterator[str]:
    yield from reference.phrase.words
    for landmark in landmarks(reference):
        yield from _all_words(landmark)


def _choose(
    quantifier: Quantifier, order: list[int], beliefs: Floats, suited: Floats
) -> tuple[list[int], list[int], float]:
    """The best reading, all the objects that may be meant, and the probability that the reading is right."""
    best = order[0]
    fitting = [index for index in order if suited[index] >= _FITS * min(1.0, 1.2 * suited[best])] or [best]
    if quantifier.most == 1:
        share = float(beliefs[best] / max(beliefs.sum(), 1e-300))
        if not quantifier.definite:
            return [best], [best], max(share, float(suited[best]))
        rivals = [index for index in order[1:] if suited[index] >= _FITS and beliefs[index] > 0.2 * beliefs[best]]
        return [best], [best, *rivals] if share < _SINGLED_OUT else [best], share
    chosen = fitting[: quantifier.most]
    sure = np.maximum(suited, 1 - suited)
    probability = float(sure.prod() if quantifier.definite else suited[chosen].prod())
    enough = len(chosen) >= quantifier.least
    return chosen, fitting if quantifier.definite else chosen, probability * enough
