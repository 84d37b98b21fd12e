"""Turn records into rows: parse, unwrap, find the layout, attach the source and the language."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from qajudge.errors import InvalidRowError
from qajudge.formats.codec import dumps, loads_all
from qajudge.formats.containers import Inputs
from qajudge.formats.layouts import LAYOUTS
from qajudge.formats.layouts.base import Keys, Translator, value_at
from qajudge.formats.layouts.messages import is_message_list
from qajudge.formats.layouts.tools import read_tools
from qajudge.formats.records import OVERSIZED, Record
from qajudge.formats.turns import turns_of
from qajudge.formats.wrappers import Wrappers
from qajudge.rows import JsonObject, KeyPath, Measurement, Reason, Row
from qajudge.text.lexicon import Lexicon

CONTEXT_KEYS = (
    *("context", "contexts", "contexto", "passage", "passages", "source_text"),
    "retrieved_contexts",
)
_LANGUAGE_KEYS = ("language", "lang", "idioma")


class _Plan(NamedTuple):
    """Where records with one set of keys keep each field."""

    translate: Translator | None
    context: KeyPath | None
    language: KeyPath | None
    chunk_id: KeyPath | None
    tools: KeyPath | None


class RowReader:
    def __init__(
        self,
        fields: Mapping[str, str],
        passages: Mapping[str, tuple[str, ...]] | None,
        lexicon: Lexicon,
    ) -> None:
        self._fields = fields
        self._passages = passages
        self._lexicon = lexicon
        self._plan = lru_cache(maxsize=256)(self._make_plan)
        self._wrappers = Wrappers(self._is_row, is_message_list)

    def inputs(self, paths: Sequence[str], encoding: str | None = None) -> Inputs:
        columns = {int(path): name for name, path in self._fields.items() if path.isdecimal()}
        return Inputs(paths, self._is_header, columns, encoding, self._wrappers.split)

    def _is_row(self, keys: Collection[str]) -> bool:
        return self._plan(tuple(keys)).translate is not None

    def _is_header(self, names: list[str]) -> bool:
        return self._plan(tuple(name.strip() for name in names)).translate is not None

    def _make_plan(self, names: tuple[str, ...]) -> _Plan:
        keys = Keys(names, self._fields)

        def optional(name: str, *aliases: str) -> KeyPath | None:
            nested = ("metadata", name) if "metadata" in names else None
            return keys.find(name, *aliases) or nested

        translate = next(filter(None, (layout(keys) for layout in LAYOUTS)), None)
        return _Plan(
            translate,
            optional(*CONTEXT_KEYS),
            optional(*_LANGUAGE_KEYS),
            optional("source_chunk_id"),
            keys.find("tools", "functions"),
        )

    def rows(self, records: Iterable[Record]) -> Iterator[Row]:
        """At least one row for each record; those that cannot be judged have no turns."""
        for line, raw, problem in records:
            try:
                if problem:
                    raise InvalidRowError(problem)
                values = loads_all(raw)
            except InvalidRowError as error:
                if (
                    not problem
                    and raw[:1] in b"{["
                    and (pieces := self._wrappers.pieces(line, raw))
                ):
                    yield from self.rows(pieces)
                else:
                    yield _not_a_row(line, raw, str(error), intact=not problem)
                continue
            for value in values:
                yield from self._rows_in(line, value, raw if len(values) == 1 else None)

    def _rows_in(self, line: int, value: Any, raw: bytes | None) -> list[Row]:
        wrappers = self._wrappers
        if type(value) is dict and (plan := self._plan(tuple(value))).translate:
            row = self._row(value, plan)
            if row.turns or not (wrappers.frame_rows(value) or wrappers.wrapped(value)):
                row.line = line
                if raw and raw[-1:] == b"}" and b"\n" not in raw:
                    row.raw = raw
                return [row]
            found = wrappers.frame_rows(value) or wrappers.open(value, wrappers.wrapped(value), {})
        elif wrappers.holds_rows(value):
            found = wrappers.unwrap(value, {})
        else:
            return [self._stray(line, value, raw)]
        rows = [
            self.row(item)
            if type(item) is dict and self._is_row(item)
            else self._stray(line, item, None)
            for item in found
        ]
        if raw and is_message_list(value) and b"\n" not in raw:
            rows[0].raw = raw
        return rows

    def row(self, data: JsonObject) -> Row:
        return self._row(data, self._plan(tuple(data)))

    def _row(self, data: JsonObject, plan: _Plan) -> Row:
        measured = Measurement()
        try:
            if plan.translate is None:
                keys = ", ".join(list(data)[:30])
                raise InvalidRowError(f"no question and answer among its keys ({keys})")
            conversation = plan.translate(data)
            turns = turns_of(conversation)
            context = as_passages(value_at(data, plan.context))
        except InvalidRowError as error:
            measured.findings.append(Reason("invalid_row", str(error)))
            return Row(data, [], measured, recognised=plan.translate is not None)
        if not context and self._passages is not None:
            context = self._passages.get(str(value_at(data, plan.chunk_id)), ())
            measured.tallies += [] if context else ["source_not_found"]
        if "context" in self._fields and value_at(data, plan.context) is None:
            measured.tallies.append("context_not_found")
        declared = value_at(data, plan.language)
        code = self._lexicon.code_of(declared) if type(declared) is str else None
        conversation.sources = context
        if plan.tools:
            conversation.tools = read_tools(value_at(data, plan.tools))
        for turn in turns:
            turn.context = context
            turn.language_declared = bool(declared)
            if code:
                turn.language = code
            else:
                turn.detect_language = self._lexicon.language_of
        return Row(data, turns, measured, None, True, False, conversation)

    def _stray(self, line: int, value: Any, raw: bytes | None) -> Row:
        if not isinstance(value, dict):
            return _not_a_row(line, raw or dumps(value), "not a JSON object")
        row = self.row(value)
        row.line = line if raw else 0
        row.raw = raw if raw and b"\n" not in raw else None
        row.measured.findings = [
            Reason(code, f"line {line}: {detail}") for code, detail in row.measured.findings
        ]
        return row


def as_passages(value: Any) -> tuple[str, ...]:
    """A source, given as text or as a list of texts or of documents."""
    passages = []
    for item in value if type(value) is list else (value,):
        if isinstance(item, dict):
            item = next((item[k] for k in ("text", "content", "page_content") if k in item), item)
        if isinstance(item, str):
            if item and not item.isspace():
                passages.append(item)
        elif item is not None:
            raise InvalidRowError("the context is not text or a list of texts")
    return tuple(passages)


def _not_a_row(line: int, raw: bytes, problem: str, intact: bool = True) -> Row:
    data = {"line": line, "text": raw.decode(errors="backslashreplace")}
    measured = Measurement(findings=[Reason("invalid_row", f"line {line}: {problem}")])
    measured.tallies += ["oversized"] * (problem == OVERSIZED)
    return Row(
        data, [], measured, raw if intact and b"\n" not in raw else b"", recognised=False, line=line
    )
