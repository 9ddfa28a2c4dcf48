import numpy as np
import pytest
from support.dialogues import Table

from grounding_nodes.learning.knowledge import Knowledge
from grounding_nodes.world.utterances import Act, Status


@pytest.fixture(scope="module")
def shared_table():
    return Table().taught().lay("red cube", "blue ball", "green cone", "red ball")


@pytest.fixture
def quiz(shared_table):
    """No question teaches, so one robot answers them all."""
    changes = shared_table.changes
    yield shared_table.lay("red cube", "blue ball", "green cone", "red ball")
    assert shared_table.changes == changes


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("which ones the cone", [2]),
        ("where's the red ball", [3]),
        ("the cube is where", [0]),
        ("show me the balls", [1, 3]),
        ("show me the ball that isn't blue", [3]),
        ("find the second one from the left", [1]),
        ("find the ball on my left", [3]),
        ("find the ball on your left", [1]),
        ("what is between the cube and the cone", [1]),
        ("which ball is next to the cube", [1]),
        ("which is taller, the cube or the cone?", [2]),
        ("show me the tallest one", [2]),
        ("which ones are red", [0, 3]),
    ],
)
def test_a_phrase_leads_to_its_objects(quiz, text, meant):
    assert quiz.meant(text) == meant


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("what is on the left", "That is a red cube."),
        ("what colour is the cone", "It is green."),
        ("how many balls are there", "I see two."),
        ("count the red things", "I see two."),
        ("is there a cone", "Yes, second from the right."),
        ("is the cone green", "Yes."),
        ("the cone is red right", "No, that is a green cone."),
        ("is the ball on the left blue", "Yes."),
        ("is the cube on my left", "No."),
        ("is the cone red or green", 'I would say "green".'),
        ("is the cone red or blue", "Neither, I think."),
        ("where is the dax", 'I do not know "dax" yet.'),
        ("where is the ball", "I see more than one. Do you mean the blue ball or the red ball?"),
        ("which words do you know", 'I know "ball", "blue", "cone", "cube", "green" and "red".'),
        ("what do you see", "I see a red cube, a blue ball, a green cone and a red ball."),
        ("hi there robot", "Hello. Show me something, and tell me what it is."),
        ("juggle the balls", "I do not know how to do that."),
    ],
)
def test_replies(quiz, text, reply):
    assert quiz.say(text) == reply


def test_size_is_measured(quiz):
    quiz.add("red cube", 0.4, size_m=(0.12, 0.03, 0.07))
    assert quiz.say("how big is the one on the right") == "It is about 12 centimetres long and 7 high."


def test_a_question_goes_on_for_the_next_object(quiz):
    quiz.point(0)
    assert quiz.say("is this red") == "Yes."
    quiz.point(2)
    assert quiz.say("and this one") == "No, that is a green cone."
    assert quiz.say("what colour is it") == "It is green."
    assert [quiz.say(text) for text in ("how many red ones", "and blue ones")] == ["I see two.", "I see one."]


def test_a_reply_can_be_had_again_and_asks_the_planner_for_nothing(quiz):
    first = quiz.say("pick up the cone")
    assert (quiz.say("say that again"), quiz.intent.request) == (first, None)


@pytest.mark.parametrize(
    "text",
    [
        "hang on a second",
        "that's so cool",
        "where did I put my keys",
        "is it recording",
        "Thanks for watching!",
        "you",
        "it's broken",
        "the tripod is wobbly",
        "there's cake in the kitchen",
        "the cube isn't here",
        "I'm going to show you a dax",
        "take it easy",
        "",
    ],
)
def test_chatter_claims_no_object(quiz, text):
    assert quiz.meant(text) == []


def test_an_absent_object_is_not_seen(quiz):
    assert quiz.lay("red cube", "green cube").meant("where is the blue ball") == []
    assert quiz.intent.act is Act.NOT_SEEN


def test_a_phrase_is_resolved_without_the_conversation_hearing_of_it(quiz):
    quiz.say("where is the ball")
    found = quiz.dialogue.resolve("the green cone")
    assert (found.status, quiz.numbers(found.referents)) == (Status.RESOLVED, [2])
    assert quiz.meant("the blue one") == [1]


def test_the_lattice_of_a_question_is_explained(quiz):
    quiz.say("where is the red ball")
    question = quiz.intent
    quiz.say("hello")
    explanation = quiz.dialogue.explain(question)
    assert [column.word for column in explanation.columns] == ["red", "ball"]
    assert list(explanation.paths[0].referents) == [3]
    assert quiz.dialogue.explain(quiz.intent) is None


def test_the_point_of_view_governs_hearing_and_speaking():
    table = Table(describing={"point_of_view": "tutor"}).lay("red cube", "blue ball")
    assert table.say("the one on the left is a dax") == 'Okay, "dax", going by your left.'
    assert table.numbers(table.intent.referents) == [1]
    assert "on the left" in table.say("where is the dax")


def test_a_place_outweighs_how_surely_a_word_fits(table, monkeypatch):
    monkeypatch.setattr(Knowledge, "fits", lambda *_: np.array([[0.9, 0.999999]]))
    assert table.lay("red cube", "red cube").meant("show me the cube on the left") == [0]
