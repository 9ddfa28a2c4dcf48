"""Replay the public lessons through the `grounding` command, and print each score's mean over the seeds."""

import json
import pickle
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from statistics import mean

import click

from benchmarks import SHARED
from grounding_nodes.evaluation.answers import Answers, read_json
from grounding_nodes.evaluation.scores import Record, check, score

seeds_option = click.option("--seeds", nargs=2, default=(210, 214), metavar="FIRST LAST", show_default=True)
folder_option = click.option("--folder", type=click.Path(path_type=Path), default="out/lessons", show_default=True)


def run(*arguments):
    return subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=subprocess.PIPE).stdout


def made(kind, seed, folder):
    lesson = folder / f"{kind}{seed}"
    if not (lesson / "gold.json").exists():
        run(SHARED / "tools" / "make_lesson.py", kind, lesson, "--seed", seed)
    if not (lesson / "classes.json").exists():
        gold = json.loads((lesson / "gold.json").read_bytes())
        blocks = sorted({turn["name"] for turn in gold if turn["colour"]})  # of the photographs, only they have one
        (lesson / "classes.json").write_text(json.dumps({"wider": {} if kind == "kinect" else {"block": blocks}}))
    return lesson


def replayed(lesson):
    report = lesson / "report.json"
    run(
        "-m", "grounding_nodes", "replay", lesson / "bag", "--transcript", lesson / "transcript.srt", "--report", report
    )
    answers, record = Answers.read(lesson / "gold.json"), read_json(report, Record, "a report")
    check(answers, record)
    return score(answers, dict(enumerate(record.turns)))


def perceived(lesson):
    """The right answers, and each sentence with its scene. They are kept in moments.pickle: delete it to look again."""
    from grounding_nodes.evaluation.lessons import Lesson, Witness
    from grounding_nodes.world.config import Config

    kept, lesson = lesson / "moments.pickle", Lesson.at(lesson)
    if not kept.exists():
        moments = Witness(Config().features).replay(lesson, Config(), lambda session: session.events())[1]
        kept.write_bytes(pickle.dumps([replace(each, scene=_without_pixels(each.scene)) for each in moments]))
    return lesson.answers, pickle.loads(kept.read_bytes())


def _without_pixels(scene):
    """A copy of a view holds only its encoded crops."""
    return replace(scene, objects=tuple(replace(thing, view=replace(thing.view)) for thing in scene.objects))


@click.command(help=__doc__)
@click.argument("kinds", nargs=-1, type=click.Choice(["blocks", "objects", "people", "kinect"]), required=True)
@seeds_option
@folder_option
def main(kinds, seeds, folder):
    for kind in kinds:
        runs = [replayed(made(kind, seed, folder)) for seed in range(seeds[0], seeds[1] + 1)]
        for name in runs[0]:
            values = [each[name] for each in runs]
            click.echo(f"{kind:8} {name:22} {mean(values):.3f}   ({' '.join(f'{value:.2f}' for value in values)})")


if __name__ == "__main__":
    main()
