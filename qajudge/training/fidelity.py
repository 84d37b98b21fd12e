"""The filter's principles and source check, around a function that answers questions live."""

import asyncio
import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any, Literal, Self

from qajudge.config.principles import in_force
from qajudge.errors import QAJudgeError, unknown_name
from qajudge.judge import Judge, QAPair, QAScore
from qajudge.rows import with_metadata
from qajudge.stages.registry import load_given

Function = Callable[..., Any]

_GATES = ("principle_hard_violation", "unsupported_by_source", "nli_contradicts", "nli_neutral_low")


class FidelityError(QAJudgeError):
    """The wrapped function's answer failed its check, or could not be checked."""

    def __init__(self, result: Any, score: QAScore) -> None:
        super().__init__("; ".join(f"{reason.code}: {reason.detail}" for reason in score.reasons))
        self.result = result
        self.score = score


class CheckedAnswer(str):
    """The text that the function returned, with its `score`."""

    score: QAScore

    @classmethod
    def of(cls, text: str, score: QAScore) -> Self:
        answer = cls(text)
        answer.score = score
        return answer


def fidelity_wrap(
    function: Function | None = None,
    *,
    on_fail: Literal["annotate", "reject"] = "annotate",
    **settings: Any,
) -> Function:
    """Decorate a function, or coroutine, that returns an answer as text, a dict or a `QAPair`.

    The question is its argument `question`, or else its first text argument. The source is the
    result's `context`, or else the argument of that name. The settings are `Judge`'s.
    """
    if function is None:
        return functools.partial(fidelity_wrap, on_fail=on_fail, **settings)
    if on_fail not in ("annotate", "reject"):
        raise unknown_name("on_fail", on_fail, ("annotate", "reject"))
    principles = in_force(load_given(**settings), for_revising=True)
    gates = {"default": False} | dict.fromkeys(_GATES, True)
    chosen: dict[str, Any] = {
        "gates": gates,
        "overall_cutoff": 0,
        **settings,
        "principles": principles,
    }
    judge = Judge(**chosen)
    signature = inspect.signature(function)

    def check(result: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        bound = signature.bind(*args, **kwargs)
        bound.apply_defaults()
        score = judge.score(_pair(result, bound.arguments))
        if on_fail == "reject" and not score.kept:
            raise FidelityError(result, score)
        return _annotated(result, score)

    def wrapped(*args: Any, **kwargs: Any) -> Any:
        return check(function(*args, **kwargs), args, kwargs)

    async def awaited(*args: Any, **kwargs: Any) -> Any:
        return await asyncio.to_thread(check, await function(*args, **kwargs), args, kwargs)

    return functools.wraps(function)(awaited if inspect.iscoroutinefunction(function) else wrapped)


def _pair(result: Any, arguments: Mapping[str, Any]) -> dict[str, Any]:
    if not isinstance(result, str | QAPair | Mapping):
        raise TypeError(
            f"fidelity_wrap needs text, a dict or a QAPair, not {type(result).__name__}"
        )
    first_text = next((value for value in arguments.values() if isinstance(value, str)), None)
    asked = {name: arguments.get(name) for name in ("context", "language")}
    given = {"answer": result} if isinstance(result, str) else dict(result)
    pair = {"question": arguments.get("question", first_text), **asked}
    return pair | {name: value for name, value in given.items() if value is not None}


def _annotated(result: Any, score: QAScore) -> Any:
    if isinstance(result, str):
        return CheckedAnswer.of(result, score)
    data = with_metadata(dict(result), {"judge_score": score.model_dump(exclude_none=True)})
    return result.model_copy(update=data) if isinstance(result, QAPair) else data
