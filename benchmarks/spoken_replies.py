"""Time the way from the end of a spoken sentence to the start of the spoken reply, while the camera runs."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
from std_msgs.msg import Bool

from benchmarks import films
from benchmarks.rig import Visitor, live
from benchmarks.room import room
from benchmarks.voices import spoken
from grounding import msg
from grounding_nodes.nodes.graph import TOPICS, keep_to_this_machine
from grounding_nodes.speech.audio import RATE_HZ
from grounding_nodes.speech.recognition import Recogniser
from grounding_nodes.speech.sounds import Vocabulary
from grounding_nodes.world.config.speech import SpeechConfig

STAGES = (
    "The pause that ends the sentence, and recognition",
    "Learning, and wording the reply",
    "Synthesis",
    "The loudspeaker's buffer",
)


def arrivals(visitor, kind, topic, wanted=lambda _: True):
    times_s = []
    visitor.node.create_subscription(kind, topic, lambda message: wanted(message) and times_s.append(time.time()), 10)
    return times_s


def turns(sentences, film):
    """For each sentence, when it ended and when each stage did."""
    with TemporaryDirectory() as name, room() as air:
        folder = Path(name)
        with (
            live(folder, "--lexicon", folder / "lexicon.sqlite", "--speech") as graph,
            Visitor() as visitor,
            visitor.filming(film.frame, films.RATE_HZ) as stamps,
        ):
            stages = [
                arrivals(visitor, msg.Utterance, TOPICS.tutor_utterance),
                arrivals(visitor, msg.Utterance, TOPICS.robot_utterance),
                arrivals(visitor, Bool, TOPICS.robot_speaking, lambda flag: flag.data),
                air.loudspeaker,
            ]
            visitor.within(3)
            for samples in sentences:
                # It ends while the hand is away, or the reply would wait for the table to settle.
                ahead = round(len(samples) / RATE_HZ * films.RATE_HZ)
                visitor.until(
                    lambda ahead=ahead: film.quiet[0] <= (len(stamps) + ahead) % (len(film.frames) // 2) < film.quiet[2]
                )
                for times_s in stages:
                    times_s.clear()
                air.say(samples)
                visitor.until(lambda: all(stages))
                yield [max(at_s for at_s in air.microphone if at_s < stages[0][0]), *(each[0] for each in stages)]
                visitor.until(lambda: time.time() > air.loudspeaker[-1] + 1)
            memory_mb = graph.memory_mb()
            click.echo(f"The listener takes {memory_mb['listener']:.0f} MB, and the voice {memory_mb['voice']:.0f} MB.")


def recognition_s(sentences, config):
    """CPU time for a sentence: with each of our models, and with the smaller one in transformers."""
    import torch
    import transformers

    torch.set_num_threads(1)
    transformers.logging.set_verbosity_error()
    processor = transformers.WhisperFeatureExtractor()
    peer = transformers.WhisperForConditionalGeneration.from_pretrained(config.quick_model)

    def reference(samples):
        return peer.generate(processor(samples, sampling_rate=RATE_HZ, return_tensors="pt").input_features)

    ours = Recogniser(config, Vocabulary())
    for recognise in (ours.glance, ours.recognise, reference):
        recognise(sentences[0])
        start_s = time.process_time()
        for samples in sentences:
            recognise(samples)
        yield (time.process_time() - start_s) / len(sentences)


def cell(spans_s, totals_s):
    return f"{1000 * np.median(spans_s):.0f} ms ({spans_s.sum() / totals_s.sum():.0%})"


@click.command(help=__doc__)
@click.option("--sentences", "count", default=8, show_default=True)
def main(count):
    keep_to_this_machine()
    film = films.film(3, seed=100)
    naming = [f"There is a {toy.paint} {toy.shape}." for toy in film.toys]
    texts = [*naming, *(film.sentence(number) for number in range(count))]
    sentences = [spoken(text, "en_US-john-medium") for text in texts]
    spans_s = np.diff(list(turns(sentences, film)))
    spans_s = np.c_[spans_s, spans_s.sum(axis=1)]
    groups = spans_s[len(naming) :], spans_s[: len(naming)]
    click.echo("\n| Median time, and share of the sum | Taught words | New words |\n|---|---|---|")
    for index, name in enumerate((*STAGES, "In all")):
        click.echo(f"| {name} | {' | '.join(cell(group[:, index], group[:, -1]) for group in groups)} |")
    click.echo(f"| The slowest | {' | '.join(f'{1000 * group[:, -1].max():.0f} ms' for group in groups)} |")
    quick_s, careful_s, peers_s = recognition_s(sentences[:3], SpeechConfig())
    click.echo(
        f"\nA sentence takes {1000 * quick_s:.0f} ms of CPU with the quick model, and {1000 * careful_s:.0f} ms with "
        f"the careful one. transformers takes {peers_s / quick_s:.1f} times as long with the quick one."
    )


if __name__ == "__main__":
    main()
