import pytest
from support.dialogues import Table

from grounding_nodes.world.scenes import Gesture
from grounding_nodes.world.utterances import Act


@pytest.fixture
def pair():
    return Table(dialogue={"ask": False}).lay("red cube", "blue ball")


def test_a_word_said_once_of_a_lone_object_is_known(fresh):
    assert fresh.lay("red cube").say("um so this here is like a dax") == 'Okay, "dax".'
    assert fresh.say("what is it") == "That is a dax."


@pytest.mark.parametrize(("taught", "heard"), [("tomato", "tamato"), ("eggplant", "egg plant")])
@pytest.mark.parametrize("index", [0, 1])
def test_a_word_spelt_like_a_taught_one_is_taken_for_the_same_thing(pair, taught, heard, index):
    pair.point(index)
    pair.say(f"this is a {taught}")
    assert pair.lay("red cube", "blue ball").meant(f"here is a {heard}") == [index]


def test_a_wrong_plural_is_doubted_though_no_object_is_spare():
    table = Table().taught().lay("blue cube", "blue cone")
    table.say("Here are two red balls.")
    assert table.dialogue.memory.beliefs(table.intent.demonstrations[0]).max() < 0.5


def test_a_left_or_right_says_whose_it_was(pair):
    assert pair.say("the one on the left is a dax") == 'Okay, "dax", going by my left.'
    assert pair.say("the one on my left is a wug") == 'Okay, "wug", going by your left.'
    assert pair.numbers(pair.intent.referents) == [1]


def test_two_clauses_teach_two_objects(pair):
    pair.say("the dax is on the left and the wug is on the right")
    assert [pair.meant(f"where is the {word}") for word in ("dax", "wug")] == [[0], [1]]


def test_the_words_after_a_relation_are_about_their_own_object(pair):
    pair.say("a dax is to the right of a wug")
    assert [pair.meant(f"where is the {word}") for word in ("dax", "wug")] == [[1], [0]]


def test_the_other_one_and_another_one(pair):
    pair.point(1)
    pair.say("this is a dax")
    assert pair.meant("the other one is a wug") == [0]
    pair.add("green cube", 0.3)
    pair.point(2)
    assert (pair.meant("another one"), pair.intent.words) == ([2], ("wug",))


def test_and_this_one_asks_unless_it_says_too(pair):
    pair.point(0)
    pair.say("this is a toy")
    pair.point(1)
    pair.say("and this one too")
    assert pair.intent.words == ("toy",)
    pair.point(0)
    pair.say("and this one")
    assert pair.intent.act is Act.NAME


def test_more_about_the_last_object(pair):
    pair.point(1)
    pair.say("this is a dax")
    assert (pair.meant("it is also bouncy"), pair.intent.words) == ([1], ("bouncy dax",))
    assert pair.meant("they are toys") == [0, 1]


def test_pointing_makes_any_quality_a_lesson(pair):
    pair.say("this is sturdy")
    assert pair.words == []
    pair.point(0)
    pair.say("this is sturdy")
    assert pair.words == ["sturdy"]


@pytest.mark.parametrize(
    "pieces",
    [("this is a", "um", "zib dax"), ("the dax", "is zib"), ("this is a red", "dax"), ("a dax", "on the left")],
)
def test_a_sentence_split_by_a_pause_counts_once(pair, pieces):
    for piece in pieces:
        pair.say(piece)
    (taught,) = pair.lexicon.log.standing.taught.values()
    assert taught.phrase.noun == "dax"


def test_a_general_truth_is_about_as_many_as_there_are(table):
    assert table.meant("cones are pointy") == [2]
    assert table.lay("red cube", "blue ball").meant("cones are tall") == []
    assert "tall" not in table.words


def test_a_word_that_was_asked_for_can_be_shown(pair):
    pair.say("show me the dax")
    pair.say("it's the one on the right")
    assert pair.meant("show me the dax") == [1]


@pytest.mark.parametrize("correction", ["no, that's a cup", "no wait it's a cup", "sorry I meant cup"])
def test_a_wrong_word_is_replaced(pair, correction):
    pair.point(1)
    pair.say("this is a mug")
    assert pair.meant(correction) == [1]
    assert pair.words == ["cup"]


@pytest.mark.parametrize("correction", ["no, the other one", "not that one", "no the one on the right"])
def test_a_wrong_object_is_replaced(pair, correction):
    pair.point(0)
    pair.say("this is a dax")
    (key,) = pair.intent.demonstrations
    assert pair.meant(correction) == pair.numbers(pair.dialogue.reading(key)) == [1]


def test_the_robots_wrong_name_is_corrected_at_once(asking):
    assert "cube" in asking.lay("yellow cube", "blue ball").say("what is on the left")
    assert asking.say("no") == "Sorry. What is it, then?"
    asking.say("a box")
    assert "box" in asking.say("what is on the left")


def test_a_plain_no_takes_a_lesson_back_once(pair):
    pair.say("the dax is on the left")
    assert [pair.say("no"), pair.say("no"), pair.words] == ['Okay, I took back "dax".', "Okay.", []]


def test_a_no_long_after_is_about_something_else(pair):
    pair.say("the dax is on the left")
    pair.say("no", after_s=90)
    assert pair.words == ["dax"]


def test_edits_can_be_undone(pair):
    pair.say("the dacks is on the left")
    steps = [("it is spelled d a x", ["dax"]), ("forget the word dax", []), ("undo", ["dax"]), ("undo that", ["dacks"])]
    for text, words in steps:
        pair.say(text)
        assert pair.words == words


def test_a_wider_word_takes_in_the_narrower(table):
    assert table.say("cubes and cones are blocks") == 'Okay, "block" includes "cube" and "cone".'
    assert table.meant("show me the blocks") == [0, 2]


def test_the_lattice_of_a_lesson_is_explained(table):
    table.say("here is a green cone")
    explanation = table.dialogue.explain(table.intent)
    assert ([column.word for column in explanation.columns], explanation.beliefs[2] > 0.9) == (["green", "cone"], True)


def test_what_cannot_be_seen_or_heard_well_is_not_learned(pair):
    pair.point(None, Gesture.HOLDING)
    assert pair.say("this is a dax") == "Put it down, please, where I can see it."
    assert "not sure that I heard" in pair.say("this is a dax", confidence=0.2)
    assert pair.say("here are three daxes") == "I do not see that many things."
    assert pair.lay().say("this is a dax") == "I see nothing on the table."
    pair.dialogue.frozen = True
    assert "switched off" in pair.lay("red cube").say("this is a dax")
    assert pair.words == []
