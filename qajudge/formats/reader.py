"""Turn records into rows: parse, unwrap, find the layout, attach the source and the language."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from qajudge.errors import InvalidRowError
from qajudge.formats.codec import dumps, loads_all
from qajudge.formats.containers import Inputs
from qajudge.formats.inline_source import InlineSources
from qajudge.formats.layouts import template
from qajudge.formats.layouts.base import value_at
from qajudge.formats.layouts.messages import is_message_list
from qajudge.formats.plan import Plan
from qajudge.formats.records import OVERSIZED, Record
from qajudge.formats.turns import turns_of
from qajudge.formats.wrappers import Wrappers
from qajudge.rows import JsonObject, Measurement, Reason, Row
from qajudge.text.lexicon import Lexicon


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
        self._inline_sources = InlineSources(lexicon)
        self._plan = lru_cache(maxsize=256)(self._make_plan)
        self._wrappers = Wrappers(self._is_row, is_message_list)

    @cached_property
    def without_fields(self) -> "RowReader":
        return RowReader({}, self._passages, self._lexicon)

    def inputs(self, paths: Sequence[str], encoding: str | None = None) -> Inputs:
        columns = {int(path): name for name, path in self._fields.items() if path.isdecimal()}
        return Inputs(paths, self._is_header, columns, encoding, self._wrappers.split)

    def _is_row(self, keys: Collection[str]) -> bool:
        plan = self.plan_for(keys) if isinstance(keys, dict) else self._plan(tuple(keys))
        return bool(plan.translators)

    def _is_header(self, names: list[str]) -> bool:
        return names == ["text"] or self._is_row([name.strip() for name in names])

    def _make_plan(
        self,
        names: tuple[str, ...],
        stored_fields: tuple[tuple[str, str], ...] = (),
        is_template: bool = False,
    ) -> Plan:
        return Plan(names, dict(stored_fields) or self._fields, is_template)

    def plan_for(self, data: JsonObject) -> Plan:
        """A judged row remembers the `--field` options that it was read with."""
        if "metadata" in data and not self._fields:
            stored = value_at(data, ("metadata", "judge_score", "fields"))
            if isinstance(stored, dict):
                fields = tuple((name, path) for name, path in stored.items() if type(path) is str)
                return self._plan(tuple(data), fields)
        plan = self._plan(tuple(data))
        if not plan.translators and template.fits(data):
            return self._plan(tuple(data), (), True)
        return plan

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
        if type(value) is dict and (plan := self.plan_for(value)).translators:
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
        return self._row(data, self.plan_for(data))

    def _row(self, data: JsonObject, plan: Plan) -> Row:
        measured = Measurement()
        try:
            conversation = plan.read(data)
            turns = turns_of(conversation)
        except InvalidRowError as error:
            if other := self._by_its_filled_fields(data, plan, error):
                return other
            measured.findings.append(Reason("invalid_row", str(error)))
            return Row(data, [], measured, recognised=bool(plan.translators))
        if not conversation.sources and self._passages is not None:
            conversation.sources = self._passages.get(str(value_at(data, plan.chunk_id)), ())
            measured.tallies += [] if conversation.sources else ["source_not_found"]
        if plan.fields:
            measured.signals["fields"] = dict(plan.fields)
            if "context" in self._fields and value_at(data, plan.context) is None:
                measured.tallies.append("context_not_found")
        declared = value_at(data, plan.language)
        code = self._lexicon.code_of(declared) if type(declared) is str else None
        for turn in turns:
            turn.context = conversation.sources + turn.context
            turn.language_declared = bool(declared)
            if code:
                turn.language = code
            else:
                turn.detect_language = self._lexicon.language_of
        if not conversation.sources:
            self._inline_sources.attach(turns)
        answers = turns[:-1] if turns[-1].calls else turns
        answers = answers if conversation.desirable else []
        return Row(data, turns, measured, None, True, False, conversation, 0, answers)

    def _by_its_filled_fields(self, data: JsonObject, plan: Plan, error: Exception) -> Row | None:
        """In a table of joined sets, a row has the empty columns of every other layout."""
        filled = tuple(key for key, value in data.items() if value not in (None, "", []))
        # With its answer missing, a row must not pass on a reference or the like.
        if plan.fields or len(filled) == len(data) or "the answer is" in str(error):
            return None
        narrower = self._plan(filled, (), "text" in filled and template.fits(data))
        row = self._row(data, narrower) if narrower is not plan and narrower.translators else None
        return row if row and row.turns else None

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


def _not_a_row(line: int, raw: bytes, problem: str, intact: bool = True) -> Row:
    data = {"line": line, "text": raw.decode(errors="backslashreplace")}
    measured = Measurement(findings=[Reason("invalid_row", f"line {line}: {problem}")])
    measured.tallies += ["oversized"] * (problem == OVERSIZED)
    return Row(
        data, [], measured, raw if intact and b"\n" not in raw else b"", recognised=False, line=line
    )
