"""Have an LLM rewrite answers that break a hard principle, and keep only the sound rewrites."""

import copy
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import islice

from qajudge.config.principles import broken, in_force
from qajudge.config.settings import JudgeMode, Settings
from qajudge.engine.pipeline import Pipeline
from qajudge.errors import ConfigError
from qajudge.formats.layouts.base import replace_answer
from qajudge.models.calls import Reply, Request
from qajudge.parallel import ordered_map
from qajudge.prompting.replies import final_text
from qajudge.prompting.templates import Prompt, fenced
from qajudge.rows import JsonObject, Measurement, Reason, Row, Turn, excerpt, with_metadata
from qajudge.text.overlap import stems
from qajudge.text.references import lost_references

# Word support is sampled, so the mere loss of a lead-in can move it by this much.
_SUPPORT_NOISE = 0.02
_WINDOW = 16
_ANNOUNCEMENT = re.compile(
    r"\A[^\n:]{0,30}\b(?:re(?:vised|written) (?:answer|version|response)"
    r"|(?:respuesta|resposta|versi[oó]n|vers[aã]o) re(?:visada|escrita))\b[^\n:]{0,60}:\**\s+",
    re.IGNORECASE,
)


@dataclass
class Revision:
    row: Row
    # The ids of the hard principles that the row broke.
    violated: list[str] = field(default_factory=list)
    # The row as rewritten, if it was.
    revised: Row | None = None
    # Why it was not.
    problem: Reason | None = None


class Reviser:
    def __init__(self, settings: Settings, preserve_original: bool = True) -> None:
        self._principles = in_force(settings, for_revising=True)
        self.hard = [principle for principle in self._principles if principle.severity == "hard"]
        if not self.hard:
            raise ConfigError(
                "No hard principle is in force, so there is nothing to revise. "
                "See --principles and --agent."
            )
        mode = JudgeMode.LOOSE if settings.mode is JudgeMode.OFF else settings.mode
        checking = {
            "skip": [*settings.skip, "rubric", "consistency", "principles"],
            "claim": None,
            "mode": mode,
        }
        self.pipeline = Pipeline(settings.replace(**checking))
        if not (judges := self.pipeline.settings.judge_llm):
            raise ConfigError("revise needs a model to rewrite with. Add --judge-llm or --backend.")
        self._chat = self.pipeline.resources.models.chat(judges[0])
        self._prompt = Prompt.bundled("revise")
        self._preserve_original = preserve_original
        known = settings.citations
        self._titles = [*known.periodicals, *known.books] if known else []

    def revise(self, rows: Iterable[Row]) -> Iterator[Revision]:
        """One revision for each row, in order."""
        size, remaining = self._chat.provider.batch_size, iter(rows)
        workers = self.pipeline.settings.concurrency if size == 1 else 1
        pool, lots = ThreadPoolExecutor(workers), iter(lambda: list(islice(remaining, size)), [])
        with self.pipeline.resources.running():
            try:
                for lot in ordered_map(
                    lambda lot: pool.submit(self._revise, lot), lots, workers * _WINDOW
                ):
                    yield from lot
            finally:
                pool.shutdown(wait=False, cancel_futures=True)

    def _revise(self, rows: list[Row]) -> list[Revision]:
        guilty = [turn for row in rows for turn in row.answers if broken(self.hard, turn.answer)]
        replies = self._chat.ask([self._request(turn) for turn in guilty], _rewrite_in, watch=False)
        rewrites = dict(zip(guilty, replies, strict=True))
        return [
            self._settle(row, {t: rewrites[t] for t in row.turns if t in rewrites}) for row in rows
        ]

    def _request(self, turn: Turn) -> Request:
        parts = fenced(turn)
        shown = (parts[name] for name in ("history", "context", "question", "answer"))
        breaches = (
            excerpt(words, 80).replace("<", "&lt;") for _, words in broken(self.hard, turn.answer)
        )
        # The task comes after the row: a small model that reads it first copies the answer out.
        text = self._prompt.render(
            turn.language,
            principles=self._principles,
            row="\n\n".join(filter(None, shown)),
            breaches=", ".join(breaches),
        )
        system, _, prompt = text.partition("\n\n")
        return Request(
            system,
            prompt,
            max_tokens=min(8000, 100 + len(turn.answer.encode(errors="replace")) // 2),
        )

    def _settle(self, row: Row, rewrites: dict[Turn, str | Reason | None]) -> Revision:
        hits = (
            principle.id for turn in rewrites for principle, _ in broken(self.hard, turn.answer)
        )
        revision = Revision(row, list(dict.fromkeys(hits)))
        if not rewrites:
            return revision
        data = copy.deepcopy(row.data)
        for turn, rewrite in rewrites.items():
            if problem := self._fault_in(turn, rewrite):
                return Revision(row, revision.violated, problem=problem)
            replace_answer(data, turn, str(rewrite))
        candidate = self.pipeline.reader.row(data)
        revision.problem = self._fault_in_row(row, candidate)
        if not revision.problem:
            candidate.data = self._annotated(data, row, rewrites, revision.violated)
            revision.revised = candidate
        return revision

    def _fault_in(self, turn: Turn, rewrite: str | Reason | None) -> Reason | None:
        if isinstance(rewrite, Reason):
            return rewrite
        if not turn.answer_path:
            return Reason("not_text", "the answer has no field of its own")
        if not rewrite:
            return Reason("empty_rewrite", "the model gave no whole answer")
        if rewrite.split() == turn.answer.split():
            return Reason("unchanged", "the model changed nothing")
        if still := broken(self.hard, rewrite):
            return Reason("still_violates", f"the rewrite breaks {still[0][0].id}")
        stop_words = self.pipeline.resources.lexicon.stop_words(turn.language)
        if stems(rewrite, stop_words).isdisjoint(
            stems(f"{turn.question} {turn.answer}", stop_words)
        ):
            return Reason("off_the_subject", "the rewrite shares no word with the row")
        if lost := lost_references(turn.answer, rewrite, self._titles):
            return Reason("lost_citation", f"the rewrite drops {lost[0]}")
        return None

    def _fault_in_row(self, original: Row, candidate: Row) -> Reason | None:
        pipeline = self.pipeline
        for stages in (pipeline.rules, pipeline.models):
            for stage in stages:
                pipeline.apply(
                    stage,
                    [original, candidate]
                    if stages is pipeline.rules or original.has_source
                    else [candidate],
                )
            if problem := self._comparison(original.measured, candidate.measured):
                return problem
        return None

    def _comparison(self, before: Measurement, after: Measurement) -> Reason | None:
        gates_on = self.pipeline.policy.gates_on
        if failed := next((finding for finding in after.findings if gates_on(finding.code)), None):
            return Reason("fails_rules", f"the rewrite fails {failed.code}: {failed.detail}")
        if failure := before.failure or after.failure:
            return failure
        # Words abstain on another language, which must not pass for being as well supported.
        was, now = (found.signals.get("source_support", 0) for found in (before, after))
        if now < was - _SUPPORT_NOISE:
            return Reason("less_supported", f"source_support falls from {was:g} to {now:g}")
        if after.signals.get("nli_verdict") == "contradicts" != before.signals.get("nli_verdict"):
            return Reason("less_supported", "the rewrite contradicts its source")
        return None

    def _annotated(
        self, data: JsonObject, row: Row, rewritten: Iterable[Turn], ids: list[str]
    ) -> JsonObject:
        data = with_metadata(data, {"sl_cai_revised": "true"})
        metadata, rewritten = data["metadata"], list(rewritten)
        metadata.pop("judge_score", None)  # It was another answer's.
        earlier = filter(None, str(metadata.get("sl_cai_principles", "")).split(","))
        metadata["sl_cai_principles"] = ",".join(dict.fromkeys([*earlier, *ids]))
        if self._preserve_original:
            metadata.setdefault("original_answer", rewritten[0].answer)
            if len(row.turns) > 1:
                originals = [turn.answer if turn in rewritten else None for turn in row.turns]
                metadata.setdefault("original_answers", originals)
        return data


def _rewrite_in(reply: Reply) -> str | None:
    text = _ANNOUNCEMENT.sub("", final_text(reply.text)).strip()
    return text if text and reply.ending == "finished" else None
