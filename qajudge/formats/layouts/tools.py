"""Tools and calls to them, as each vendor spells them."""

from typing import Any

from qajudge.conversation import Tool, ToolCall
from qajudge.errors import InvalidRowError
from qajudge.formats.codec import loads_all


def parsed(value: Any) -> Any:
    """JSON that a record holds as text, or the text itself if it is not JSON."""
    if not isinstance(value, str):
        return value
    try:
        values = loads_all(value.strip().encode(errors="replace"))
    except InvalidRowError:
        return value
    return values[0] if len(values) == 1 else values


def read_tools(value: Any) -> tuple[Tool, ...]:
    return tuple(
        Tool(
            str(tool["name"]),
            str(tool.get("description") or ""),
            tool.get("parameters") or tool.get("input_schema") or {},
        )
        for tool in map(_unwrapped, _listed(value))
        if isinstance(tool, dict) and "name" in tool
    )


def read_calls(value: Any) -> tuple[ToolCall, ...]:
    return tuple(map(_call, _listed(value)))


def _call(written: Any) -> ToolCall:
    if not isinstance(call := _unwrapped(written), dict):
        return ToolCall("", call)
    arguments = parsed(call.get("arguments", call.get("input", {})))
    return ToolCall(str(call.get("name") or ""), arguments, str(written.get("id") or ""))


def _listed(value: Any) -> list[Any]:
    value = parsed(value)
    return value if isinstance(value, list) else [value] if value else []


def _unwrapped(item: Any) -> Any:
    return item.get("function") or item if isinstance(item, dict) else item
