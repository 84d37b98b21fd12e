"""Where a record keeps its questions and answers. A new layout is a file here and a line below."""

from qajudge.formats.layouts import chat, pair
from qajudge.formats.layouts.base import Layout

# The first that knows a record's keys reads it.
LAYOUTS: list[Layout] = [
    chat.match,
    pair.match,
]
