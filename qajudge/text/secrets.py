"""Keys, tokens and private keys, told from the examples in documentation."""

import re
from collections.abc import Iterator
from itertools import pairwise

from stringzilla import Str, translate

from qajudge.text.regexes import regex
from qajudge.text.scanning import matches

# By kind, in RE2's syntax. The value is what follows the last "=" or ":", if there is one.
KINDS = {
    "private key": r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:\s|\\n|[\w-]+: "
    "[^\n]*)*[A-Za-z0-9+/]{40}(?:[A-Za-z0-9+/=\\s]|\\n)*",
    "access key": r"(?:AKIA|ASIA)[A-Z0-9]{16}",
    "API key": (
        r"(?:sk-|[sr]k_live_|whsec_|gh[pousr]_|github_pat_|glpat-|hf_"
        r"|xox[abeprs]-|xapp-|AIza|ya29\.|GOCSPX-"
        r"|npm_|pypi-|dop_v1_|shpat_|gsk_|r8_|xai-|pplx-|dckr_pat_|SG\.)[\w.-]{20}[\w.-]*"
    ),
    "token": r"eyJ[\w-]{10}[\w-]*\.eyJ[\w-]+\.[\w-]{20}[\w-]*|\d{8}:AA[\w-]{30}[\w-]*",
    "webhook": r"hooks\.slack\.com/services/[\w/]+|discord(?:app)?\.com/api/webhooks/\d+/[\w-]+",
    "password in an address": r"://[\w.-]+:[^\s/@:]{8}[^\s/@:]*@",
    "credential": (
        r"(?i:api[_ -]?key|secret(?:[_ -]?access)?(?:[_ -]?key)?"
        r"|token|password|passwd|accountkey|senha"
        r"""|contraseña|clave|chave)\\?["']? ?(?:[:=]| is| es| é) ?\\?["'`]?[\w+/=-]{20}[\w+/=-]*"""
        r"|Bearer [\w+/=.-]{24}[\w+/=.-]*"
    ),
}
# A record is searched only if it has a prefix or a name, and something like a value.
PREFIXES = (
    b"PRIVATE KEY|AKIA|ASIA|sk-|k_live_|whsec_|ghp_|gho_|ghu_|ghs_|ghr_"
    b"|github_pat_|glpat-|hf_|xox|xapp-|AIza"
    b"|ya29.|GOCSPX-|npm_|pypi-|dop_v1_|shpat_|gsk_|r8_|xai-|pplx-|dckr_pat_"
    b"|SG.|eyJ|:AA|hooks|Bearer |@"
).split(b"|")
NAMES = ("key", "secret", "token", "passw", "senha", "contrase", "clave", "chave")
LONG_VALUE = regex(rb"(?<![\w+/=.-])[\w+/=.-]{20}|PRIVATE KEY|[^\s/@:]{8}@")
_EXAMPLE = regex(
    r"example|ejemplo|exemplo|sample|your|dummy|fake|placeholder|redacted|changeme|_test_|here|xxxx|\*\*\*"
    r"|password|[${<]|(.)\1{5}|12345|abcde|a1b2c3|abc123"
    # The token that JWT's own documentation shows.
    r"|eyJzdWIiOiIxMjM0NTY3ODkw",
    re.IGNORECASE,
)
_NAME = regex(r"""\A(?:://[\w.-]+:|Bearer |[^:=]{0,30}?(?:[:=]| is | es | é ) ?\\?["'`]?)""")
_LEAST_CHARS = 20
_TOKEN_CHARS = bytes(b" a"[32 < code < 127 and code not in b'",{}[]'] for code in range(256))
_LEAST_CHANGES = 0.25


def has_a_long_token(record: bytes) -> bool:
    """A test of a fraction of a microsecond, which prose fails."""
    return b"a" * _LEAST_CHARS in Str(translate(record, _TOKEN_CHARS))


def secrets_in(text: str) -> Iterator[tuple[str, str]]:
    """Each value, with its kind."""
    for kind, pattern in KINDS.items():
        for found in matches(pattern, text, most=1000):
            is_named = kind in ("credential", "password in an address")
            value = (_NAME.sub("", found) if is_named else found).rstrip("@.").strip()
            if kind == "API key" and re.search(rf"(?<!\\)[a-zA-Z]{re.escape(found[:8])}", text):
                continue  # The end of a word, as in "task-…".
            if kind == "private key":
                is_real = not re.search(r"(?i)example|your|x{8}", value)
            else:
                is_real = not _EXAMPLE.search(value) and (kind == "access key" or _is_random(value))
            if is_real:
                yield value, kind


def _is_random(value: str) -> bool:
    """Words keep to one kind of character for a while. Generated values do not."""
    kinds = [(c.isdigit(), c.isupper()) for c in value if c.isalnum()]
    changes = sum(first != second for first, second in pairwise(kinds))
    has_digit = any(digit for digit, _ in kinds)
    return changes >= (_LEAST_CHANGES if has_digit else 0.4) * len(kinds) > 0
