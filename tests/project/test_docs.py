"""The reference pages name what the code has. test_tutorial.py runs the commands."""

import re

import pytest
from reference_pages import PAGES
from support import ROOT

import qajudge


def missing_from(name, terms):
    text = (ROOT / "docs" / name).read_text("utf-8")
    return sorted(term for term in terms if not re.search(rf"`{term}\b", text))


@pytest.mark.parametrize("name", PAGES)
def test_the_reference_is_what_the_code_declares(name):
    written = (ROOT / "docs" / name).read_text("utf-8")
    assert written == PAGES[name](), "Run python tests/reference_pages.py"


def test_every_field_and_public_name_is_documented():
    assert missing_from("rows.md", qajudge.QAScore.model_fields) == []
    assert missing_from("python.md", qajudge.__all__) == []
    assert all(getattr(qajudge, name) for name in qajudge.__all__)


def test_links_lead_somewhere():
    for document in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\(([\w./-]+)[#)]", document.read_text("utf-8")):
            assert (document.parent / target).exists(), (document.name, target)


def test_the_python_examples_run():
    blocks = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL
    )
    assert blocks
    for block in blocks:
        exec(block, {})
