"""How many sentences the robot needs before it finds nine objects in ten, when it asks and when it does not."""

import click
import numpy as np

from benchmarks.photographs import Pupil, meant, turns
from grounding_nodes.dialogue.resolver import Resolver
from grounding_nodes.dialogue.situations import Situation
from grounding_nodes.language.parser import parse
from grounding_nodes.world.utterances import Act, Utterance

WANTED = 0.9
TABLES = {"2 to 4": (2, 2, 3, 3, 4), "2 to 8": (2, 3, 4, 5, 6, 7, 8)}


def finds_enough(pupil, questions):
    """Beside the conversation, so that an open question stays open."""
    memory = pupil.dialogue.memory
    known, misses = frozenset(memory.words), 0
    for question, reference in questions:
        table = question.scene.scene
        reading = Resolver(pupil.config, memory, Situation(Utterance(""), table, table, known)).read(reference)
        misses += set(reading.referents) != meant(question)
        if len(questions) - misses < WANTED * len(questions):
            return False
    return True


def answer(intent, turn):
    if intent.act is Act.ASK_MEANT:
        return "Yes." if set(intent.mentioned) <= meant(turn) else "No."
    named = turn.scene.things[intent.mentioned[0]]
    return f"That is a {named.colour or ''} {named.name}."


def taught(pupil, lesson):
    """For each of the tutor's sentences, once it is heard: whether it was an answer."""
    for turn in (turn for turn in lesson if turn.kind == "teach"):
        intent = pupil.hear(turn.text, turn.scene.scene)
        yield False
        while intent.act in (Act.ASK_MEANT, Act.ASK_WHAT):
            intent = pupil.hear(answer(intent, turn), turn.scene.scene)
            yield True


def needed(lesson, ask):
    """The sentences until `find` first reaches WANTED (all, if it never does), and the whole lesson's questions."""
    questions = [(turn, parse(turn.text)[0].whole) for turn in lesson if turn.kind == "find"]
    pupil, sentences, answers, reached = Pupil(ask), 0, 0, False
    for is_answer in taught(pupil, lesson):
        answers += is_answer
        if not reached:
            sentences, reached = sentences + 1, finds_enough(pupil, questions)
        elif not ask:
            break
    return sentences, answers


@click.command(help=__doc__)
@click.argument("kinds", nargs=-1, type=click.Choice(["blocks", "objects"]), required=True)
@click.option("--seeds", nargs=2, default=(100, 129), metavar="FIRST LAST", show_default=True)
def main(kinds, seeds):
    click.echo("| Lesson | Objects on the table | Without asking | Asking | Ratio | Questions in the whole lesson |")
    click.echo("|---" * 6 + "|")
    for kind in kinds:
        for name, sizes in TABLES.items():
            lessons = [turns(kind, seed, sizes) for seed in range(seeds[0], seeds[1] + 1)]
            (quiet, _), (asking, asked) = (np.mean([needed(each, ask) for each in lessons], 0) for ask in (False, True))
            click.echo(f"| `{kind}` | {name} | {quiet:.1f} | {asking:.1f} | {asking / quiet:.2f} | {asked:.1f} |")


if __name__ == "__main__":
    main()
