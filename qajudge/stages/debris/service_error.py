"""A service's error text where the answer, or the end of it, should be."""

from qajudge.rows import Turn, excerpt
from qajudge.stages.base import Resources
from qajudge.stages.debris.base import Sign, SignRule
from qajudge.text.folding import fold
from qajudge.text.markup import without_code
from qajudge.text.overlap import STEM
from qajudge.text.scanning import START, matches
from qajudge.text.sentences import split_sentences

_ON_FAILURES = (
    r"err(?:or|o)|exce[pç]|status|\b[45]\d\d\b|http|messag|mensa[gj]e|fail|fall[oa]|falha|\blog|\bapi\b"
    r"|output|print|c[oó]d(?:e|igo)|python|java|serv(?:er|idor)|translat|tradu[czj]|timeout|crash"
    r"|notifica|notice|aviso|rewrite|reescr|paraphras|rate.limit|\bapp\b|texto?\b|maint|mantenim|manuten"
)
_MOST_WORDS = 60


class ServiceError(SignRule):
    name = "service_error"
    reasons = {name: "holds a service's error text in place of an answer."}
    signs = (
        Sign(
            "a program's error",
            f"erro|exception|exceeded|exhausted|timeout|traceback|connectionpool|econn|etimedout"
            f"|{START}{{|gateway|bad request|too many|unavailable|forbidden|unauth|not found",
            r"(?m)^\W*(?:[\w.]+\.)?[A-Z]\w+(?:Error|Exception|Exceeded|Exhausted|Timeout)[:(]"
            r"|Traceback \(most recent|ConnectionPool\(|\[Errno -?\d|\bE(?:CONN[A-Z]+|TIMEDOUT)\b"
            r"|\A[45]\d\d [A-Z]\w+ (?:has|is|was) |\A\W*(?i:error|erro)(?: code)?[:\]] ?\S"
            r"|\A\{\s*[\"'](?:error|detail)[\"']:"
            r"|\b(?:4[02]\d|50\d):? (?:Bad |Too Many|Internal|Service"
            r"|Gateway|Forbidden|Unauth|Not Found)",
            _ON_FAILURES,
            in_quotes=True,
            in_code=True,
        ),
    )
    answer_cues = (
        "went wrong|again later|try again|timed out|time "
        "out|overload|saturad|intentarlo|at capacity|quota|cuota| cota"
        "|limit reached|limit for|usage cap|usage limit|failed|denied|más "
        "tarde|mas tarde|mais tarde"
        "|de nuevo|novamente|no disponible|indisponível|salió mal|deu errado|falha|expir|api key"
        "|de api|da api|content filter|content polic|content management|blocked|context length"
    )

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._service_words = {word[:STEM] for word in self.lexicon.words("service_words")}

    def check(self, turn: Turn) -> str | None:
        if turn.context_from == "tools":
            return None  # It may be reporting the tool's failure.
        return super().check(turn) or self._in_a_services_words(turn)

    def _in_a_services_words(self, turn: Turn) -> str | None:
        """Whatever its wording, it speaks of requests and servers, and not of the question."""
        prose = without_code(turn.answer[-2000:]).strip()
        endings = [prose, prose.rpartition("\n\n")[2], *split_sentences(prose)[-1:]]
        for ending in dict.fromkeys(endings):
            words = fold(ending).split()
            if len(words) > _MOST_WORDS or not self.lexicon.has(
                "service_failures", " ".join(words)
            ):
                continue
            content = {
                w[:STEM] for w in set(words) - self.lexicon.stop_words(turn.language) if w.isalpha()
            }
            rest = content - self._service_words
            asked = {word[:STEM] for word in turn.question_words}
            is_whole = len(ending) == len(turn.answer)
            if len(rest) * (2 if is_whole else 4) > len(content) or rest & asked:
                continue
            if (
                not matches(f"(?i){_ON_FAILURES}", turn.question, 1)
                and len(asked & content) < 2
                and not turn.conversation.tools
            ):
                return f"the answer has a service's error text: {excerpt(ending, 100)}"
        return None
