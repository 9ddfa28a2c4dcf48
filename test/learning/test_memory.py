import gc
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.features import phrase, scene
from support.memories import found, recalled, schooled, teach

from grounding_nodes.learning.lexicon import Lexicon
from grounding_nodes.learning.memory import MEANT, EditError
from grounding_nodes.world.errors import LexiconError


@pytest.fixture
def path(tmp_path):
    with closing(Lexicon(tmp_path / "words.sqlite")) as lexicon:
        schooled(recalled(lexicon))
    return lexicon.path


@pytest.fixture
def memory(path):
    with closing(Lexicon(path)) as lexicon:
        yield recalled(lexicon)


def evidence(memory):
    return {word.text: word.demonstrations for word in memory.summaries()}


def test_a_file_opens_to_the_very_beliefs_that_it_was_closed_with(tmp_path):
    with closing(Lexicon(tmp_path / "words.sqlite")) as lexicon:
        keys = schooled(memory := recalled(lexicon))
    with closing(Lexicon.reading(lexicon.path)) as lexicon:
        again = recalled(lexicon, extract=None)
        assert again.summaries() == memory.summaries()
        assert all(np.array_equal(again.beliefs(key), memory.beliefs(key)) for key in keys)


def test_beliefs_that_were_never_saved_are_worked_out_again(tmp_path):
    with closing(Lexicon(tmp_path / "words.sqlite")) as lexicon:
        keys = schooled(recalled(lexicon), 15)
        with closing(Lexicon.reading(lexicon.path)) as reader:
            assert not reader.beliefs()
            memory = recalled(reader)
            assert np.mean([memory.reading(key) == [0] for key in keys]) > 0.9


def test_a_reading_that_only_bears_itself_out_is_given_up():
    memory = recalled()
    keys = [teach(memory, "red cube", "blue ball", seed=seed) for seed in range(7)]
    for prior in ([0.0, 1.0], [1.0, 1.0]):
        for key in keys:
            memory.settle(key, np.array(prior))
    assert memory.beliefs(keys[0])[1] > 0.8
    teach(memory, "red cube", "blue ball", seed=7)
    assert memory.beliefs(keys[0]) == pytest.approx([0.5, 0.5], abs=0.1)


def test_a_sentence_leaves_nothing_for_the_collector_of_cycles(memory):
    def turn(seed):
        teach(memory, "red cube", "blue ball", seed=seed)
        assert memory.ground(scene("red cube", seed=seed)).vocabulary

    turn(50)
    gc.collect()
    gc.disable()
    try:
        turn(51)
        assert gc.collect() == 0
    finally:
        gc.enable()


def test_the_same_lesson_again_counts_once(memory):
    before = memory.summaries()
    schooled(memory)
    assert memory.summaries() == before


def test_examples_are_the_objects_meant_with_the_surest_first(memory):
    examples = memory.examples("cube", 3)
    assert [b"cube" in each.view.colour_jpeg and "cube" in each.sentence for each in examples] == [True] * 3
    assert [each.probability for each in examples] == sorted((each.probability for each in examples), reverse=True)
    with pytest.raises(EditError, match="no word 'dax'"):
        memory.examples("dax", 3)


def test_a_lattice_is_shown_for_a_demonstration_and_for_a_question(memory):
    key = memory.examples("cube", 1)[0].key
    taught = memory.explain_taught(key)
    assert [column.word for column in taught.columns] == list(memory.phrase(key).words)
    assert taught.paths[0].referents == (0,)
    asked = memory.explain(phrase("blue cube"), scene("red cube", "blue cube", seed=77).objects, np.ones(2))
    assert [column.partitions[0].positive for column in asked.columns] == [(1,), (0, 1)]
    assert asked.beliefs[1] > 0.9


def test_each_edit_is_undone_even_after_a_restart(path, tmp_path):
    with closing(Lexicon(tmp_path / "other.sqlite")) as other:
        teach(recalled(other), "red dax")
    with closing(Lexicon(path)) as lexicon:
        memory = recalled(lexicon)
        states = [evidence(memory)]
        for edit in (
            lambda: memory.remove_example("cube", memory.examples("cube", 1)[0].key),
            lambda: memory.rename("ball", " Big  Sphere"),
            lambda: memory.forget("blue"),
            lambda: memory.merge(other.path),
        ):
            edit()
            assert evidence(memory) != states[-1]
            states.append(evidence(memory))
        assert states[1] == states[0] | {"cube": states[0]["cube"] - 1}
        assert "big sphere" in memory.words
        assert "blue" not in memory.words
    with closing(Lexicon(path)) as lexicon:
        memory = recalled(lexicon)
        while len(states) > 1:
            assert evidence(memory) == states.pop()
            memory.undo()
        assert evidence(memory) == states[0]
        assert found(memory, "blue cube") == "blue cube"


def test_a_renamed_word_means_what_it_meant(memory):
    memory.rename("cone", "dax")
    assert found(memory, "dax") == "green cone"


@pytest.mark.parametrize("new", ["", " ", "\x1b[2J", "?!", "a" * 101])
def test_a_word_cannot_be_renamed_to_what_is_no_word(memory, new):
    with pytest.raises(EditError, match="is no word"):
        memory.rename("cone", new)


def test_an_answer_settles_a_demonstration():
    memory = recalled()
    key = teach(memory, "red cube", "blue ball")
    memory.settle(key, np.array([0, MEANT]))
    assert memory.reading(key) == [1]
    assert found(memory, "cube", ("red cube", "blue ball")) == "blue ball"


def test_two_lexicons_merge_into_one_that_knows_both(memory, tmp_path):
    with closing(Lexicon(tmp_path / "other.sqlite")) as other:
        teach(recalled(other), "yellow teapot")
        assert (memory.merge(other.path), memory.merge(other.path)) == (1, 0)
    assert found(memory, "teapot", ("red cube", "blue teapot", "yellow ball")) == "blue teapot"
    assert found(memory, "red cube") == "red cube"


def test_erasing_leaves_no_byte_of_what_was_forgotten(memory, path):
    teach(memory, "scarlet cube", seed=50)
    memory.retract(teach(memory, "violet teapot", seed=51))
    memory.forget("scarlet")
    before = evidence(memory)
    assert b"teapot" in path.read_bytes()
    memory.erase()
    assert not [word for word in (b"teapot", b"violet", b"a scarlet", b'"scarlet') if word in path.read_bytes()]
    with closing(Lexicon.reading(path)) as lexicon:
        assert evidence(recalled(lexicon)) == evidence(memory) == before
    memory.undo()
    assert "scarlet" not in memory.words


def test_a_guest_learns_and_leaves_the_file_as_it_was(memory, path):
    before = path.read_bytes()
    with closing(Lexicon.guest(path)) as lexicon:
        teach(guest := recalled(lexicon), "red dax")
        assert guest.words == sorted([*memory.words, "dax"])
        lexicon.copy_to(path.with_name("copy.sqlite"))
        with pytest.raises(LexiconError, match="would be overwritten"):
            lexicon.copy_to(path)
    assert path.read_bytes() == before
    with closing(Lexicon.reading(path.with_name("copy.sqlite"))) as copy:
        assert "dax" in recalled(copy).words
    with closing(Lexicon.guest(path.with_name("none.sqlite"))) as lexicon:
        assert recalled(lexicon).words == []
    assert not lexicon.path.exists()


_WORDS = st.sampled_from(["red", "blue", "cube", "ball"])
_EDITS = st.one_of(
    st.tuples(st.just("teach"), st.sampled_from(["red cube", "blue ball", "red ball"])),
    st.tuples(st.just("forget"), _WORDS),
    st.tuples(st.sampled_from(["rename", "relate"]), _WORDS, _WORDS),
    st.tuples(st.sampled_from(["undo", "erase"])),
)


@settings(max_examples=40)
@given(st.lists(_EDITS, max_size=10), st.sampled_from(["revising", "QDMCN"]))
def test_after_any_edits_the_learner_agrees_with_a_fresh_reading_of_its_file(tmp_path_factory, edits, method):
    with closing(Lexicon(tmp_path_factory.mktemp("edits") / "words.sqlite")) as lexicon:
        memory = recalled(lexicon, method=method)
        for seed, (edit, *arguments) in enumerate(edits):
            if edit == "teach":
                teach(memory, *arguments, seed=seed)
            elif edit in ("undo", "erase", "relate") or arguments[0] in memory.words:
                getattr(memory, edit)(*arguments)
            objects = scene("red cube", "blue ball").objects
            assert sum(memory.ground(scene("red cube")).objects[0].categories.values()) == pytest.approx(1)
            assert 0 <= memory.unseen(phrase("red cube"), objects) <= 1
            assert np.isfinite(memory.resolve(phrase("blue ball"), objects, np.ones(2))).all()
        with closing(Lexicon.reading(lexicon.path)) as reader:
            fresh = recalled(reader, method=method)
            assert (fresh.words, evidence(fresh)) == (memory.words, evidence(memory))
