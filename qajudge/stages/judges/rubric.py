"""LLM judges mark each answer: one judge, a panel, and a stronger judge for borderline marks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from qajudge.config.loading import check_language_code
from qajudge.config.options import Section, option
from qajudge.config.settings import MODELS, Settings
from qajudge.config.signature import digest
from qajudge.errors import ConfigError, warn
from qajudge.grounding.verdicts import best_by_llm, support_by_llm
from qajudge.rows import NOT_CALLED, JsonObject, Measurement, Reason, Row, Turn, excerpt
from qajudge.signals import Signal
from qajudge.stages.base import Measured, ModelStage, Resources, Step, about

if TYPE_CHECKING:
    from qajudge.models.chat import Chat
    from qajudge.prompting.replies import Mark

# By judge: its mark, why its call failed, or None if its reply held no mark.
Votes = dict[str, "Mark | Reason | None"]

_GENERATOR_KEYS = ("generator", "generator_model", "generated_by", "model", "model_name")


@dataclass(frozen=True)
class Borderline(Section):
    pedagogical_quality: tuple[float, float] = (1, 2)
    quality: tuple[float, float] = (6, 7)


def _by_language(subject: Any) -> Any:
    for code in subject if isinstance(subject, dict) else ():
        check_language_code(code)
    return {"en": subject} if isinstance(subject, str) else subject


class RubricJudges(ModelStage):
    name = "rubric"
    reasons = {
        "incorrect": "is wrong, or does not do what was asked, says the LLM judge.",
        "pedagogical_low": "is marked 0 in loose, or under 2 in strict.",
        "quality_low": "is marked under 7.",
    }
    signals = (
        Signal(
            "pedagogical_quality", (0, 3), "min_pedagogical", "pedagogical_low", "The judges' mark."
        ),
        Signal("quality", (1, 10), "min_quality", "quality_low", "The mark under any other scale."),
    )
    turned_on_by = ("judge_llm",)
    events = {"escalated": "were escalated to the stronger judge"}
    step = Step.JUDGES

    rubric: str = option(
        "verify",
        "What judges mark. Default: verify; in profile jw, pedagogical.",
        metavar="verify|pedagogical|quality|PATH",
        section=MODELS,
        role="names",
        is_path=True,
    )
    escalate_to: str | None = option(
        None,
        "A stronger judge for borderline marks.",
        metavar="PROVIDER[:MODEL]",
        section=MODELS,
        role="names",
    )
    generator: str | None = option(
        None,
        "Who wrote the rows, to warn of a kindred judge.",
        metavar="MODEL",
        section=MODELS,
        role="names",
    )
    min_pedagogical: float = option(
        {"loose": 1, "strict": 2}, "The lowest mark kept, of 0 to 3.", within=(0, 3), flag=None
    )
    min_quality: float = option(7, "The lowest mark kept, of 1 to 10.", within=(0, 10), flag=None)
    borderline: Borderline = option({}, "The marks that `--escalate-to` sends on.", flag=None)
    subject: dict[str, str] = option(
        {
            "en": "the subject of the question",
            "es": "el tema de la pregunta",
            "pt": "o assunto da pergunta",
        },
        "By language: what the pedagogical rubric says is being taught.",
        flag=None,
        read=_by_language,
    )

    @classmethod
    def check_settings(cls, settings: Settings) -> None:
        if settings.escalate_to and settings.judge_llm is None:
            raise ConfigError("--escalate-to needs a first judge. Add --judge-llm or --backend.")
        if settings.rubric not in ("verify", "pedagogical") and settings.judge_llm is None:
            warn("The rubric is not used: there is no --judge-llm.")

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        from qajudge.prompting.rubrics import Rubric

        settings, models = self.settings, resources.models
        self._rubric = Rubric(settings.rubric, settings.subject)
        self._panel = list(dict.fromkeys(map(models.chat, settings.judge_llm or ())))
        self._senior = models.chat(settings.escalate_to) if settings.escalate_to else None
        self.pace_for(*self._panel, *filter(None, [self._senior]))
        pedagogical = self._rubric.signal == "pedagogical_quality"
        self._pass_mark = settings.min_pedagogical if pedagogical else settings.min_quality
        self._best = {self._rubric.signal: 3 if pedagogical else 10}
        self._kin_seen: set[str] = set()
        self._warn_of_kinship(settings.generator)

    def identity(self) -> str:
        judges = [chat and chat.identity for chat in (*self._panel, self._senior)]
        return digest([self._rubric.identity, judges])

    def best_case(self, row: Row) -> JsonObject:
        if self._rubric.verifies and "source_support" in row.measured.signals:
            return self._best | {"source_support": best_by_llm(row.measured.signals)}
        return self._best if row.answers else {}

    def measure(self, rows: Sequence[Row]) -> Measured:
        rows = [row for row in rows if row.answers]
        for row in () if self.generator else rows:
            self._warn_of_kinship(_generator_of(row.data))
        turns = [turn for row in rows for turn in row.main_turns]
        cast = {chat.label: self._marks(chat, turns) for chat in self._panel}
        votes = {turn: {judge: cast[judge][turn] for judge in cast} for turn in turns}
        appeals = {}
        if self._senior:
            appeals = self._marks(self._senior, [t for t in turns if self._is_borderline(votes[t])])
        for row in rows:
            found = [self._verdict(row, turn, votes[turn], appeals) for turn in row.main_turns]
            yield row, self._worst(found)

    def _worst(self, turns: list[Measurement]) -> Measurement:
        """The lowest mark, with what was found against any answer."""
        findings = [finding for turn in turns for finding in turn.findings][:1]
        least = min(turns, key=lambda turn: turn.signals.get("source_support", 2))
        worst = Measurement.worst(turns, self._rubric.signal)
        worst.findings = findings
        worst.signals |= {
            k: least.signals[k] for k in ("source_support", "weakest_claim") if k in least.signals
        }
        worst.evidence = (
            least.evidence
            | worst.evidence
            | {k: v for k, v in least.evidence.items() if k == "source_support"}
        )
        return worst

    def _marks(self, judge: "Chat", turns: list[Turn]) -> dict[Turn, "Mark | Reason | None"]:
        marks: dict[Turn, Mark | Reason | None] = {}
        # A lot at a time, since each prompt may hold the whole source.
        for start in range(0, len(turns), size := judge.provider.batch_size):
            lot = turns[start : start + size]
            found = judge.ask([self._rubric.request(turn) for turn in lot], self._rubric.read)
            marks.update(zip(lot, found, strict=True))
        return marks

    def _is_borderline(self, votes: Votes) -> bool:
        if any(isinstance(vote, Reason) for vote in votes.values()):
            return NOT_CALLED in votes.values()  # An estimate allows for escalating every row.
        # The band is the same in both modes, so that changing mode calls no one again.
        low, high = getattr(self.borderline, self._rubric.signal)
        marks = _readable(votes)
        return not marks or low <= marks[_median(marks)].value <= high

    def _verdict(
        self, row: Row, turn: Turn, votes: Votes, appeals: dict[Turn, "Mark | Reason | None"]
    ) -> Measurement:
        appeal = {self._senior.label: appeals[turn]} if self._senior and turn in appeals else {}
        everyone = [*votes.values(), *appeal.values()]
        panel = _readable(votes)
        found = Measurement(tallies=["no_mark"] * (None in everyone) + ["escalated"] * len(appeal))
        found.failure = next((vote for vote in everyone if isinstance(vote, Reason)), None)
        if len(panel) > 1:
            values = [mark.value for mark in panel.values()]
            found.tallies.append("panel_voted")
            found.tallies += ["panel_same_mark"] * (len(set(values)) == 1)
            found.tallies += ["panel_unanimous"] * (
                len({v >= self._pass_mark for v in values}) == 1
            )
        if deciding := _readable(appeal) or panel:
            judge, signal = _median(deciding), self._rubric.signal
            found.signals[signal] = deciding[judge].value
            if deciding[judge].reason:
                found.evidence[signal] = about(row, turn) + deciding[judge].reason
            _add_findings(found, list(deciding.values()), row, turn)
            if len(everyone) > 1:
                found.signals["marks"] = {j: m.value for j, m in _readable(votes | appeal).items()}
        return found

    def _warn_of_kinship(self, generator: str | None) -> None:
        from qajudge.models.catalogue import family

        kin = generator and family(generator)
        if not kin or kin in self._kin_seen:
            return
        self._kin_seen.add(kin)
        for judge in (*self._panel, self._senior):
            if judge and family(judge.provider.model) == kin:
                message = (
                    f"The judge {judge.label} and the generator {generator} are of the same family "
                    f"({kin}). Models favour their own family's answers: prefer another judge."
                )
                warn(message)


def _add_findings(found: Measurement, marks: list["Mark"], row: Row, turn: Turn) -> None:
    """As with the mark, a row needs a majority of the judges to speak for it."""
    where = about(row, turn)
    against = [mark for mark in marks if mark.wrong is not None]
    if len(against) * 2 >= len(marks):
        quoted = f"{excerpt(against[0].wrong, 300)}: " if against[0].wrong else ""
        found.findings.append(Reason("incorrect", f"{where}{quoted}{against[0].reason}"))
    checked = [mark.unsupported for mark in marks if mark.unsupported is not None]
    if not (turn.context and checked):
        return
    lacking = list(filter(None, checked))
    is_supported = len(lacking) * 2 < len(checked)
    found.signals["source_support"] = support_by_llm(is_supported, row.measured.signals)
    if not is_supported:
        found.signals["weakest_claim"] = lacking[0][0][:500]
        quoted = "; ".join(excerpt(claim, 300) for claim in lacking[0][:3])
        found.evidence["source_support"] = f"{where}the judge finds no support for {quoted}"


def _readable(votes: Votes) -> dict[str, "Mark"]:
    return {judge: v for judge, v in votes.items() if v is not None and not isinstance(v, Reason)}


def _median(marks: dict[str, "Mark"]) -> str:
    """The judge with the lower median mark, which passes exactly when a majority's marks do."""
    return sorted(marks, key=lambda judge: marks[judge].value)[(len(marks) - 1) // 2]


def _generator_of(data: JsonObject) -> str | None:
    holders = (holder for holder in (data.get("metadata"), data) if isinstance(holder, dict))
    names = (holder.get(key) for holder in holders for key in _GENERATOR_KEYS)
    return next((name[:100] for name in names if isinstance(name, str)), None)
