"""A file with no readable row at all is the user's mistake, not a heap of bad rows."""

from collections.abc import Iterable

from qajudge.errors import ConfigError


class RecognitionCheck:
    def __init__(self) -> None:
        self._source: str | None = None
        self._recognised = True
        self._problem = ""

    def saw(self, source: str, problems: Iterable[str | None]) -> None:
        """For each of a chunk's rows, why no layout could read it; None if one could."""
        if source != self._source:
            self.finish()
            self._source, self._recognised, self._problem = source, False, ""
        for problem in () if self._recognised else problems:
            if problem is None:
                self._recognised = True
                return
            if not self._problem or ("keys" in problem and "keys" not in self._problem):
                self._problem = problem

    def finish(self) -> None:
        if not self._recognised and self._problem:
            raise ConfigError(
                f"{self._source} has no row that qajudge can read; {self._problem}.\n"
                "Say where the fields are: --field question=KEY --field answer=KEY. "
                "For a table with no header, number them: --field question=1 --field answer=2."
            )
