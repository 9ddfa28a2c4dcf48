"""When a question is worth one of the tutor's sentences."""

from collections import deque
from dataclasses import replace

import numpy as np

from grounding_nodes.dialogue.situations import Exchange
from grounding_nodes.learning.memory import Memory
from grounding_nodes.world.config.dialogue import DialogueConfig
from grounding_nodes.world.scenes import UNKNOWN, TableObject
from grounding_nodes.world.utterances import Act

_DOUBT = 0.6  # the share of the belief below which the best object is only a guess
_SETTLED = 0.65  # the share that the best two must hold, if a yes or a no is to decide
_SURELY_MEANT = 0.95
# The doubt in an object's likeliest name that is worth a question, by the demonstrations that a word has on average.
_A_WORD, _STRANGE = (2.0, 4.0), (0.15, 0.9)
_IN_A_ROW = _LOOKED_AT = 3
_PATIENCE = 2  # unanswered questions, after which each further one waits twice as long


class Asker:
    """A yes or a no only sharpens one demonstration. The name of a strange object is a new one, and well chosen."""

    def __init__(self, config: DialogueConfig, memory: Memory) -> None:
        self._enabled, self._memory = config.ask, memory
        self._unanswered = 0
        self._since = 0  # lessons since the last question
        self._in_a_row = 0
        self._asked: deque[int] = deque(maxlen=100)  # objects

    def after_lesson(self, taught: Exchange) -> Exchange:
        """The same exchange, ending in a question if one is worth it."""
        intent, now = taught.intent, taught.situation
        self._since, self._in_a_row = self._since + 1, 0
        if not (self._enabled and taught.meaning and len(intent.demonstrations) == 1):
            return taught
        if intent.viewpoint or now.pointing or self._since < 2 ** max(0, self._unanswered - _PATIENCE + 1):
            return taught
        if not now.known.isdisjoint(taught.meaning.whole.phrase.words):
            return self._what(taught) or taught
        if len(taught.beliefs) == 2:
            return self._which(taught) or self._what(taught) or taught
        return self._what(taught) or self._which(taught) or taught

    def after_answer(self, question: Exchange, answer: Exchange) -> Exchange:
        if question.intent.act not in (Act.ASK_MEANT, Act.ASK_WHAT):
            return answer
        self._unanswered = 0
        is_named = question.intent.act is Act.ASK_WHAT and answer.intent.referents == question.intent.mentioned
        goes_on = is_named and answer.intent.act is Act.LEARNED and self._in_a_row < _IN_A_ROW
        return (self._what(answer) if goes_on else None) or answer

    def _which(self, taught: Exchange) -> Exchange | None:
        referents, beliefs = taught.intent.referents, sorted(taught.beliefs.values())
        if len(referents) == 1 and beliefs[-1] < _DOUBT * sum(beliefs) and sum(beliefs[-2:]) >= _SETTLED * sum(beliefs):
            return self._ask(taught, Act.ASK_MEANT, referents[0])
        return None

    def _what(self, taught: Exchange) -> Exchange | None:
        now, memory = taught.situation, self._memory
        strange = np.interp(memory.demonstrations / max(len(memory.words), 1), _A_WORD, _STRANGE)
        unmeant = (each for each in now.grounded.objects if taught.beliefs.get(each.id, 0.0) < _SURELY_MEANT)
        strangers = [each for each in unmeant if each.id not in self._asked and _doubt(each) >= strange]
        # The lesson may have named some of them. Knowing an object anew takes time, so only the strangest are.
        strangers.sort(key=_doubt, reverse=True)
        strangest = tuple(now.scene.object(each.id) for each in strangers[:_LOOKED_AT])
        if len(now.scene.objects) == 1 or not strangest:
            return None
        stranger = max(memory.ground(replace(now.scene, objects=strangest)).objects, key=_doubt)
        if _doubt(stranger) < strange:
            return None
        self._asked.append(stranger.id)
        return self._ask(taught, Act.ASK_WHAT, stranger.id)

    def _ask(self, taught: Exchange, act: Act, about: int) -> Exchange:
        self._unanswered, self._since, self._in_a_row = self._unanswered + 1, 0, self._in_a_row + 1
        return replace(taught, intent=replace(taught.intent, act=act, mentioned=(about,)))


def _doubt(thing: TableObject) -> float:
    return 1 - max((belief for kind, belief in thing.categories.items() if kind != UNKNOWN), default=0.0)
