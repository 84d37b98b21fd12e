"""What a server's error says: whose fault it is, and how long to wait."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

import orjson

from qajudge.rows import JsonObject

_NO_MONEY = re.compile(
    r"insufficient_quota|credit.balance|spend.limit|usage.limit|billing_error|quotaid\W+\w*perday"
)
_OF_THE_ROW = re.compile(
    r"moderat|flagged|guardrail|content.(?:filter|polic|manag)|safety"
    r"|invalid_prompt|context|too (?:long|large)"
)
# Gemini's, in the error's details or its message.
_DELAY = re.compile(r"(?:retryDelay\W+|retry in )(\d+(?:\.\d+)?)(m?s)")


def error_in(body: bytes) -> JsonObject:
    try:
        payload = orjson.loads(body)
        payload = payload[0] if isinstance(payload, list) else payload
        error = payload.get("error", payload)
    except (ValueError, AttributeError, IndexError):
        error = body.decode(errors="replace")
    return error if isinstance(error, dict) else {"message": error}


def is_out_of_money(error: JsonObject) -> bool:
    # Moderation quotes the row, which may say anything.
    return "flagged_input" not in str(error) and bool(_NO_MONEY.search(str(error).lower()))


def is_about_the_row(error: JsonObject) -> bool:
    return bool(_OF_THE_ROW.search(str(error).lower()))


def wait_asked_for(headers: Mapping[str, str], error: JsonObject) -> float | None:
    with suppress(KeyError, ValueError):
        return max(0, float(headers["retry-after-ms"]) / 1000)
    with suppress(KeyError, ValueError):
        return max(0, float(headers["retry-after"]))
    with suppress(KeyError, ValueError):
        return max(0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    delays = [float(n) / (1000 if unit == "ms" else 1) for n, unit in _DELAY.findall(str(error))]
    return max(delays, default=None)
