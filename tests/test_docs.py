"""The reference pages name what the code has. slow/test_tutorial.py runs the commands."""

import re

from options_page import page
from support import ROOT

import qajudge
from qajudge.config.settings import Settings
from qajudge.engine.assembly import stage_kinds
from qajudge.policy import DERIVED_CODES
from qajudge.rows import UNDECIDED_CODES


def missing_from(name, terms):
    text = (ROOT / "docs" / name).read_text("utf-8")
    return sorted(term for term in terms if not re.search(rf"`{term}\b", text))


def test_the_option_reference_is_the_help():
    assert (ROOT / "docs/options.md").read_text("utf-8") == page(), "python tests/options_page.py"


def test_every_code_field_setting_and_public_name_is_documented():
    codes = (
        {code for kind in stage_kinds() for code in kind.codes} | DERIVED_CODES | UNDECIDED_CODES
    )
    assert missing_from("rows.md", codes | set(qajudge.QAScore.model_fields)) == []
    assert (
        missing_from("profiles.md", (f.alias or name for name, f in Settings.model_fields.items()))
        == []
    )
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
