"""Teach the public lessons again: with the paper's configurations, other words and other orders. Prints Markdown."""

import re
from collections import defaultdict
from dataclasses import replace
from random import Random
from statistics import mean

import click
import numpy as np

from benchmarks.lessons import folder_option, made, perceived, seeds_option
from grounding_nodes.evaluation.answers import Answers, Classes
from grounding_nodes.evaluation.curves import after
from grounding_nodes.evaluation.lessons import retaught
from grounding_nodes.evaluation.scores import score
from grounding_nodes.world.config import Config

METHODS = ("G", "GQ", "GMQ", "QD", "QDC", "QDM", "QDMC", "QDMCN", "revising")
OVERSPECIFICATIONS = (0.0, 0.2, 0.4, 0.6, 0.8, 0.95)
SCORES = ("reference_f1", "find", "name", "colour", "novel_misnamed")
DRAWS = 5  # of made-up words, orders and wrong sentences, for each lesson
BINS = (0.1, 0.3, 0.5, 0.7, 0.9)


def lessons(kind, seeds, folder):
    return [perceived(made(kind, seed, folder)) for seed in range(seeds[0], seeds[1] + 1)]


def scored(answers, moments, order=None, **settings):
    order = range(len(moments)) if order is None else order
    turns = retaught([moments[index] for index in order], Config(learning=settings)).turns
    return score(answers, dict(zip(order, turns, strict=True)))


def table(heading, names, rows):
    click.echo(f"| {heading} | {' | '.join(names)} |\n|---|{'---|' * len(names)}")
    for label, runs in rows:
        cells = (f"{mean(each[name] for each in runs):.3f}" if name in runs[0] else "" for name in names)
        click.echo(f"| {label} | {' | '.join(cells)} |")
    click.echo()


def of_kind(answers, *kinds):
    return [index for index, turn in enumerate(answers.turns) if turn.kind in kinds]


def made_up(answers, moments, random):
    real = sorted(
        {word for turn in answers.turns for word in (turn.name, turn.colour) if word} | {*answers.classes.wider}
    )
    syllables = [first + vowel for first in "bfkmptvz" for vowel in "aeiou"]
    new = {word: "".join(random.sample(syllables, 2)) + random.choice("kmpt") for word in real}
    pattern = re.compile(rf"\b({'|'.join(real)})(e?s)?\b")
    reworded = [
        pattern.sub(lambda found: new[found[1]] + "s" * bool(found[2]), each.text).replace(" an ", " a ")
        for each in moments
    ]
    turns = [
        turn.model_copy(update={"name": new.get(turn.name), "colour": new.get(turn.colour)}) for turn in answers.turns
    ]
    classes = Classes(wider={new[wide]: [new[kind] for kind in kinds] for wide, kinds in answers.classes.wider.items()})
    return scored(
        Answers(answers.path, turns, classes),
        [replace(each, text=text) for each, text in zip(moments, reworded, strict=True)],
    )


def shuffled(answers, moments, random):
    teaching = of_kind(answers, "teach")
    return scored(answers, moments, random.sample(teaching, len(teaching)) + of_kind(answers, "find", "name", "novel"))


def mistaken(answers, moments, random):
    """Every tenth sentence is swapped for one about something else. Those have no referent, and are not scored."""
    teaching, turns, moments = of_kind(answers, "teach"), list(answers.turns), list(moments)
    for index in teaching[random.randrange(10) :: 10]:
        others = [each for each in teaching if answers.turns[each].name != turns[index].name]
        moments[index] = replace(moments[index], text=answers.turns[random.choice(others)].text)
        turns[index] = turns[index].model_copy(update={"kind": "other"})
    return scored(replace(answers, turns=turns), moments)


@click.group(help=__doc__)
def main():
    pass


@main.command()
@seeds_option
@folder_option
def ablation(seeds, folder):
    """The paper's figures 4 and 6, on `blocks`."""
    blocks, names = lessons("blocks", seeds, folder), ("reference_f1", "description_f1")

    def runs(**settings):
        return [scored(answers, moments, of_kind(answers, "teach", "name"), **settings) for answers, moments in blocks]

    table("Method", names, ((method, runs(method=method)) for method in METHODS))
    table(
        "Overspecification, QDM",
        names,
        ((each, runs(method="QDM", overspecification=each)) for each in OVERSPECIFICATIONS),
    )


@main.command()
@click.argument("kind")
@seeds_option
@folder_option
def robustness(kind, seeds, folder):
    """With made-up words, in a shuffled order, and with wrong sentences."""
    taught = lessons(kind, seeds, folder)
    ways = {
        "as it is": lambda answers, moments, _: scored(answers, moments),
        "made-up words": made_up,
        "shuffled": shuffled,
        "one in ten wrong": mistaken,
    }
    rows = (
        (label, [way(*lesson, Random(seed)) for seed, lesson in enumerate(taught * DRAWS)])
        for label, way in ways.items()
    )
    table(kind, SCORES, rows)


@main.command()
@click.argument("kind")
@seeds_option
@folder_option
def early(kind, seeds, folder):
    """After the first few teaching sentences."""
    taught = lessons(kind, seeds, folder)
    table(
        f"Sentences of {kind}",
        SCORES[:2],
        ((size, [after(size, *lesson, Config()) for lesson in taught]) for size in (10, 25)),
    )


@main.command()
@seeds_option
@folder_option
def calibration(seeds, folder):
    """How often a word is true at each probability."""
    pairs = defaultdict(list)
    for answers, moments in (*lessons("blocks", seeds, folder), *lessons("objects", seeds, folder)):
        record = retaught(moments, Config())
        nouns, colours = (
            {getattr(answers.turns[i], part) for i in of_kind(answers, "teach")} - {None} for part in ("name", "colour")
        )
        for want, got in ((answers.turns[index], record.turns[index]) for index in of_kind(answers, "name", "novel")):
            words = got.objects[0].words if got.objects else {}
            pairs["names"] += [(words.get(noun, 0), noun == want.name) for noun in nouns]
            pairs["colours"] += [(words.get(colour, 0), colour == want.colour) for colour in colours if want.colour]
            pairs["no known kind"].append(
                (max(1 - sum(words.get(noun, 0) for noun in nouns), 0), want.name not in nouns)
            )
    spans = [f"{low}-{high}" for low, high in zip((0, *BINS), (*BINS, 1), strict=True)]
    click.echo(f"| True, by probability | {' | '.join(spans)} | Calibration error |\n|---|{'---|' * (len(spans) + 1)}")
    for label, found in pairs.items():
        said, true = np.array(found, float).T
        bins = [np.digitize(said, BINS) == number for number in range(len(spans))]
        cells = (f"{true[inside].mean():.2f} of {inside.sum()}" if inside.any() else "" for inside in bins)
        error = sum(abs((said - true)[inside].sum()) for inside in bins) / len(said)
        click.echo(f"| {label} | {' | '.join(cells)} | {error:.3f} |")


if __name__ == "__main__":
    main()
