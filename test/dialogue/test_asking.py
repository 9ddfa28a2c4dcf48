import re
from pathlib import Path

import pytest
from support.dialogues import Table

from grounding_nodes.world.utterances import Act


@pytest.fixture
def asked(fresh):
    assert fresh.lay("red cube", "blue ball").say("this is a dax") == 'Okay, "dax". Do you mean the one on the left?'
    return fresh


@pytest.fixture
def curious(asking):
    assert asking.lay("red cube", "yellow car").say("here is a red cube").endswith("What is the one on the right?")
    return asking


@pytest.mark.parametrize(
    ("answer", "meant"),
    [
        ("yes", [0]),
        ("yeah that's the dax", [0]),
        ("yes and the other one is a wug", [0]),
        ("no", [1]),
        ("no the other one", [1]),
        ("the right one", [1]),
        ("nope, it's on the right", [1]),
        ("no the blue one", [1]),
        ("no that's a wug", [1]),
    ],
)
def test_an_answer_settles_the_doubt(asked, answer, meant):
    asked.say(answer, after_s=2)
    assert (asked.meant("where is the dax"), asked.intent.act) == (meant, Act.FOUND)


def test_a_sentence_that_is_no_answer_loses_nothing(asked):
    asked.say("there is a wug on the table")
    assert asked.words == ["dax", "wug"]


def test_what_was_said_before_the_question_is_not_its_answer(fresh):
    fresh.lay("red cube", "blue ball").wait(3)
    fresh.say("this is a dax", start_ns=fresh.now_ns - 2)
    changes = fresh.changes
    fresh.say("no", start_ns=fresh.now_ns - 1)
    assert fresh.changes == changes


@pytest.mark.parametrize("answer", ["a wug", "that's a wug", "it's called a wug", "wug"])
def test_a_strange_object_is_named_on_request(curious, answer):
    assert curious.meant(answer) == [1]
    assert curious.meant("where is the wug") == [1]


@pytest.mark.parametrize("text", ["it is also shiny", "this is a red cube", "no, that's a brick"])
def test_the_tutor_may_go_on_about_their_own_object(curious, text):
    assert curious.meant(text) == [0]


def test_the_manuals_dialogue_goes_as_printed(fresh):
    page = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
    said, replies = (re.findall(f"^{who}: (.*)", page, re.MULTILINE) for who in ("tutor", "robot"))
    fresh.lay("blue ball", "red cube")
    assert [fresh.say(text, after_s=2) for text in said] == replies != []


def test_no_yes_or_no_is_asked_about_words_that_are_known(asking):
    assert "?" not in asking.lay("red cube", "red cube").say("there is a red cube")


def test_nothing_is_asked_when_all_is_clear(asking):
    assert "?" not in asking.say("there is a green cone")


def test_questions_that_are_ignored_become_rare(fresh):
    replies = [fresh.lay("red cube", "blue ball").say(f"this is a dax{number}") for number in range(32)]
    assert sum("?" in reply for reply in replies) <= 6


def test_asking_can_be_switched_off():
    table = Table(dialogue={"ask": False}).lay("red cube", "red cube")
    assert not [text for text in ("this is a dax", "pick up the dax", "what is this") if "?" in table.say(text)]
