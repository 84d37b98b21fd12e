"""Find the mark in a judge's reply. A number that is not clearly the mark is never taken for it."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from qajudge.rows import JsonObject
from qajudge.text.folding import plain, strip_accents

# Far more than a judge is allowed to write.
_LONGEST_REPLY = 50_000
_MOST_OBJECTS = 20
_REASON_CHARS = 400

_THOUGHT_END = re.compile(
    r"</(?:think|thinking|thought|reasoning)>|<\|channel\|>final<\|message\|>", re.I
)
_THOUGHT_START = re.compile(r"<(?:think|thinking|thought|reasoning)>", re.I)
_CONTROL_TOKEN = re.compile(
    r"<\|\w{1,30}\|>|</s>|<end_of_turn>|<eos>|</?answer>|\A\s*assistant:", re.I
)

_NAMES = (
    r"(?:score|rating|mark|grade|verdict|result|puntuacion|puntaje|calificacion|valoracion|nota"
    r"|pontuacao|classificacao|avaliacao|resultado)"
)
_FINAL = r"(?:overall|final|total|global|general|geral)"
_MARK_KEY = re.compile(
    rf"(?:{_FINAL} )?(?:{_NAMES}|(?:pedagogical )?quality)(?: {_FINAL})?|{_FINAL}"
)
_REASON_KEY = re.compile("reason|explan|explic|justif|rational|feedback|razon|razao|motiv|comment")

_WORDS = {
    word: value
    for words in (
        "zero one two three four five six seven eight nine ten",
        "cero uno dos tres cuatro cinco seis siete ocho nueve diez",
        "zero um dois tres quatro cinco seis sete oito nove dez",
    )
    for value, word in enumerate(words.split())
}
_WORD = "|".join(_WORDS)
_OUT_OF = (
    r"(?: ?/ ?| (?:points? |puntos? |pontos? )?\(?(?:out of|of|de|sobre|em) )(?P<top>\d{1,4})(?!\d)"
)
# Not the start of a verse, a percentage, a range or a choice of marks.
_WHOLE = r"(?![\w%]|[.,:]\d| ?[-–] ?\d|,? (?:or|to|and|o|ou|a|y|e) (?:an? )?\d|, ?\d)"
_NUMBER = rf"(?P<mark>-?\d{{1,4}}(?:[.,]\d{{1,4}})?){_WHOLE}(?:{_OUT_OF})?"
_SPELLED = re.compile(
    rf"(?:^|(?<=: ))(?:{_WORD})(?=\.?$)|\b(?:{_WORD})(?= (?:out of|sobre) )"
    rf"|(?<=out of )(?:{_WORD})\b",
    re.MULTILINE,
)
_RANGE = re.compile(r"(?: \()?(?<![\d.:])(\d{1,3})(?: ?[-–] ?| (?:to|a|al) )(\d{1,3})(?!\d)\)?")
_DECORATION = re.compile(r"[*_`\"'#$]")
_IS = (
    r"(?: ?(?:[:=>\]|→]|- |–|—)| (?:is|would be|will be|of|es|e|de|seria|sera)\b){1,3}"
    r"\s{0,9}(?:an? |una? |uma? )?"
)
_ENDS = r"(?= ?(?:$|[.,;!)]|(?:on|for|because|since|as|porque|por|pois|en|na) |points?|p[ou]ntos?))"
_GIVES = (
    r"\b(?:giv(?:e|es|ing)|rat(?:e|es|ed|ing)|scor(?:e|es|ed)|(?:award|assign)(?:s|ed|ing)?"
    r"|put|place|earns?|deserves?|gets"
    r"|merits|receives|go with|doy|daria|dou|merece|asigno|atribuo|otorgo|califico|obtiene|recebe)"
    r"(?: (?:it|this|that|the|answer|response|pair|as|at|an?|solid|una?|uma?|esta|la|con|nota"
    r"|respuesta|resposta)){0,5} "
)
# In order of trust. Within one, the last match counts: a judge may change its mind.
_FORMS = [
    re.compile(form, re.MULTILINE)
    for form in (
        rf"\A\W{{0,9}}?{_NUMBER}\W{{0,9}}\Z",
        rf"(?:\b{_FINAL}(?: \w{{1,20}})?? {_NAMES}|\b{_NAMES} {_FINAL}|^\W{{0,3}}{_FINAL}"
        rf"|final answer){_IS}\[{{0,2}}{_NUMBER}",
        rf"(?:\[\[|\\boxed\{{|\[result\] ?){_NUMBER}",
        rf"(?:^|[^\w\s] ?|\b(?:my|the|mi|la|minha|a|quality|pedagogical) )"
        rf"{_NAMES}\b{_IS}\[?{_NUMBER}",
        rf"\A(?:(?:an?|un|um) (?:[a-z]{{3,9}} )?)?{_NUMBER}(?:\.?$| [-–—(]|[.:,] )",
        rf"(?:{_GIVES}|^{_NAMES} ){_NUMBER}{_ENDS}",
        rf"^(?:(?:pedagogical |answer)?(?:quality|value)?: )?{_NUMBER}\.?\Z",
        rf"(?:[.!:] |\ban? |\bun |\bum |\(){_NUMBER}(?(top){_ENDS}|(?!))",
    )
]
_SECOND_ITEM = re.compile(r"\A1[.)] .*\s2[.)] ", re.DOTALL)
_SUPPOSING = re.compile(
    r"(?:\b(?:if|not|cannot|cant|unless|to (?:get|earn|reach)|no|nao|para)\b[^.,;:\n]{0,40})\Z"
)


class Mark(NamedTuple):
    value: float
    reason: str
    # Under `verify`: the claims that the source lacks, and what is wrong. None if it did not say.
    unsupported: tuple[str, ...] | None = None
    wrong: str | None = None


def reply_schema(**properties: JsonObject) -> JsonObject:
    """In the strict form that every vendor accepts. Models write the keys in this order."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def final_text(reply: str) -> str:
    """The reply without the model's thinking aloud, finished or not."""
    # A tag further on, or inside JSON, is the judge speaking of one in the row.
    text = reply if reply.lstrip("`json \n").startswith("{") else _THOUGHT_END.split(reply)[-1]
    return "" if _THOUGHT_START.match(text.lstrip()) else _CONTROL_TOKEN.sub("", text).strip()


def json_objects(text: str) -> Iterator[JsonObject]:
    """The JSON objects in `text`, whatever prose or code fence is around them."""
    position = 0
    for _ in range(_MOST_OBJECTS):
        if (position := text.find("{", position)) < 0:
            return
        try:
            found, position = json.JSONDecoder(strict=False).raw_decode(text, position)
            yield found
        except (ValueError, RecursionError):
            position += 1


def read_mark(reply: str, low: int, high: int) -> Mark | None:
    if len(reply) > _LONGEST_REPLY:
        return None
    text = reason = final_text(reply)
    for members in reversed([dict(_members(found)) for found in json_objects(text)]):
        if keys := sorted(
            filter(_MARK_KEY.fullmatch, members), key=lambda k: bool(re.search(_FINAL, k))
        ):
            reason = " ".join(str(members[key]) for key in members if _REASON_KEY.search(key))
            text = f"score: {members[keys[-1]]}"
            break
    else:
        if text.lstrip("`json\n ").startswith("{") and "}" not in text:
            # Cut off: only a finished member counts, not what the reason quotes.
            text = "".join(re.findall(rf'[{{,]\s*"{_NAMES}": ?[\d."]{{1,6}},', text)[:1])
    value = _value_in(text, low, high)
    if value is None:
        return None
    worded = any(map(str.isalpha, reason))
    return Mark(value, " ".join(reason.split())[:_REASON_CHARS] if worded else "")


def _members(found: JsonObject, depth: int = 0) -> Iterator[tuple[str, object]]:
    """Those of nested objects first, so that the outer ones win."""
    for inner in found.values():
        if isinstance(inner, dict) and depth < 2 and len(found) == 1:
            yield from _members(inner, depth + 1)
    yield from ((plain(key), value) for key, value in found.items() if not isinstance(value, dict))


def _value_in(text: str, low: int, high: int) -> float | None:
    text = _DECORATION.sub("", strip_accents(text).lower().replace("_", " "))
    text = "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())
    # The scale, when the judge repeats it, is not a range of marks.
    text = _RANGE.sub(lambda r: "" if (int(r[1]), int(r[2])) == (low, high) else r[0], text)
    text = _SPELLED.sub(lambda word: str(_WORDS[word[0]]), text.replace(f"(out of {high})", ""))
    text = "list " + text if _SECOND_ITEM.match(text) else text
    for form in _FORMS:
        stated = [
            m
            for m in form.finditer(text)
            if not _SUPPOSING.search(text, max(0, m.start() - 50), m.start() + 1)
        ]
        if stated:
            value, top = float(stated[-1]["mark"].replace(",", ".")), stated[-1]["top"]
            if not low <= value <= high or (top and int(top) != high):
                return None
            return int(value) if value.is_integer() else value
    return None
