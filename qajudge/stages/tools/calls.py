"""Calls that no program could carry out."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import orjson

from qajudge.conversation import Tool, ToolCall
from qajudge.formats.codec import dumps
from qajudge.rows import Measurement, Reason, Row, excerpt
from qajudge.stages.base import Measured, Stage


class ToolCalls(Stage):
    name = "invalid_tool_call"
    reasons = {name: "calls an undeclared tool, or with arguments that do not parse or fit it."}

    def measure(self, rows: Sequence[Row]) -> Measured:
        for row in rows:
            conversation = row.conversation
            for message in conversation.messages:
                if not (message.tool_calls and message.trained and conversation.desirable):
                    continue
                faults = (_fault(call, conversation.tools) for call in message.tool_calls)
                if fault := next(filter(None, faults), None):
                    yield row, Measurement(findings=[Reason(self.name, fault)])
                    break


def _fault(call: ToolCall, tools: Sequence[Tool]) -> str | None:
    if not call.name:
        return f"a call does not parse, or names no tool: {excerpt(str(call.arguments), 80)}"
    if not isinstance(call.arguments, dict):
        return (
            f"the arguments of {call.name} are no JSON object: {excerpt(str(call.arguments), 80)}"
        )
    # A name may be declared twice, with other parameters.
    errors = [_violation(call, tool) for tool in tools if tool.name == call.name]
    if tools and not errors:
        return f"{call.name} is not among the tools: {', '.join(t.name for t in tools[:20])}"
    return f"{call.name}: {errors[0]}" if errors and all(errors) else None


def _violation(call: ToolCall, tool: Tool) -> str | None:
    from jsonschema.exceptions import UnknownType, best_match
    from referencing.exceptions import Unresolvable

    schema = tool.parameters
    # A table of rows fills with null the arguments that only other calls have.
    needed = schema["required"] if isinstance(schema.get("required"), list) else []
    given = {k: v for k, v in call.arguments.items() if v is not None or k in needed}
    try:
        error = best_match(_validator(dumps(schema)).iter_errors(given))
    except (Unresolvable, UnknownType, TypeError, AttributeError, RecursionError, re.error):
        return None  # The schema is at fault, and says nothing of the call.
    if error is None:
        return None
    return " ".join(filter(None, (error.json_path[2:], error.message[:200])))


@lru_cache(maxsize=1024)
def _validator(schema: bytes) -> Any:
    from jsonschema import Draft202012Validator
    from referencing import Registry

    # With its default registry, jsonschema would fetch any address that a $ref names.
    return Draft202012Validator(orjson.loads(schema), registry=Registry())
