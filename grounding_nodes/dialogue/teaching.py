"""Sentences that change the lexicon: demonstrations, and edits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from grounding_nodes.dialogue.constraints import decided, is_vague, sides
from grounding_nodes.dialogue.resolver import Resolver
from grounding_nodes.dialogue.situations import RULED_OUT, Exchange, Refusal, Situation
from grounding_nodes.language.lessons import MAX_DESCRIPTORS, visible
from grounding_nodes.language.meanings import Constraint, Meaning, Pointer, Reference, Related, SpeechAct
from grounding_nodes.learning.memory import MAX_OBJECTS, MEANT, Memory
from grounding_nodes.world.arrays import Floats
from grounding_nodes.world.config import Config
from grounding_nodes.world.phrases import NounPhrase, Quantifier
from grounding_nodes.world.utterances import Act, Status

SURE = 0.8  # the belief at which the reply says which object it took
_SEVERAL = Quantifier(2, None, False)
_ANOTHER = 1.5  # the odds on each further object that a loose plural may mean
_HOLDS = 0.4  # a relation that no two objects meet this well is about something else: the room, or a part
_SECOND_GUESS = 0.15  # the weight of a place among all objects, as the words that narrow it may be ill learned


class Teacher:
    def __init__(self, config: Config, memory: Memory) -> None:
        self._config, self.memory = config, memory
        self.frozen = False
        self.scenes: dict[str, tuple[int, ...]] = {}  # the ids of each demonstration's objects, while this one runs
        self._successors: dict[str, str] = {}  # a demonstration that was said again, and better
        self._left: dict[str, list[int]] = {}  # the last readings of what was taught into other lexicons

    def switch(self, memory: Memory) -> None:
        self._left |= {key: self.reading(key) for key in self.scenes}
        self.memory, self.scenes, self._successors = memory, {}, {}

    def check(self, now: Situation) -> None:
        if self.frozen:
            raise Refusal(Act.FROZEN)
        if now.doubtful:
            raise Refusal(Act.MISHEARD)

    def teach(self, meanings: Sequence[Meaning], now: Situation, instead_of: Sequence[str] = ()) -> Exchange:
        """All the clauses of one sentence. Nothing is changed unless all of them can be learned."""
        now.check_the_table()
        if now.off_the_table:
            raise Refusal(Act.PUT_DOWN)
        if len(now.scene.objects) > MAX_OBJECTS:
            raise Refusal(Act.TOO_MANY)
        if sum(meaning.subject.pointer is Pointer.THIS for meaning in meanings) > 1:  # one finger, two things
            now = replace(now, scene=replace(now.scene, cue=None))
        meanings = [self._situated(meaning, now) for meaning in meanings]
        self.check(now)
        self.retract(instead_of)
        keys: list[str] = []
        extra: list[str] = []
        clause, answered = now, False
        for meaning in meanings:
            resolver = Resolver(self._config, self.memory, clause)
            phrase, prior = self._lesson(meaning, resolver, clause)
            keys.append(self._learn(phrase, prior, now))
            answered |= not np.allclose(prior, self.memory.prior(keys[-1]), rtol=0.9, atol=0)
            beliefs = self.memory.beliefs(keys[-1])
            self.retract(self._contradicted(keys[-1], now.ids(np.flatnonzero(beliefs >= SURE).tolist())))
            extra += [self._learn(*lesson, now) for lesson in self._of_landmarks(meaning, beliefs, resolver, now)]
            spare = clause.vector(clause.hints, 1.0) * (1 - 0.9 * beliefs)
            clause = replace(now, focus=now.by_id(beliefs), hints=now.by_id(spare))
        self._successors |= {old: keys[0] for old in instead_of[:1] if old != keys[0]}
        self._successors.pop(keys[0], None)
        exchange = self.acknowledged(keys, now, meanings[-1])
        intent = exchange.intent
        for viewer, side in sides(constraint for meaning in meanings for constraint in meaning.whole.constraints):
            intent = replace(intent, viewpoint=viewer or self._config.describing.point_of_view, variant=side)
        if answered:  # a recording that is played again: its "yes" or "no" has been taken already
            return Exchange(intent, now, beliefs=exchange.beliefs)
        return replace(exchange, intent=intent, lessons=(*exchange.lessons, *extra))

    def acknowledged(self, keys: Sequence[str], now: Situation, meaning: Meaning) -> Exchange:
        meant = {each for key in keys for each in self.reading(key)}
        beliefs = dict(zip(self.scenes[keys[-1]], self.memory.beliefs(keys[-1]).tolist(), strict=True))
        referents = tuple(each for each in now.ids() if each in meant)
        sure = all(beliefs[each] >= SURE for each in self.reading(keys[-1]))
        intent = now.intent(
            Act.LEARNED,
            referents=referents,
            words=tuple(str(self.memory.phrase(key)) for key in keys),
            demonstrations=tuple(keys),
            mentioned=referents if sure and len(referents) == 1 < len(now.ids()) else (),
        )
        return Exchange(intent, now, meaning, beliefs, tuple(reversed(keys)))

    def reading(self, key: str) -> list[int]:
        if key not in self.scenes:
            return self._left[key]
        while key not in self.memory and key in self._successors:
            key = self._successors[key]
        return [self.scenes[key][index] for index in self.memory.reading(key)]

    def prior(self, key: str) -> dict[int, float]:
        return dict(zip(self.scenes[key], self.memory.prior(key).tolist(), strict=True))

    def settle(self, key: str, hints: dict[int, float], afresh: bool) -> None:
        """`afresh`: the hints overrule the place or the pointing that the sentence had."""
        factors = np.array([hints.get(each, min(hints.values()) if afresh else 1.0) for each in self.scenes[key]])
        prior = factors if afresh else factors * np.minimum(self.memory.prior(key), MEANT / 100)
        self.memory.settle(key, np.minimum(prior, MEANT))

    def retract(self, keys: Sequence[str]) -> None:
        for key in keys:
            if key in self.memory:
                self.memory.retract(key)

    def edit(self, meanings: Sequence[Meaning], now: Situation) -> Exchange:
        """All are of one kind. Only "cubes and cones are blocks" makes more than one."""
        self.check(now)
        act, words = meanings[0].act, meanings[0].words
        if act is SpeechAct.UNDO:
            change = self.memory.undo()
            intent = now.intent(Act.UNDONE, words=change.words if change else (), variant=change.kind if change else "")
        elif act is SpeechAct.RELATE:
            narrow = tuple(each.words[0] for each in meanings if each.words[0] != each.words[1] == words[1])
            for word in narrow:
                self.memory.relate(word, words[1])
            intent = now.intent(Act.RELATED, words=(*narrow, words[1])) if narrow else now.intent(Act.CHATTER)
        elif words[0] not in now.known:
            intent = now.intent(Act.UNKNOWN_WORD, words=words[:1])
        elif act is SpeechAct.FORGET:
            self.memory.forget(words[0])
            intent = now.intent(Act.FORGOTTEN, words=words)
        else:
            if words[0] != words[1]:
                self.memory.rename(*words)
            intent = now.intent(Act.RENAMED, words=words)
        return Exchange(intent, now, meanings[0])

    def _learn(self, phrase: NounPhrase, prior: Floats, now: Situation) -> str:
        key = self.memory.teach(now.heard.text, now.heard.start_ns or 0, phrase, now.scene, prior)
        self.scenes[key] = now.ids()
        return key

    def _contradicted(self, key: str, meant: tuple[int, ...]) -> list[str]:
        """What was said earlier of these very objects, and is now denied."""
        denied = set(self.memory.phrase(key).negated)
        earlier = (
            each for each, ids in self.scenes.items() if denied and set(meant) & set(ids) and each in self.memory
        )
        return [
            each
            for each in earlier
            if denied.intersection(self.memory.phrase(each).descriptors) and set(self.reading(each)) <= set(meant)
        ]

    def _situated(self, meaning: Meaning, now: Situation) -> Meaning:
        """Without the relations that hold of nothing here: "a banana in good light"."""
        resolver = Resolver(self._config, self.memory, now)

        def holds(constraint: Constraint) -> bool:
            pairs = resolver.constraints.pairs(constraint) if isinstance(constraint, Related) else None
            return pairs is None or pairs.max() >= _HOLDS or (isinstance(constraint, Related) and is_vague(constraint))

        subject, claim = (
            replace(part, constraints=tuple(filter(holds, part.constraints)))
            for part in (meaning.subject, meaning.claim)
        )
        whole = subject.joined(claim)
        if whole.phrase.quantifier.least > len(now.scene.objects) and whole.phrase.quantifier.most:
            raise Refusal(Act.TOO_FEW)
        said_only_where = claim.constraints != meaning.claim.constraints and not claim.phrase.words
        if said_only_where and not meaning.shown and not now.known.issuperset(whole.phrase.words):
            raise Refusal(Act.NOT_SEEN)  # "my glasses are in the car"
        named = subject.phrase.words and now.known.issuperset(subject.phrase.words)
        if subject.pointer is Pointer.ALL and named and resolver.read(subject).status is Status.NOT_SEEN:
            raise Refusal(Act.NOT_SEEN)  # "bananas are yellow", with none here
        return replace(meaning, subject=subject, claim=claim)

    def _lesson(self, meaning: Meaning, resolver: Resolver, now: Situation) -> tuple[NounPhrase, Floats]:
        whole, objects = meaning.whole, len(now.scene.objects)
        phrase, quantifier = whole.phrase, whole.phrase.quantifier
        quantifier = replace(quantifier, least=min(quantifier.least, objects))
        prior = resolver.attention(whole) * resolver.respelt(phrase)
        if whole.constraints:
            among = decided(resolver.match(Reference(meaning.subject.phrase)))
            scores = resolver.constraints.scores(whole.constraints, among, quantifier.most)
            anyhow = resolver.constraints.scores(whole.constraints, np.ones(objects), quantifier.most)
            scores = np.maximum(scores * among, _SECOND_GUESS * anyhow)
            if np.ptp(anyhow) > 0.1:
                prior = prior * np.maximum(scores / max(scores.max(), 1e-9), RULED_OUT)
                prior *= 1 if quantifier.most else 1 / np.sqrt(RULED_OUT)
                quantifier = replace(quantifier, definite=False)
        if whole.pointer is Pointer.ALL and not whole.constraints:
            narrowed = meaning.subject.phrase.words and meaning.claim.phrase.words
            every = resolver.match(Reference(meaning.subject.phrase)) >= 0.5 if narrowed else np.ones(objects, bool)
            if not meaning.subject.phrase.descriptors or (narrowed and now.known >= {*meaning.subject.phrase.words}):
                prior = np.where(every, MEANT, 1.0)
        if quantifier == _SEVERAL and (meaning.bare or whole.pointer is Pointer.THIS) and not whole.constraints:
            quantifier, prior = Quantifier(1, None, False), prior * _ANOTHER  # "these are carrots", said of one
        if whole.pointer is Pointer.IT and quantifier.most is None and sum(now.focus.values()) > 1.5:
            count = round(sum(now.focus.values()))
            quantifier = Quantifier(count, count, False)
        modifiers = phrase.modifiers[-(MAX_DESCRIPTORS - (phrase.noun is not None)) :]
        negated = tuple(word for word in dict.fromkeys(phrase.negated) if word not in phrase.descriptors)[:2]
        return NounPhrase(modifiers, phrase.noun, quantifier, negated), np.minimum(prior, MEANT)

    def _of_landmarks(
        self, meaning: Meaning, subject: Floats, resolver: Resolver, now: Situation
    ) -> Iterator[tuple[NounPhrase, Floats]]:
        """The words after a relation are about the objects that stand in it to the subject."""
        for related in meaning.whole.constraints:
            if not isinstance(related, Related):
                continue
            pairs = resolver.constraints.pairs(related)
            prior = np.maximum((1 - subject) * (1 if pairs is None else subject @ pairs), RULED_OUT)
            for landmark in related.landmarks:
                seen = visible(landmark, now.known, shown=False)
                if seen and seen.phrase.words and seen.phrase.quantifier.least < len(prior):
                    placed = resolver.match(replace(seen, phrase=NounPhrase(quantifier=seen.phrase.quantifier)))
                    yield seen.phrase, np.maximum(prior / prior.max() * placed, RULED_OUT)
