"""Tools and calls to them, as each vendor spells them."""

import re
from typing import Any

from qajudge.conversation import Tool, ToolCall
from qajudge.errors import InvalidRowError
from qajudge.formats.codec import loads_all
from qajudge.formats.layouts.base import value_at
from qajudge.rows import JsonObject

_GROUP_KEYS = ("functionDeclarations", "function_declarations", "tools")
_SCHEMA_KEYS = ("parameters", "input_schema", "inputSchema", "parametersJsonSchema")
_ARGUMENT_KEYS = ("arguments", "input", "args", "parameters")
_TYPES = {
    **{
        name: name for name in ("string", "integer", "number", "boolean", "array", "object", "null")
    },
    **{"str": "string", "int": "integer", "float": "number", "bool": "boolean"},
    **{"list": "array", "tuple": "array", "set": "array", "dict": "object"},
}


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
    tools: list[Tool] = []
    for tool in map(_unwrapped, _listed(value)):
        if not isinstance(tool, dict):
            continue
        if group := next(filter(None, map(tool.get, _GROUP_KEYS)), None):
            tools += read_tools(group)
        elif name := tool.get("name") or tool.get("type"):
            tools.append(Tool(str(name), str(tool.get("description") or ""), _schema_of(tool)))
    return tuple(tools)


def _schema_of(tool: JsonObject) -> JsonObject:
    """Its parameters as a JSON Schema, however loosely they are written."""
    written = parsed(next(filter(None, map(tool.get, _SCHEMA_KEYS)), {}))
    schema = parsed(written.get("json", written)) if isinstance(written, dict) else {}
    if not isinstance(schema, dict) or not schema:
        return {}
    if "properties" not in schema and all(isinstance(spec, dict) for spec in schema.values()):
        # A Python signature, as in xLAM.
        needed = [name for name, spec in schema.items() if not _is_optional(spec)]
        schema = {
            "type": "object",
            "properties": schema,
            "required": needed,
            "additionalProperties": False,
        }
    if isinstance(tool.get("required"), list):
        schema = schema | {"required": tool["required"]}
    standard: JsonObject = _standard(schema)
    return standard


def _is_optional(spec: JsonObject) -> bool:
    marked = "optional" in str(spec.get("type")).lower() or spec.get("required") is False
    return marked or ("default" in spec and spec.get("required") is not True)


def _standard(schema: Any) -> Any:
    """With JSON's names for types. A type that has none allows anything."""
    if not isinstance(schema, dict):
        return schema
    # A table of rows fills with null the keys that only other rows have.
    found = {key: value for key, value in schema.items() if value is not None}
    if isinstance(name := found.get("type"), str):
        del found["type"]
        if kind := _TYPES.get(re.split(r"[\[,(]", name.lower())[0].strip()):
            is_nullable = "optional" in name.lower() or found.get("nullable")
            found["type"] = [kind, "null"] if is_nullable else kind
    if isinstance(found.get("required"), bool):
        del found["required"]
    if isinstance(members := found.get("properties"), dict):
        found["properties"] = {k: _standard(v) for k, v in members.items() if v is not None}
    if "items" in found:
        found["items"] = _standard(found["items"])
    return found


def read_calls(value: Any) -> tuple[ToolCall, ...]:
    return tuple(map(_call, _listed(value)))


def calls_in(value: Any) -> tuple[ToolCall, ...]:
    """The calls that an answer consists of, if it is nothing else."""
    items = [_unwrapped(item) for item in _listed(value)]
    are_calls = all(
        isinstance(item, dict) and "name" in item and ("arguments" in item or "parameters" in item)
        for item in items
    )
    return read_calls(items) if are_calls else ()


def _call(written: Any) -> ToolCall:
    if not isinstance(call := _unwrapped(written), dict):
        return ToolCall("", call)
    arguments: Any = next(
        (call[key] for key in _ARGUMENT_KEYS if call.get(key) not in (None, "")), {}
    )
    call_id = next(filter(None, map(written.get, ("call_id", "id", "toolUseId"))), "")
    return ToolCall(str(call.get("name") or ""), parsed(arguments), str(call_id))


def _listed(value: Any) -> list[Any]:
    value = parsed(value)
    return value if isinstance(value, list) else [value] if value else []


def _unwrapped(item: Any) -> Any:
    inner = value_at(item, ("function",)) or value_at(item, ("toolSpec",))
    return inner if isinstance(inner, dict) else item
