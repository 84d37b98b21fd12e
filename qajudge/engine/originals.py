"""The ordered part of judging: which rows repeat earlier ones."""

from bisect import bisect_right

from qajudge.engine.assembly import Assembly
from qajudge.engine.outcomes import Outcome


class RowNames:
    """Says where the run's nth row is."""

    def __init__(self) -> None:
        self._count = 0
        self._sources: list[str] = []
        self._starts: list[int] = []

    def add(self, source: str, rows: int) -> None:
        if self._sources[-1:] != [source]:
            self._sources.append(source)
            self._starts.append(self._count)
        self._count += rows

    def name(self, number: int, seen_from: int) -> str:
        original, copy = (bisect_right(self._starts, n - 1) - 1 for n in (number, seen_from))
        where = f" of {self._sources[original]}" if copy else ""
        return f"row {number - self._starts[original]}{where}"


class Originals:
    """One pass over all rows, by the memories that come before the models or those after."""

    def __init__(self, assembly: Assembly, names: RowNames, after_models: bool) -> None:
        self._assembly = assembly
        self._names = names
        self._memories = [
            (index, memory.fresh())
            for index, memory in enumerate(assembly.memories)
            if memory.waits_for_models == after_models and assembly.policy.gates_on(memory.codes[0])
        ]
        self._count = 0

    def check(self, outcomes: list[Outcome]) -> None:
        """Reject the repeats among `outcomes`, and remember those that may still be kept."""
        for outcome in outcomes if self._memories else ():
            self._count += 1
            for index, memory in self._memories if outcome.fingerprints else ():
                fingerprint = outcome.fingerprints[index]
                if (original := memory.find(fingerprint)) is not None:
                    name = self._names.name(original, self._count)
                    outcome.reject(memory.reason(name), self._assembly)
                    outcome.fingerprints = ()
                    break
                # A bad first copy must not cost a good second one.
                if outcome.hopeful:
                    memory.remember(fingerprint, self._count)
