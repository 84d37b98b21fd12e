"""The review page and the report, in Chromium."""

from pathlib import Path

import httpx
import pytest
from support import ANSWER, CASES, GOOD, STUB, good_rows, read, score, write

pytestmark = pytest.mark.slow

HOSTILE = '</p></script><img src=x onerror="window.hacked=1"><script>window.hacked=1</script>'
ROWS = [
    STUB | {"question": f"Why? Explain. {HOSTILE}", "context": HOSTILE, "source": HOSTILE},
    *good_rows(3),
]


def press(page, keys, count):
    for key in keys:
        page.keyboard.press(key)
    page.get_by_text(f"{count} of").wait_for()


def test_labelling_survives_a_killed_server(qajudge, page, reviewing):
    qajudge("score", "-o", "rows.jsonl", stdin=ROWS)
    with reviewing("rows.jsonl") as (server, url):
        page.goto(url)
        press(page, [], 0)
        assert HOSTILE in page.inner_text("#row") and HOSTILE in page.inner_text("#source")
        assert "insufficient" not in httpx.post(f"{url}state", json={}).text
        press(page, ["2", "n", "k", "Enter", "d"], 1)
        assert "insufficient_substance" in page.inner_text("#notice")
        press(page, "d", 2)
        page.keyboard.press("u")
        page.get_by_text("You dropped this row").wait_for()
        press(page, "c", 1)
        page.keyboard.press("s")
        page.locator("#row").get_by_text("sky 1").wait_for()
        press(page, "k", 2)
        server.kill()
        server.wait()
        page.keyboard.press("k")
        page.get_by_text("Not saved").wait_for()
        assert page.evaluate("window.hacked") is None
    first, second = read("rows.labels.first.jsonl")
    assert (
        first["expected_kept"],
        first["metadata"]["review"]["rating"],
        first["metadata"]["review"]["note"],
    ) == (
        False,
        2,
        "k",
    )
    assert (second["expected_kept"], second["id"]) == (True, 1)
    with Path("rows.labels.first.jsonl").open("a") as labels:
        labels.write('{"question": "torn')
    with reviewing("rows.jsonl") as (_, url):
        page.goto(url)
        page.locator("#row").get_by_text("sky 0").wait_for()
        press(page, "k", 3)
        press(page, "k", 4)
        assert "All done" in page.inner_text("#row")
    assert qajudge("eval-precision", "rows.labels.first.jsonl", "--json").json["accuracy"] == 1


def test_rescuing_and_other_origins(qajudge, reviewing):
    qajudge("-o", "kept.jsonl", stdin=ROWS)
    keep = {"index": 0, "keep": True}
    with reviewing("kept.rejected.jsonl") as (_, url):
        for header in (
            {"Origin": "http://example.org"},
            {"Host": "example.org"},
            {"Content-Type": "text/plain"},
        ):
            assert httpx.post(f"{url}label", json=keep, headers=header).status_code == 403
        assert read("kept.rejected.labels.first.jsonl") == []
        httpx.post(f"{url}label", json=keep).raise_for_status()
    assert [row["metadata"]["rescued_by"] for row in read("kept.rescued.first.jsonl")] == ["first"]


def test_the_report_is_self_contained_and_shows_text_as_text(qajudge, page):
    qajudge("score", "-o", "rows.jsonl", stdin=[*ROWS, ROWS[1] | {"answer": ANSWER.upper()}])
    qajudge("report", "rows.jsonl")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(Path("report.html").resolve().as_uri())
    page.get_by_title("insufficient_substance").click()
    assert HOSTILE in page.inner_text("details[open]")
    assert (page.locator("img, script").count(), len(requests)) == (0, 1)
    assert page.locator("svg rect").count() > 0


def labels(name="rows"):
    return {row["id"]: row["expected_kept"] for row in read(f"{name}.labels.first.jsonl")}


def shows(page, text):
    page.locator("#row").get_by_text(text).first.wait_for()


def test_an_early_label_changes_alone(page, reviewing):
    with reviewing(write("rows.jsonl", good_rows(4))) as (_, url):
        page.goto(url)
        for count, keys in enumerate(["", "k", "k", "k"]):
            press(page, keys, count)
        for number in (2, 1, 0):
            page.keyboard.press("u")
            shows(page, f"sky {number}")
        page.keyboard.press("d")
        shows(page, "sky 3")
    assert labels() == {0: False, 1: True, 2: True}


def test_space_and_a_double_click_label_one_row(page, reviewing):
    with reviewing(write("rows.jsonl", good_rows(4))) as (_, url):
        page.goto(url)
        press(page, "", 0)
        page.dblclick("#keep", delay=120)
        press(page, ["Space", "Enter"], 1)
        page.keyboard.press("s")
        shows(page, "sky 2")
    assert labels() == {0: True}


def test_a_stale_tab_changes_nothing(page, reviewing):
    stale = page.context.new_page()
    with reviewing(write("rows.jsonl", good_rows(3))) as (_, url):
        for tab in (stale, page):
            tab.goto(url)
            press(tab, "", 0)
        press(page, "k", 1)
        stale.keyboard.press("d")
        stale.get_by_text("changed in another tab").wait_for()
        shows(stale, "You kept this row")
    write("rows.jsonl", good_rows(9)[5:])
    with reviewing("rows.jsonl", f"--port={httpx.URL(url).port}"):
        page.keyboard.press("d")
        page.get_by_text("under review has changed").wait_for()
    assert labels() == {0: True}


def test_a_label_stays_on_its_copy_of_a_row(page, reviewing):
    with reviewing(write("rows.jsonl", [GOOD, GOOD])) as (_, url):
        page.goto(url)
        press(page, "", 0)
        page.keyboard.press("s")
        shows(page, "Row 2")
        press(page, "k", 1)
    with reviewing("rows.jsonl") as (_, url):
        page.goto(url)
        shows(page, "Row 1")
        assert "this row" not in page.inner_text("#row")


def rejected_for(code, detail, row, **signals):
    reasons = [{"code": code, "detail": detail}]
    return row | {
        "metadata": {"judge_score": {"kept": False, "overall": 5, "reasons": reasons, **signals}}
    }


def test_rescuing_by_reason_keeps_the_rows_that_the_file_had(page, reviewing):
    mill = {
        "question": "When?",
        "answer": "It is old. It opened in 1921.",
        "context": "A wheel turned. The mill opened in 1911.",
    }
    side_file = [
        rejected_for("judge_error", "HTTP 500", GOOD),
        rejected_for("incorrect", '"blue light": it is not', GOOD | {"id": 1}),
        rejected_for("nli_contradicts", 'the answer says "It opened in 1921."; the source', mill),
    ]
    write("kept.jsonl", good_rows(2))
    with reviewing(write("side.jsonl", side_file), "--rescued=kept.jsonl") as (_, url):
        page.goto(url)
        shows(page, "HTTP 500")
        page.select_option("#reason", "incorrect")
        shows(page, "it is not")
        assert page.inner_text(".assistant mark.claim") == "blue light"
        page.select_option("#reason", "")
        page.fill("#search", "WHEEL")
        shows(page, "The source says")
        assert page.inner_text(".assistant mark.claim") == "It opened in 1921."
        assert page.inner_text("#source mark.evidence") == "The mill opened in 1911."
        press(page, ["Enter", "k"], 1)
        *before, rescued = read("kept.jsonl")
        assert (before, score(rescued)["kept"]) == (good_rows(2), True)
        page.locator("#entries button").click()
        shows(page, "You kept this row")
        press(page, "c", 0)
    assert read("kept.jsonl") == good_rows(2)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_kind_of_row_is_shown_whole_in_a_narrow_window(qajudge, page, reviewing, scheme):
    from qajudge.tasks.reviewing import open_desk

    cases = read(CASES / "conversations.jsonl")
    qajudge("score", "-o", "rows.jsonl", stdin=[case["rows"][0] for case in cases[::2]])
    rows = open_desk(Path("rows.jsonl"), "first").rows
    page.set_viewport_size({"width": 380, "height": 700})
    page.emulate_media(color_scheme=scheme)
    fits = (
        "[...document.querySelectorAll('button, .card')].every(e => "
        "e.getBoundingClientRect().right <= 380)"
    )
    with reviewing("rows.jsonl") as (_, url):
        page.goto(url)
        for index in range(len(rows)):
            press(page, "k" * bool(index), index)
            conversation, shown = rows.row(index).conversation, page.text_content("#panes")
            messages = conversation.messages + (conversation.rejected or [])
            texts = [
                text
                for m in messages
                for text in (m.text, m.reasoning or "", *map(str, m.tool_calls))
            ]
            texts += [*conversation.sources, *(tool.name for tool in conversation.tools)]
            assert [text for text in texts if text.strip() not in shown] == []
            assert page.evaluate(fits)
    qajudge("report", "rows.jsonl")
    page.goto(Path("report.html").resolve().as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 380
