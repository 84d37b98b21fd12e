"""The ordered part of judging: which rows repeat earlier ones."""

from bisect import bisect_right

from qajudge.engine.assembly import Assembly
from qajudge.engine.outcomes import Outcome


class Originals:
    def __init__(self, assembly: Assembly) -> None:
        self._memories = [
            (index, memory.fresh())
            for index, memory in enumerate(assembly.memories)
            if assembly.policy.gates_on(memory.codes[0])
        ]
        self._count = 0
        self._sources: list[str] = []
        self._starts: list[int] = []

    def check(self, source: str, outcomes: list[Outcome]) -> None:
        """Reject the repeats among `outcomes`, and remember those still kept."""
        if self._sources[-1:] != [source]:
            self._sources.append(source)
            self._starts.append(self._count)
        for outcome in outcomes:
            self._count += 1
            if not outcome.fingerprints:
                continue
            for index, memory in self._memories:
                fingerprint = outcome.fingerprints[index]
                if (original := memory.find(fingerprint)) is not None:
                    outcome.reject(memory.reason(self._name(original)))
                    break
                # A bad first copy must not cost a good second one.
                if not outcome.codes:
                    memory.remember(fingerprint, self._count)

    def _name(self, number: int) -> str:
        index = bisect_right(self._starts, number - 1) - 1
        where = f" of {self._sources[index]}" if len(self._sources) > 1 else ""
        return f"row {number - self._starts[index]}{where}"
