"""The one ordered, bounded map behind processes, HTTP threads and cluster workers."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

Item = TypeVar("Item")
Result = TypeVar("Result")


def ordered_map(
    submit: Callable[[Item], "Future[Result]"], items: Iterable[Item], window: int
) -> Iterator[Result]:
    """Results in input order, with at most `window` items submitted and not yet yielded.

    `Executor.map` would read all of its input first.
    """
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(submit(item))
            while pending and (len(pending) >= window or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
