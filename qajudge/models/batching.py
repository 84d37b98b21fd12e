"""Run a network over sequences in batches of like length."""

from collections.abc import Callable, Iterable, Sequence, Sized
from typing import TypeVar

from qajudge.models.pretrained import is_out_of_memory

Item = TypeVar("Item", bound=Sized)
Result = TypeVar("Result")


def in_batches(
    sequences: Sequence[Item],
    run: Callable[[list[Item]], Iterable[Result]],
    budget: int,
    most_padding: float = 0.25,
) -> list[Result]:
    """Results in the order given. A batch has at most `budget` tokens, padding included.

    It also ends where padding would add over `most_padding` of a sequence's length. Running out of
    memory halves the batch, and the budget of those after it.
    """
    order = sorted(range(len(sequences)), key=lambda index: -len(sequences[index]))
    results: dict[int, Result] = {}
    while (start := len(results)) < len(order):
        width = max(1, len(sequences[order[start]]))
        batch = order[start : start + max(1, budget // width)]
        batch = [i for i in batch if len(sequences[i]) * (1 + most_padding) + 1 >= width]
        try:
            results.update(zip(batch, list(run([sequences[i] for i in batch])), strict=True))
        except (RuntimeError, MemoryError) as error:
            if len(batch) == 1 or not is_out_of_memory(error):
                raise
            budget = len(batch) // 2 * width
    return [results[index] for index in range(len(sequences))]
