"""Our own parsers on arbitrary input. HYPOTHESIS_PROFILE=fuzz runs each for much longer."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from support import CASES, GOOD, read

from qajudge import ConfigError, Judge, load_principles
from qajudge.config.settings import declared_options
from qajudge.formats.layouts.base import replace_answer
from qajudge.grounding.cases import CaseReader
from qajudge.models.calls import Reply
from qajudge.prompting.entailment import EntailmentPrompt
from qajudge.prompting.replies import read_mark
from qajudge.prompting.templates import fence
from qajudge.stages.registry import stage_kinds

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:.*turns the judge off")]

JW = Judge(profile="jw", near_duplicates=True)
ENTAILMENT = EntailmentPrompt()


def spliced(file, key):
    """Words of real cases in any order, with arbitrary text between."""
    words = sorted({word for case in read(CASES / file) for word in case[key].split(" ")})
    pieces = st.sampled_from(words) | st.text(max_size=3) | st.integers(-1, 200).map(str)
    return st.builds(str.join, st.sampled_from([" ", "", "\n", ":"]), st.lists(pieces, max_size=12))


def values(keys, words):
    leaves = (
        st.none()
        | st.booleans()
        | st.integers(-2, 99)
        | st.floats()
        | st.text(max_size=4)
        | st.sampled_from(words)
    )
    keys = st.sampled_from(keys)
    return st.recursive(
        leaves,
        lambda v: st.lists(v, max_size=3) | st.dictionaries(keys, v, max_size=3),
        max_leaves=8,
    )


@given(spliced("judge-replies.jsonl", "reply"))
def test_a_reply_gives_a_mark_on_the_scale_or_none(reply):
    mark = read_mark(reply, 1, 10)
    assert mark is None or 1 <= mark.value <= 10
    assert read_mark(json.dumps({"reason": reply, "score": 4}), 1, 10).value == 4
    verdict = ENTAILMENT.read(Reply(reply))
    assert verdict is None or verdict.label in ("entails", "neutral", "contradicts")


@given(spliced("citations.jsonl", "text"))
def test_citations_references_and_claims_never_fail_a_row(text):
    row = GOOD | {"answer": text, "context": text[::2]}
    assert not JW.score(row).undecided
    pipeline = JW._pipeline
    case = CaseReader(pipeline.settings, pipeline.resources.lexicon).read(
        pipeline.reader.row(row).turns[0]
    )
    for claim in case.claims if case else ():
        assert case.evidence.text(case.evidence.window(case.evidence.cover(claim.stems)[0]))


@given(st.lists(st.sampled_from(["<", "/", "answer", ">", " ", "|", "ANSWER", "\n"])).map("".join))
def test_no_text_closes_its_fence(text):
    assert fence("answer", f"a{text}").lower().count("</answer>") == 1


ROW_KEYS = [
    "question",
    "answer",
    "answers",
    "messages",
    "prompt",
    "completion",
    "context",
    "metadata",
]
MESSAGE_KEYS = ["role", "content", "from", "value", "text", "type", "tool_calls"]
ROW_VALUES = values(ROW_KEYS + MESSAGE_KEYS, ["user", "assistant", "text", "Why?"])
MESSAGES = st.lists(
    st.fixed_dictionaries(
        {"role": st.sampled_from(["user", "assistant", "tool"]), "content": ROW_VALUES}
    ),
    max_size=4,
)


@given(st.dictionaries(st.sampled_from(ROW_KEYS), ROW_VALUES | MESSAGES, max_size=3))
def test_any_layout_is_refused_or_can_be_written_back(data):
    reader = JW._pipeline.reader
    turns = [turn for turn in reader.row(data).turns if turn.answer_path and turn.answer]
    assert not JW.score(data).undecided
    for turn in turns:
        replace_answer(data, turn, "new")
    assert sum(turn.answer == "new" for turn in reader.row(data).turns) >= len(turns)


# Those that would name a model or a server are left out.
RECIPE_KEYS = sorted(
    {
        *declared_options(stage_kinds()),
        "synth",
        "judge",
        "version",
        "loose",
        "default",
        "en",
        "skip+",
        "schema",
    }
    - {"backend", "judge_llm", "judge_nli", "cluster"}
)


@given(
    st.dictionaries(
        st.sampled_from(RECIPE_KEYS), values(RECIPE_KEYS, ["strict", "jw", "refusal"]), max_size=2
    )
)
def test_a_recipe_works_or_is_refused_in_words(recipe):
    Path("recipe.yaml").write_text(yaml.safe_dump(recipe))
    with suppress(ConfigError):
        assert (
            not Judge(recipe="recipe.yaml")
            .score(GOOD | {"context": "Air scatters light."})
            .undecided
        )


PRINCIPLE_KEYS = ["id", "severity", "applies_to", "detect", "forbidden_regex", "forbidden_phrases"]


@given(values(PRINCIPLE_KEYS, ["hard", "(", "a{9999999999}"]), st.sampled_from(PRINCIPLE_KEYS))
def test_a_principle_works_or_is_refused_in_words(value, key):
    part = {"detect": {key: value}} if key.startswith("forbidden") else {key: value}
    Path("p.yaml").write_text(yaml.safe_dump({"id": "a", "severity": "hard"} | part))
    with suppress(ConfigError):
        assert (load_principles("p.yaml")[0].breach("text") or "") in "text"
