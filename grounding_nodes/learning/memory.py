"""All that the robot has been taught: the lexicon file, and the learner that is built from it."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from grounding_nodes.learning.evidence import Demonstration
from grounding_nodes.learning.explanations import Explanation
from grounding_nodes.learning.lattice import best_reading
from grounding_nodes.learning.learner import Learner, WordSummary
from grounding_nodes.learning.lexicon import Extract, Lexicon
from grounding_nodes.learning.log import MAX_OBJECTS as MAX_OBJECTS
from grounding_nodes.learning.log import MAX_WORDS as MAX_WORDS
from grounding_nodes.learning.log import Change, Entry, Forget, Relate, Rename, Retract, Settle, Teach, Undo
from grounding_nodes.world.arrays import Floats
from grounding_nodes.world.config.learning import LearningConfig
from grounding_nodes.world.errors import GroundingError
from grounding_nodes.world.phrases import NounPhrase, spelt
from grounding_nodes.world.scenes import Features, Scene, TableObject
from grounding_nodes.world.views import View

MEANT = 1e6  # in a prior: this object is surely a referent. 0 says that it surely is not.

_VERSION = 2  # raise it whenever the word models change: cached beliefs are then worked out again
_LOADED_TOGETHER = 64  # demonstrations
_LONGEST_WORD = 100


class EditError(GroundingError):
    """An edit names a word or a demonstration that the lexicon does not hold. Nothing was changed."""


@dataclass(frozen=True)
class Example:
    """An object that a word was taken to be said of."""

    key: str  # its demonstration's
    sentence: str
    probability: float
    view: View


class Memory:
    """Every change is on the disk before its call returns. If it cannot be, nothing changes: see LexiconError.

    Edits need no features, and can be made before `load`.
    """

    def __init__(self, config: LearningConfig, lexicon: Lexicon, extract: Extract) -> None:
        self._config = config
        self._lexicon = lexicon
        self._extract = extract
        self._signature: str | None = None
        self._learner = Learner(config)
        self._learned: dict[str, Teach] = {}  # what the learner holds
        self._words: list[str] | None = None
        self._step: int | None = None

    def load(self, signature: str) -> None:
        """Recall the lexicon in the features that scenes will now have."""
        if signature == self._signature:
            return
        learner, cached = Learner(self._config), self._lexicon.beliefs()
        standing = self._lexicon.log.standing
        for taught, shown in self._shown(list(standing.taught.values()), signature):
            basis, state = cached.get(taught.key, ("", b""))
            learner.recall(shown, state if basis == self._basis(taught, signature) else b"")
        learner.relate(standing.relations)
        self._learner, self._learned, self._signature = learner, dict(standing.taught), signature
        self.revise(at_once=True)

    @property
    def words(self) -> list[str]:
        if self._words is None:
            self._words = sorted(self._lexicon.log.standing.words())
        return self._words

    @property
    def demonstrations(self) -> int:
        return len(self._lexicon.log.standing.taught)

    def __contains__(self, key: str) -> bool:
        return key in self._lexicon.log.standing.taught

    @contextmanager
    def together(self) -> Iterator[None]:
        """The changes made within reach the disk together when it ends, or not at all, and are undone as one."""
        if self._step is not None:
            yield
            return
        self._step = self._lexicon.log.next_step
        try:
            with self._lexicon.transaction():
                yield
        except BaseException:
            self._follow()
            raise
        finally:
            self._step = None

    def teach(self, text: str, stamp_ns: int, phrase: NounPhrase, scene: Scene, prior: Floats) -> str:
        """Returns the demonstration's key. The same one again changes nothing."""
        self.load(scene.feature_signature)
        views = tuple(thing.view.key for thing in scene.objects)
        key = hashlib.blake2b(repr((text, stamp_ns, views, phrase)).encode(), digest_size=16).hexdigest()
        if key not in self or self.phrase(key) != phrase:
            taught = Teach(key, text, stamp_ns, phrase, views, tuple(prior.tolist()))
            with self.together():
                self._lexicon.keep([(thing.view, thing.features) for thing in scene.objects], scene.feature_signature)
                self._append(taught)
                self._learned[key] = taught
                self._words = (
                    sorted({*self._words, *phrase.words}) if self._words and key not in self._learner else None
                )
                self._learner.learn(Demonstration(key, phrase, _features(scene.objects), prior))
        return key

    def phrase(self, key: str) -> NounPhrase:
        return self._taught(key).phrase

    def prior(self, key: str) -> Floats:
        return np.array(self._taught(key).prior)

    def beliefs(self, key: str) -> Floats:
        """P(each of a demonstration's objects was meant), by all that is known now."""
        return self._learner.beliefs(key) if key in self._learner else self._learner.unused(key, self.prior(key))

    def reading(self, key: str) -> list[int]:
        if key in self._learner:
            return self._learner.reading(key)
        return best_reading(self.beliefs(key), self.phrase(key).quantifier)

    def settle(self, key: str, prior: Floats) -> None:
        self._edit(Settle(key, tuple(prior.tolist())), key=key)

    def retract(self, key: str) -> None:
        self._edit(Retract(key), key=key)

    def forget(self, word: str) -> None:
        self._edit(Forget(word), word=word)

    def remove_example(self, word: str, key: str) -> None:
        """The demonstration's other words stay."""
        if key in self and word not in self.phrase(key).words:
            raise EditError(f"the demonstration {key!r} is no example of {word!r}")
        self._edit(Forget(word, key), key=key)

    def rename(self, old: str, new: str) -> None:
        """If the new word is known already, the two become one."""
        word = spelt(new)
        if not (word.isprintable() and any(map(str.isalpha, word)) and len(word) <= _LONGEST_WORD):
            raise EditError(f"{new[:_LONGEST_WORD]!r} is no word: use letters, and at most {_LONGEST_WORD}")
        self._edit(Rename(old, word), word=old)

    def relate(self, narrow: str, wide: str) -> None:
        self._edit(Relate(narrow, wide))

    def merge(self, path: Path) -> int:
        """Add another lexicon's demonstrations, and return how many were new."""
        with self.together():
            added = self._lexicon.merge(path, self._lexicon.log.next_step)
            self._follow()
        self.revise()
        return added

    def erase(self) -> None:
        """Remove for good whatever was forgotten or taken back."""
        latest = self._lexicon.log.latest
        self._lexicon.erase()
        self._lexicon.log.latest = latest | self._lexicon.log.latest  # the dialogue may still ask what they meant
        self._learned = dict(self._lexicon.log.standing.taught)

    def undo(self) -> Change | None:
        for step, change in self._lexicon.log.changes():
            self._edit(Undo(step))
            return change
        return None

    def resolve(self, phrase: NounPhrase, objects: Sequence[TableObject], prior: Floats) -> Floats:
        """P(each object is meant), given that some are."""
        return self._learner.resolve(phrase, _features(objects), prior)

    def fit(self, phrase: NounPhrase, objects: Sequence[TableObject]) -> Floats:
        """For each object on its own, P(the words are true of it)."""
        return self._learner.fit(phrase, _features(objects))

    def unseen(self, phrase: NounPhrase, objects: Sequence[TableObject]) -> float:
        """P(the phrase is about none of these objects)."""
        return self._learner.unseen(phrase, _features(objects))

    def explain(self, phrase: NounPhrase, objects: Sequence[TableObject], prior: Floats) -> Explanation | None:
        """The lattice behind `resolve`. There is none without a word, or past MAX_OBJECTS."""
        possible = phrase.words and 0 < len(objects) <= MAX_OBJECTS
        return self._learner.explain(phrase, _features(objects), prior) if possible else None

    def explain_taught(self, key: str) -> Explanation | None:
        """The lattice behind `beliefs`, if the demonstration stands and has a word."""
        return self._learner.explain_taught(key) if key in self._learner else None

    def ground(self, scene: Scene) -> Scene:
        return self._learner.ground(scene)

    def summaries(self) -> list[WordSummary]:
        """In alphabetical order."""
        return self._learner.summaries()

    def examples(self, word: str, limit: int) -> list[Example]:
        """The surest first."""
        self._check(word=word)
        return [
            Example(key, self._taught(key).text, probability, self._lexicon.view(self._taught(key).views[index]))
            for key, index, probability in self._learner.examples(word)[:limit]
        ]

    def revise(self, at_once: bool = False) -> None:
        """Work out what the last changes mean for older demonstrations. Call it once the reply is sent."""
        if self._signature is not None and (states := self._learner.revise()):
            beliefs = {key: (self._basis(self._learned[key], self._signature), states[key]) for key in states}
            self._lexicon.note_beliefs(beliefs, at_once)

    def _basis(self, taught: Teach, signature: str) -> str:
        facts = _VERSION, signature, self._config, taught.phrase, taught.prior
        return hashlib.blake2b(repr(facts).encode(), digest_size=8).hexdigest()

    def _taught(self, key: str) -> Teach:
        log = self._lexicon.log
        return log.standing.taught.get(key) or log.latest[key]

    def _shown(self, taught: Sequence[Teach], signature: str) -> Iterator[tuple[Teach, Demonstration]]:
        for start in range(0, len(taught), _LOADED_TOGETHER):
            part = taught[start : start + _LOADED_TOGETHER]
            features = self._lexicon.features([view for each in part for view in each.views], signature, self._extract)
            for each in part:
                yield (
                    each,
                    Demonstration(each.key, each.phrase, [features[v] for v in each.views], np.array(each.prior)),
                )

    def _check(self, key: str | None = None, word: str | None = None) -> None:
        if key is not None and key not in self:
            raise EditError(f"the lexicon has no demonstration {key!r}")
        if word is not None and word not in self.words:
            raise EditError(f"the lexicon has no word {word!r}")

    def _edit(self, entry: Entry, key: str | None = None, word: str | None = None) -> None:
        self._check(key, word)
        with self.together():
            self._append(entry)
            self._follow()
        if self._step is None:
            self.revise()

    def _append(self, entry: Entry) -> None:
        self._lexicon.append(self._step or self._lexicon.log.next_step, [entry])

    def _follow(self) -> None:
        """Bring the learner into line with the log, touching only what differs."""
        self._words = None
        if self._signature is None:
            return
        standing = self._lexicon.log.standing
        for key in [key for key in self._learned if key not in standing.taught]:
            del self._learned[key]
            self._learner.remove(key)
        learned = self._learned
        changed = [each for key, each in standing.taught.items() if learned.get(key) is not each != learned.get(key)]
        for taught, shown in self._shown(changed, self._signature):
            self._learned[taught.key] = taught
            self._learner.learn(shown) if len(changed) <= MAX_WORDS else self._learner.recall(shown)
        self._learner.relate(standing.relations)


def _features(objects: Sequence[TableObject]) -> list[Features]:
    return [thing.features for thing in objects]
