import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grounding_nodes.language.meanings import Not, Pointer, Ranked, Related, SpeechAct
from grounding_nodes.language.parser import MAX_CHARACTERS, TooLongError, parse, parse_phrase
from grounding_nodes.language.words import BUILT_IN
from grounding_nodes.world.places import Place


def lessons(text, known=()):
    """Each as its modifiers, its [name] and its -denied words."""
    phrases = [meaning.whole.phrase for meaning in parse(text, known) if meaning.act is SpeechAct.TEACH]
    return [
        " ".join([*each.modifiers, *([f"[{each.noun}]"] if each.noun else []), *(f"-{word}" for word in each.negated)])
        for each in phrases
        if each.words
    ]


@pytest.mark.parametrize(
    ("text", "taught"),
    [
        ("The zib dax is next to the others.", ["zib [dax]"]),
        ("some blue cars are next to the yellow ones", ["blue [car]"]),
        ("um so this here is like a small dax", ["small [dax]"]),
        ("it is looking like a green dax", ["green [dax]"]),
        ("this may be a dax", ["[dax]"]),
        ("it is looking a dax", ["[dax]"]),
        ("this one's colour is blue", ["blue"]),
        ("this thing's colour is blue", ["blue"]),
        ("a blue dax facing the other way", ["blue [dax]"]),
        ("it's red", ["red"]),
        ("its red", ["red"]),
        ("the cube's red", ["red [cube]"]),
        ("that's called a coffee mug", ["[coffee mug]"]),
        ("we call this a blicket", ["[blicket]"]),
        ("this is called a problem", ["[problem]"]),
        ("the ball is red and the cube is blue", ["red [ball]", "blue [cube]"]),
        ("there's a ball and a cube", ["[ball]", "[cube]"]),
        ("Ball.", ["[ball]"]),
        ("blue, I mean green", ["green"]),
        ("this is a blue I mean green cube", ["green [cube]"]),
        ("the blue cube, sorry, green, is on the left", ["green [cube]"]),
        ("this is a cube no wait a ball", ["[ball]"]),
        ("this is a this is a uh the the wug", ["[wug]"]),
        ("these are knives", ["[knife]"]),
        ("there are three mice", ["[mouse]"]),
        ("this is a pair of scissors", ["[scissors]"]),
        ("here are two glasses", ["[glass]"]),
        ("this is a blis", ["[blis]"]),
        ("this is not a cube", ["-cube"]),
        ("none of these are red", ["-red"]),
        ("that's not a cube but a ball", ["[ball] -cube"]),
        ("this is not a red cube", []),
        ("this is dark green", ["dark green"]),
        ("this is a picture of a lovely red pear lying on its side", ["red [pear]"]),
        ("this is a hammer with a pink handle the handle is yellow", ["[hammer]"]),
        ("this is a carrot it is orange", ["orange [carrot]"]),
        ("a bottle of water", ["water [bottle]"]),
        ("This is a dax. Where is the wug?", ["[dax]"]),
        ("THIS IS A CAFÉ-CRÈME", ["[café-crème]"]),
    ],
)
def test_statements_teach_their_subjects_words(text, taught):
    assert lessons(text) == taught


@pytest.mark.parametrize("name", ["can", "top", "orange", "light", "cup", "lighter", "block", "watch", "stand", "zorp"])
def test_any_word_may_be_a_name(name):
    for text in (f"this is a {name}", f"the {name} is on the table", f"the {name} is on top of the other one"):
        assert lessons(text) == [f"[{name}]"]
    assert lessons(f"the {name} is pale blue") == [f"pale blue [{name}]"]
    (request,) = parse(f"can you pick up the zib {name} on the left", {name})
    assert (request.subject.phrase.descriptors, request.partial) == (("zib", name), False)


@pytest.mark.parametrize(
    ("text", "least", "most", "definite"),
    [
        ("the cube is red", 1, 1, True),
        ("a cube is on the table", 1, 1, False),
        ("both cubes are red", 2, 2, True),
        ("all the cubes are red", 1, None, True),
        ("every cube is red", 1, None, True),
        ("some cubes are red", 2, None, False),
        ("here are 3 cubes", 3, 3, False),
        ("the two cubes are red", 2, 2, True),
        ("a pair of cubes", 2, 2, False),
        ("a pair of pliers", 1, 1, False),
        ("one of the cubes is red", 1, 1, False),
    ],
)
def test_quantifiers(text, least, most, definite):
    quantifier = parse(text)[0].whole.phrase.quantifier
    assert (quantifier.least, quantifier.most, quantifier.definite) == (least, most, definite)


@pytest.mark.parametrize(
    ("phrase", "constraint"),
    [
        ("the left cube", Place("left")),
        ("the cube on my right", Place("right", viewer="tutor")),
        ("the cube to your left", Place("left", viewer="robot")),
        ("the second cube from the left", Place("left", 2)),
        ("the 21st cube from the back", Place("back", 21)),
        ("the cube in the front left corner", Place("front left")),
        ("the cube closest to me", Place("near", viewer="tutor")),
        ("the cube that is not in the middle", Not(Place("middle"))),
        ("the second tallest cube", Ranked("tall", 2)),
        ("the least shiny cube", Ranked("shiny", reversed=True)),
        ("the smaller of the two cubes", Ranked("small")),
        ("the top cube", Related("on top of")),
    ],
)
def test_places_and_comparisons_are_built_in(phrase, constraint):
    reference = parse_phrase(phrase)
    assert (reference.phrase.descriptors, reference.constraints) == (("cube",), (constraint,))


@pytest.mark.parametrize(
    ("text", "act"),
    [
        ("what's this called", "name"),
        ("can you tell me what this is", "name"),
        ("what colour is it", "aspect"),
        ("do you know where the ball is", "where"),
        ("which of these is a ball", "which"),
        ("how many red things do you see", "count"),
        ("is the ball red", "verify"),
        ("is a cube on the table", "verify"),
        ("this is a cube right", "verify"),
        ("this is a cube, isn't it", "verify"),
        ("This is a cube?", "verify"),
        ("is there a dax", "exists"),
        ("what do you see", "survey"),
        ("which words do you know", "words"),
        ("what is a dax", "define"),
        ("and this one?", "likewise"),
        ("another one", "likewise"),
        ("this is a", "unfinished"),
        ("undo that", "undo"),
        ("forget the word dax", "forget"),
        ("a mug is a cup", "relate"),
        ("I said cuboid, not keyboard", "rename"),
        ("it is spelled D-A-X", "spell"),
        ("say that again", "repeat"),
        ("good job", "social"),
        ("pick the cube up", "request"),
        ("which one is a cube this is a red cube?", "which"),
    ],
)
def test_other_sentences_teach_nothing(text, act):
    assert [meaning.act.value for meaning in parse(text)] == [act]


@pytest.mark.parametrize(
    "text", ["don't pick up the cube", "I don't think this is a cube", "I wonder if this is a cube", "if it's red"]
)
def test_what_is_denied_or_supposed_is_neither_taught_nor_done(text):
    assert not {meaning.act for meaning in parse(text)} & {SpeechAct.TEACH, SpeechAct.REQUEST}


@pytest.mark.parametrize(
    "text", ["put the ball on the left in the mug", "take the left ball and put it into the mug please"]
)
def test_a_request_keeps_its_object_and_its_destination_apart(text):
    (request,) = parse(text)
    (goal,) = request.destination.constraints
    assert (request.topic, request.subject.phrase.noun, request.subject.constraints) == (
        "put",
        "ball",
        (Place("left"),),
    )
    assert (goal.relation, goal.landmarks[0].phrase.noun) == ("in", "mug")


def test_taught_words_shape_the_parse():
    assert lessons("the coffee mugs are red", {"coffee mug"}) == ["red [coffee mug]"]
    assert lessons("here are two blises", {"blis"}) == ["[blis]"]
    assert lessons("this is a problem") == []
    assert lessons("this is a problem", {"problem"}) == ["[problem]"]
    assert parse_phrase("the zibbest one", {"zib"}).constraints == (Ranked("zib"),)


def test_it_and_this_are_told_apart():
    assert [parse(text)[0].subject.pointer for text in ("it is red", "this is red")] == [Pointer.IT, Pointer.THIS]


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(TooLongError, match=str(MAX_CHARACTERS)):
        parse("a " * 10**6)


@pytest.mark.parametrize(
    "piece", ["on a x ", "so no ", "not ", "a b ", "that is ", "x and ", "i mean x ", "of ", "x's "]
)
def test_the_longest_repetitions_are_parsed(piece):
    assert isinstance(parse(("the x is " + piece * 200)[:MAX_CHARACTERS]), list)


@settings(max_examples=400)
@given(
    st.text(max_size=MAX_CHARACTERS)
    | st.lists(
        st.sampled_from(sorted(BUILT_IN))
        | st.sampled_from(["the", "a", "is", "this", "not", "on", "of", "and", "no", "one", "?", ".", "0", "0th", "²"])
        | st.sampled_from(["red", "cube", "cubes", "bigger", "dax", "s", "'s"]),
        max_size=25,
    ).map(" ".join)
)
def test_no_text_crashes_the_parser(text):
    for meaning in parse(text[:MAX_CHARACTERS], {"cube", "red cube"}):
        assert all(meaning.whole.phrase.words)


@pytest.mark.parametrize(
    ("text", "taught"),
    [
        ("ive just put a car on the table", ["[car]"]),
        ("what i'm holding is a dax", ["[dax]"]),
        ("this is what a dax looks like", ["[dax]"]),
        ("this little guy is a wug", ["little [wug]"]),
        ("the cars yellow", ["yellow [car]"]),
        ("this ones a dax", ["[dax]"]),
        ("yellow is the colour of the car", ["yellow [car]"]),
        ("this shape is called a cube", ["[cube]"]),
        ("we've got a car a cube and a ball", ["[car]", "[cube]", "[ball]"]),
        ("it's neither red nor blue", ["-red -blue"]),
        ("neither of them is a car", ["-car"]),
        ("it's kind of reddish", ["red"]),
        ("the dacks is on the left", ["[dacks]"]),
        ("sam this is a cube", ["[cube]"]),
        ("this is a red robot", ["red [robot]"]),
        ("throw the ball", []),
        ("can I borrow your charger", []),
        ("my screen went black", []),
        ("are red cubes on the table", []),
    ],
)
def test_everyday_wordings(text, taught):
    assert lessons(text) == taught
