"""The review page and the report, in Chromium."""

import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from support import ANSWER, COMMAND, STUB, good_rows, read

pytestmark = pytest.mark.slow

HOSTILE = '</p></script><img src=x onerror="window.hacked=1"><script>window.hacked=1</script>'
ROWS = [
    STUB | {"question": f"Why? Explain. {HOSTILE}", "context": HOSTILE, "source": HOSTILE},
    *good_rows(3),
]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture
def page():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        yield browser.new_page()
        browser.close()


@contextmanager
def reviewing(file):
    with subprocess.Popen(
        [*COMMAND, "review", file, "--labeller=first"], stdout=subprocess.PIPE
    ) as server:
        try:
            yield server, server.stdout.readline().split()[2].decode()
        finally:
            server.kill()


def press(page, keys, count):
    for key in keys:
        page.keyboard.press(key)
    page.get_by_text(f"{count} of").wait_for()


def test_labelling_survives_a_killed_server(qajudge, page):
    qajudge("score", "-o", "rows.jsonl", stdin=ROWS)
    with reviewing("rows.jsonl") as (server, url):
        page.goto(url)
        press(page, [], 0)
        assert HOSTILE in page.inner_text("#row") and HOSTILE in page.inner_text("#source")
        assert "insufficient" not in httpx.post(f"{url}state", json={}).text
        press(page, ["2", "n", "k", "Enter", "d"], 1)
        assert "insufficient_substance" in page.inner_text("#notice")
        press(page, "d", 2)
        press(page, "u", 1)
        page.keyboard.press("s")
        page.get_by_text("sky 1").wait_for()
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
        page.get_by_text("sky 0").wait_for()
        press(page, "k", 3)
        press(page, "k", 4)
        assert "All done" in page.inner_text("#row")
    assert qajudge("eval-precision", "rows.labels.first.jsonl", "--json").json["accuracy"] == 1


def test_rescuing_and_other_origins(qajudge):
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
