"""A text as sentences of words."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from grounding_nodes.language.dictionary import lemmas
from grounding_nodes.language.words import CLASSES, Words, is_a, may_be_adjective, meaning, singular

_PIECE = re.compile(r"[^\W_]+(?:['-][^\W_]+)*|[?!;]|\.(?![^\W_])")
_NOISE = re.compile(r"\[[^\[\]]*\]|\*[^*]*\*|^\s*\([^()]*\)\s*$")  # how transcripts mark sounds
_APOSTROPHES = str.maketrans("\N{RIGHT SINGLE QUOTATION MARK}\N{MODIFIER LETTER APOSTROPHE}`", "'''")
_STOPS = frozenset(".?!;")
_GLUED = tuple(phrase[0] for phrase in CLASSES["SUFFIX"] if len(phrase) == 1 and len(phrase[0]) > 4)


def sentences(text: str) -> Iterator[tuple[Words, bool]]:
    """Each with whether it ends in a question mark. A full stop after "is a" only marks a pause."""
    plain = unicodedata.normalize("NFKC", text.translate(_APOSTROPHES)).lower().replace("&", " and ")
    words: list[str] = []
    for piece in [*_PIECE.findall(_NOISE.sub(" ", plain)), ";"]:
        if piece not in _STOPS:
            words += _expanded(piece)
        elif words and not (piece == "." and _runs_on(words)):
            if spoken := _fluent(words):
                yield spoken, piece == "?"
            words = []


def _runs_on(words: list[str]) -> bool:
    return any(is_a(name, words[-1]) for name in ("A", "THE", "ABBREVIATION")) and not _is_spelled(words)


def _is_spelled(words: list[str]) -> bool:
    return any(all(len(word) == 1 for word in words[start : start + 3]) for start in range(len(words) - 2))


def _expanded(piece: str) -> list[str]:
    if contracted := meaning("CONTRACTION", piece):
        return contracted.split()
    for (clitic,), word in CLASSES["CLITIC"].items():
        if piece.endswith(clitic) and piece != clitic:
            return [piece.removesuffix(clitic), word]
    parts = piece.split("-")
    if len(parts) > 1:
        if all(len(part) == 1 for part in parts) or is_a("SUFFIX", parts[-1]) or is_a("SIDE", parts[0]):
            return parts
        adjectives = all("ADJ" in lemmas(part) and not is_a("RESERVED", part) for part in parts)
        return parts if adjectives or piece == "uh-huh" else [piece]
    if piece.endswith("ish") and lemmas(piece).keys() <= {"ADJ"}:  # "reddish", "bluish"
        stems = piece[:-3], piece[:-4], piece[:-3] + "e"
        return [next((stem for stem in stems if "ADJ" in lemmas(stem)), piece)]
    for suffix in _GLUED:
        if piece.endswith(suffix) and not lemmas(piece) and lemmas(stem := piece.removesuffix(suffix)):
            return [stem, suffix]
    return [piece]


def _fluent(words: list[str]) -> Words:
    """Without hesitations and stammers, and with "its" and "'s" told from "it is" and "is"."""
    if words[:2] == ["uh", "huh"]:
        words = ["yes", *words[2:]]
    words = [word for word in words if not is_a("HESITATION", word)]
    words = [word for word, after in pairwise([*words, ""]) if not _is_stammer(word, after, words)]
    fluent: list[str] = []
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if word == "its" and not (is_a("RELATION", before) or is_a("ASPECT", after) or after == "name"):
            fluent += ["it", "is"] if is_a("RESERVED", after) or "is" not in words else [word]
        elif word != "'s":
            fluent.append(word)
        elif is_a("ASPECT", after) and "is" in words:  # "this one's colour is blue"
            continue
        elif is_a("RESERVED", before) or is_a("RESERVED", after) or (may_be_adjective(after) and "is" not in words):
            fluent.append("is")
    return tuple(_with_lost_verb(fluent))


def _with_lost_verb(words: list[str]) -> list[str]:
    """Without its apostrophe, the verb of "this one's red" or "the car's a toy" looks like a plural."""
    if any(is_a(name, word) for name in ("IS", "ARE", "SEEMS") for word in words):
        return words
    for index, (before, word, after) in enumerate(zip(words, words[1:], words[2:], strict=False), 1):
        if word.endswith("s") and singular(word) != word:
            last_quality = index == len(words) - 2 and "ADJ" in lemmas(after) and words[0] in ("the", "this", "that")
            one = is_a("THIS", before) or (before == "which" and word == "ones" and not is_a("ASIDE", after))
            named = (is_a("A", after) or after in ("called", "not")) and words[0] in ("the", "this", "that")
            if one or named or (last_quality and not is_a("NUMBER", before)):
                return [*words[:index], singular(word), "is", *words[index + 1 :]]
    return words


def _is_stammer(word: str, after: str, words: list[str]) -> bool:
    again = word == after or {word, after} <= {"a", "an", "the"}
    return again and is_a("RESERVED", word) and not (len(word) == 1 and _is_spelled(words))
