"""Regular expressions that are compiled on first use. Most runs use few of them."""

import re
from collections.abc import Callable
from typing import Any, AnyStr, cast


class _Deferred:
    def __init__(self, pattern: Any, compile_it: Callable[[], Any]) -> None:
        self.pattern, self._compile = pattern, compile_it

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        # From now on the method is found at once, and costs no more than the pattern's own.
        setattr(self, name, method := getattr(self._compile(), name))
        return method


def regex(
    pattern: AnyStr, flags: int = 0, compiler: Callable[..., Any] = re.compile
) -> re.Pattern[AnyStr]:
    return cast("re.Pattern[AnyStr]", _Deferred(pattern, lambda: compiler(pattern, flags)))
