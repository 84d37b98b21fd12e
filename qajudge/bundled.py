"""Where the data that ships with the package is."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds prompts/ and golden/ inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

PROFILES = _PACKAGE / "profiles"
PROMPTS = _ROOT / "prompts"
GOLDEN = _ROOT / "golden"
