"""Numbers as people write them, in any of our languages."""

import re

from qajudge.text.regexes import regex

NUMBER = regex(r"(?<![\d.,])\d{1,30}(?:[.,]\d{1,30}){0,6}")
_GROUPED = {mark: regex(rf"[1-9]\d{{0,2}}(?:\{mark}\d{{3}})+") for mark in ".,"}


def readings(written: str, points: str = ".,") -> list[tuple[float, int]]:
    """Each value that digits with points and commas can have, with its count of decimals."""
    found = []
    for point in points:
        thousands = "," if point == "." else "."
        whole, _, decimals = written.partition(point)
        is_whole = whole.isdecimal() or not whole or _GROUPED[thousands].fullmatch(whole)
        if is_whole and (decimals.isdecimal() or not decimals):
            found.append((float(f"0{whole.replace(thousands, '')}.{decimals}"), len(decimals)))
    return list(dict.fromkeys(found))


def values_in(text: str) -> set[float]:
    """Every value that the text may state. "1,2,3" counts as its parts."""
    values = set()
    for written in set(NUMBER.findall(text)):
        values |= {value for value, _ in readings(written)}
        if "," in written or written.count(".") > 1:
            values |= {float(part) for part in re.findall(r"\d+(?:\.\d+)?", written)}
    return values


def rounds_to(exact: float, stated: float, decimals: int) -> bool:
    """Whether `stated` is `exact`, rounded either way to its decimals."""
    noise = abs(exact) * 1e-12 + 1e-12
    return bool(abs(exact - stated) < max(10**-decimals - noise, noise))
