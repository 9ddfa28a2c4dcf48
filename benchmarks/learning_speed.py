"""Time the lattice beside listing its paths, and the learner as its lexicon grows. Prints Markdown.

Features are made up, with the lengths and spreads of the robot's own. Each object has 20 kB of crops.
"""

import json
import math
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import median

import click
import numpy as np

from benchmarks.enumeration import listed, summed
from grounding_nodes.describing.describer import Describer
from grounding_nodes.describing.replies import reply
from grounding_nodes.dialogue.manager import Dialogue
from grounding_nodes.learning.lattice import count_weights, referent_beliefs
from grounding_nodes.learning.lexicon import Lexicon
from grounding_nodes.learning.log import Teach
from grounding_nodes.learning.memory import Memory
from grounding_nodes.learning.spaces import ROBOT_SPACES
from grounding_nodes.learning.trellis import Partitions, Trellis
from grounding_nodes.nodes.graph import ENVIRONMENT
from grounding_nodes.world.config import Config
from grounding_nodes.world.frames import SECOND_NS, Intrinsics
from grounding_nodes.world.phrases import NounPhrase, Quantifier
from grounding_nodes.world.scenes import Box, Scene, TableObject
from grounding_nodes.world.table import Table
from grounding_nodes.world.utterances import Utterance
from grounding_nodes.world.views import View

LENGTHS = {"colour": 3, "colour_histogram": 1280, "colour_variance": 3, "texture": 13, "size": 3, "zernike": 25}
LENGTHS |= {"solid": 14, "appearance": 384, "form": 384}
SIZES = ((100, 20, 8), (1000, 50, 8), (1000, 50, 64), (10_000, 500, 8))  # demonstrations, words and objects
TABLE = Table.of((0, 0, -1, 1))
_SIGNATURE = "made up"
_TURNS = 20


class World:
    """A fifth of the words are colours, and the rest are names."""

    def __init__(self, words, seed=0):
        random, self.random = np.random.default_rng(0), np.random.default_rng(seed)
        spelt = ["".join(parts) for parts in product("bfkmptvz", "aou", "lrn", "aiou", "kpt")][:words]
        self.colours, self.names = spelt[: words // 5], spelt[words // 5 :]
        self._centres = {
            word: {space: random.normal(size=length) for space, length in LENGTHS.items()} for word in spelt
        }
        self._made = 0

    def scene(self, count, untaught=False):
        """With the words of its first object. No word is true of an untaught one."""
        said = [(str(self.random.choice(self.colours)), str(self.random.choice(self.names))) for _ in range(count)]
        self._centres[None] = {space: self.random.normal(size=length) for space, length in LENGTHS.items()}
        looks = [(None, None)] * count if untaught else said
        objects = tuple(self._object(index, *words) for index, words in enumerate(looks))
        return Scene(0, table=TABLE, objects=objects, settled=True, feature_signature=_SIGNATURE), *said[0]

    def _object(self, index, colour, name):
        features, self._made = {}, self._made + 1
        for space, length in LENGTHS.items():
            centre = self._centres[colour if ROBOT_SPACES[space].about == "colour" else name][space]
            noise = self.random.normal(size=length) * (0.1 if space.startswith("colour") else 0.45)
            features[space] = ((centre + noise) * math.sqrt(ROBOT_SPACES[space].spread / 2.4 / length)).astype(
                np.float32
            )
        view = View(self.random.bytes(20_000), b"", b"", Intrinsics(525.0, 525.0, 10.0, 10.0), TABLE, (0.0, 0.0, 0.0))
        box = Box((index % 8 * 0.1 - 0.35, index // 8 * 0.1 - 0.2, 0.97), (1.0, 0.0, 0.0, 0.0), (0.05, 0.05, 0.05))
        return TableObject(self._made, (0, 0), (0, 0, 1, 1), box.centre, box, view, features)


def timed(work, clock, repeats=1):
    times = []
    for _ in range(repeats):
        start = clock()
        result = work()
        times.append(clock() - start)
    return median(times) * 1000, result


def lattices(clock):
    click.echo("With three descriptors.\n")
    click.echo("| Objects | Beliefs, ms | Five best paths, ms | Listing, ms | Ratio |\n|---|---|---|---|---|")
    for objects in (4, 7, 12, 40, 64):
        fits, prior = np.random.default_rng(0).uniform(0.02, 0.98, (3, objects)), np.ones(objects)
        click.echo(_lattice_row(fits, count_weights(Quantifier(), objects), prior, clock))


def _lattice_row(fits, counts, prior, clock):
    def columns():
        return list(map(Partitions.independent, fits))

    ours, beliefs = timed(lambda: referent_beliefs(fits[None], counts[None], prior[None], 0.6)[0], clock, 50)
    paths, _ = timed(lambda: Trellis(columns(), counts, prior, 0.6).best(5), clock, 5)
    if len(prior) > 7:
        return f"| {len(prior)} | {ours:.2f} | {paths:.1f} | | |"
    theirs, same = timed(lambda: summed(listed(columns(), counts, prior, 0.6), len(prior)), clock)
    np.testing.assert_allclose(beliefs, same, atol=1e-9)
    return f"| {len(prior)} | {ours:.2f} | {paths:.1f} | {theirs:.0f} | {theirs / ours:.0f} |"


def short_lesson(clock):
    world = World(11)
    turns = [world.scene(2 + number % 5 // 2) for number in range(55)]

    def teach(method):
        memory = Memory(Config(learning={"method": method}).learning, Lexicon(), None)
        for scene, colour, name in turns:
            memory.teach("", 0, NounPhrase((colour,), name), scene, np.ones(len(scene.objects)))
            memory.revise()

    click.echo("\n| 55 demonstrations | ms |\n|---|---|\n| The paper, as it reports | 60000 |")
    for method in ("QDM", "revising"):
        click.echo(f"| {method} | {timed(lambda method=method: teach(method), clock, 3)[0]:.0f} |")


def fill(path, demonstrations, words):
    world = World(words, seed=1)
    with closing(Lexicon(path)) as lexicon:
        with lexicon.transaction():
            for number in range(demonstrations):
                scene, colour, name = world.scene(2 + number % 5 // 2)
                lexicon.keep([(thing.view, thing.features) for thing in scene.objects], _SIGNATURE)
                views, phrase = tuple(thing.view.key for thing in scene.objects), NounPhrase((colour,), name)
                lexicon.append(number + 1, [Teach(str(number), "", 0, phrase, views, (1.0,) * len(views))])
        Memory(Config().learning, lexicon, None).load(_SIGNATURE)


def converse(path, words, count, clock):
    """Of `count` objects on the table, one is new at each turn, and at every fourth it is of an untaught kind."""
    world, config, describer = World(words, seed=2), Config(), Describer(Config())
    dialogue = Dialogue(config, Lexicon(), None)
    dialogue.load(_SIGNATURE)
    opening, _ = timed(lambda: dialogue.switch(Lexicon(path)), clock)
    times, scene = {"new": [], "teach": [], "revise": [], "ask": []}, world.scene(count)[0]
    for turn in range(1, _TURNS + 1):
        other, colour, name = world.scene(1, untaught=turn % 4 == 0)
        placed = replace(
            scene.objects[turn % 8],
            id=other.objects[0].id,
            view=other.objects[0].view,
            features=other.objects[0].features,
        )
        objects = tuple(placed if index == turn % 8 else thing for index, thing in enumerate(scene.objects))
        scene = replace(scene, stamp_ns=turn * SECOND_NS, objects=objects)
        dialogue.see(scene)
        times["new"].append(timed(lambda scene=scene: dialogue.ground(scene), clock)[0])
        for kind, text in (("ask", f"Where is the {colour} {name}?"), ("teach", f"This is a {colour} {name}.")):
            dialogue.hear(Utterance(text))
            intents = dialogue.intents()
            times[kind].append(timed(lambda intents=intents: reply(next(intents), describer), clock)[0])
            revising, _ = timed(lambda intents=intents, scene=scene: (list(intents), dialogue.ground(scene)), clock)
        times["revise"].append(revising)
    percentiles = [np.percentile(times[kind][1:], 95) for kind in ("teach", "ask", "new", "revise")]
    peak_kb = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]  # getrusage counts the parent's
    return [opening, *percentiles, int(peak_kb) / 1024]


@click.command(help=__doc__)
@click.option("--cpu", is_flag=True, help="Count CPU time, on a busy machine.")
@click.option("--on", type=(click.Path(path_type=Path), int, int), hidden=True)
def main(cpu, on):
    clock = time.process_time if cpu else time.perf_counter
    if on:  # in a process of its own, for its memory, and set up as a node's is
        click.echo(json.dumps(converse(*on, clock)))
        return
    lattices(clock)
    short_lesson(clock)
    heading = (
        "Demonstrations | Words | Objects | Open | Reply to teaching | To a question | A new object | Revision | MB"
    )
    click.echo(f"\nIn ms, at the 95th percentile.\n\n| {heading} |\n|{'---|' * 9}")
    for demonstrations, words, count in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            fill(path := Path(folder, "words.sqlite"), demonstrations, words)
            command = [sys.executable, "-m", __spec__.name, "--on", path, str(words), str(count), *["--cpu"] * cpu]
            figures = json.loads(subprocess.check_output(command, env=os.environ | ENVIRONMENT))
        click.echo(f"| {demonstrations} | {words} | {count} | {' | '.join(f'{each:.0f}' for each in figures)} |")


if __name__ == "__main__":
    main()
