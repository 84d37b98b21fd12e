"""Secrets and personal data. Every value here is made up, or built from its check digits."""

import json

import pytest
from support import ANSWER, GOOD, chat, codes, score

from qajudge import Judge

KEY = "ghp" + "_9fK2mQ7xLp4Rz8Tn3Vb6Yw1Hd5Js0CgXu2Ek"
PRIVATE = (
    "-----BEGIN RSA PRIVATE" + " KEY-----\n" + "MIIEpQ7xLp4Rz8Tn3Vb6Yw1Hd5Js0CgXu2Ek9fK2mQ8vB" * 2
)
MAIL = "m.ortega84@correoazul.es"


def saying(text):
    return GOOD | {"answer": f"{ANSWER} Use {text} for that."}


@pytest.mark.parametrize(
    "value",
    [
        KEY,
        PRIVATE,
        "AKIA" + "Q7XLP4RZ8TN3VB6Y",
        "postgres://app:" + "Tn3Vb6Yw1Hd5@db.internal/shop",
        'api_key = "' + '7f3a9c1e5b8d2046f7a1c9e3b5d80264"',
    ],
)
def test_a_secret_is_rejected_and_no_score_repeats_it(value):
    row = saying(value) | {"context": "Nothing of the kind is said in this source at all."}
    found = Judge("strict").score(row)
    assert found.reasons[0].code == "secret"
    assert not any(part in found.model_dump_json() for part in ("7xLp4", "7XLP4", "3Vb6Y", "9c1e5"))


@pytest.mark.parametrize(
    "value",
    [
        "AKIAIOSFODNN7EXAMPLE",
        "sk-xxxxxxxxxxxxxxxxxxxxxxxx",
        "api_key = YOUR_API_KEY_GOES_RIGHT_HERE",
        "postgres://user:password@localhost/db",
        "the commit 7f3a9c1e5b8d2046f7a1c9e3b5d80264aa17bc90",
        "sk-learn-is-a-library-for-machine-learning",
        "token = tokenizer_from_pretrained_model",
    ],
)
def test_examples_are_no_secrets(value):
    assert Judge().score(saying(value)).kept


def test_a_secret_anywhere_in_a_conversation_counts():
    assert codes(next(iter(_rejected(chat(f"Is {KEY} why the sky is blue?", ANSWER))))) == [
        "secret"
    ]


def _rejected(row, **settings):
    rejected = []
    list(Judge(**settings).filter([row], rejected))
    return rejected


@pytest.mark.parametrize(
    ("value", "kind"),
    [
        (MAIL, "email"),
        ("+34 612 48 93 07", "phone"),
        ("4539 1488 0343 6467", "card"),
        ("NL39 RABO 0300 0652 64", "iban"),
        ("529.982.247-25", "national_id"),
        ("48291736Q", "national_id"),
    ],
)
def test_personal_data_is_opt_in(value, kind):
    row = saying(value)
    assert Judge().score(row).kept
    (rejected,) = _rejected(row, pii="reject")
    assert codes(rejected) == ["personal_data"]
    assert (rejected["answer"], value in str(score(rejected))) == (row["answer"], False)
    (kept,) = Judge(pii="redact").filter([row])
    assert kept["answer"] == saying(f"[REDACTED_{kind.upper()}]")["answer"]
    assert score(kept)["redacted"] == [kind]
    assert Judge(pii="reject").score(kept).kept


@pytest.mark.parametrize(
    "value",
    [
        "ana@example.com",
        "git@github.com:team/repo.git",
        "(212) 555-0142",
        "4111 1111 1111 1111",
        "4539 1488 0343 6468",
        "529.982.247-26",
        "the number 2024-03-11",
        "1,234,567,890",
    ],
)
def test_examples_and_wrong_check_digits_pass(value):
    assert Judge(pii="reject").score(saying(value)).kept


def test_redaction_holds_without_annotation_and_no_judge_sees_the_value(qajudge, vendors):
    result = qajudge("--pii=redact", "--no-annotate", "--judge-llm=openai", stdin=[saying(MAIL)])
    assert result.rows == [saying("[REDACTED_EMAIL]")]
    assert [MAIL in call.prompt for call in vendors.calls] == [False]
    assert MAIL not in result.err


def test_values_inside_the_json_of_a_call():
    def calling(**arguments):
        call = {"function": {"name": "send", "arguments": json.dumps(arguments)}}
        return {
            "messages": [*chat("Send it.")["messages"], {"role": "assistant", "tool_calls": [call]}]
        }

    assert not Judge().score(calling(body=f"Hello,\n{KEY}")).kept
    (kept,) = Judge(pii="redact").filter([calling(body=f"Hello,\n{MAIL}", card=4539148803436467)])
    redacted = calling(body="Hello,\n[REDACTED_EMAIL]", card="[REDACTED_CARD]")
    assert kept["messages"] == redacted["messages"]
