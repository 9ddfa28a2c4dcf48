"""Words, their examples, and lattices."""

from grounding import msg, srv
from grounding_nodes.learning.explanations import Explanation
from grounding_nodes.learning.learner import WordSummary
from grounding_nodes.learning.memory import Example
from grounding_nodes.nodes.messages.scenes import scene_to_msg, view_to_msg
from grounding_nodes.world.scenes import Scene


def summary_to_msg(word: WordSummary) -> msg.WordSummary:
    return msg.WordSummary(
        text=word.text,
        is_noun=bool(word.is_noun),
        about=word.about,
        demonstrations=int(word.demonstrations),
        certainty=float(word.certainty),
    )


def example_to_msg(example: Example) -> msg.Example:
    return msg.Example(
        key=example.key,
        sentence=example.sentence,
        probability=float(example.probability),
        view=view_to_msg(example.view),
    )


def explanation_to_msg(explanation: Explanation, scene: Scene) -> srv.Explain.Response:
    columns = [
        msg.Column(
            word=column.word,
            fits=list(map(float, column.fits)),
            partitions=[
                msg.Partition(positive=list(map(int, each.positive)), probability=float(each.probability))
                for each in column.partitions
            ],
        )
        for column in explanation.columns
    ]
    paths = [
        msg.LatticePath(
            partitions=list(map(int, path.partitions)),
            referents=list(map(int, path.referents)),
            probability=float(path.probability),
        )
        for path in explanation.paths
    ]
    beliefs = list(map(float, explanation.beliefs))
    return srv.Explain.Response(objects=scene_to_msg(scene).objects, beliefs=beliefs, columns=columns, paths=paths)
