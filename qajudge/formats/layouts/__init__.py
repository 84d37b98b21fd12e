"""Where a record keeps its questions and answers. A new layout is a file here and a line below."""

from qajudge.formats.layouts import chat, pair, preference
from qajudge.formats.layouts.base import Layout

# Of those that know a record's keys, the first that finds its fields filled reads it.
LAYOUTS: list[Layout] = [
    preference.match,
    chat.match,
    pair.match,
]
