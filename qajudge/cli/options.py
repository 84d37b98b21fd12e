"""The options that commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from qajudge.cli.parsing import Setting
from qajudge.cli.terminal import say
from qajudge.formats.folders import data_files

Function = TypeVar("Function", bound=Callable[..., Any])
Decorator = Callable[[Function], Function]

INPUT = click.Path(exists=True, dir_okay=False, allow_dash=True)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
OUTPUT = click.Path(dir_okay=False, readable=False, allow_dash=True, path_type=Path)
SHARE = click.FloatRange(0, 1, min_open=True, max_open=True)


def _section(heading: str) -> Callable[..., Decorator[Any]]:
    return lambda *flags, **rest: click.option(*flags, cls=Setting, section=heading, **rest)


def combine(*decorators: Decorator[Any]) -> Decorator[Any]:
    def decorate(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


_reading = _section("Reading the input")
_judging = _section("How strict to be")
_checks = _section("Checks")
_models = _section("Models")
_cost = _section("Cost")
_running = _section("Running")

reading_options = combine(
    _reading(
        "--field",
        "fields",
        multiple=True,
        metavar="NAME=PATH",
        help="Where a row keeps its question, answer, input, context, language, source_chunk_id "
        "or messages: a key, a dotted path or a column number.",
    ),
    _reading("--sources", type=EXISTING_FILE, help="Passages to join by source_chunk_id."),
    _reading("--encoding", metavar="NAME", help="The input's encoding, if it is misread."),
)
profile_options = combine(
    _judging(
        "--mode", "--judge", type=click.Choice(["off", "loose", "strict"]), help="Default: loose."
    ),
    _judging("--profile", metavar="general|jw|PATH", help="The domain. Default: general."),
    _judging("--recipe", type=EXISTING_FILE, help="Settings in YAML."),
)
model_options = combine(
    _models(
        "--backend",
        type=click.Choice(["api", "mlx", "nvidia", "cpu", "auto", "off"]),
        help="A preset for --judge-llm and --judge-nli. auto never picks a paid API. Default: off.",
    ),
    _models(
        "--judge-llm",
        also="JW_SYNTH_JUDGE_LLM",
        multiple=True,
        metavar="PROVIDER[:MODEL]",
        help="anthropic, openai, ollama, transformers, mlx or off. Repeat it for a panel.",
    ),
    _models(
        "--judge-nli",
        also="JW_SYNTH_JUDGE_NLI",
        metavar="PROVIDER[:MODEL]",
        help="Checks answers against their source: deberta (a local model), claude, openai, "
        "ollama or off.",
    ),
    _models(
        "--ollama-model",
        also="JW_SYNTH_JUDGE_OLLAMA_MODEL",
        metavar="MODEL",
        help="What ollama means with no model named. Default: llama3.1:8b.",
    ),
    _models(
        "--device",
        type=click.Choice(["auto", "cpu", "cuda", "mps", "mlx"]),
        help="Where models in this process run. Default: the back end's, or the best at hand.",
    ),
    _cost(
        "--cache-dir",
        type=click.Path(file_okay=False),
        metavar="DIR",
        help="Where replies are kept.",
    ),
)
call_options = combine(
    _cost("--no-cache", is_flag=True, help="Neither read nor write the cache."),
    _cost("--estimate", is_flag=True, help="Price the run, without calling a model."),
    _cost("--budget", type=float, metavar="USD", help="Never spend more than this."),
    _cost(
        "--price",
        metavar="IN,OUT",
        help="Dollars for a million tokens, for a hosted model whose price is not built in.",
    ),
    _running("--concurrency", type=int, metavar="N", help="Model calls in flight. Default: 8."),
    _running("--requests-per-minute", type=float, metavar="N", help="A limit for each model."),
    _running(
        "--retries", type=int, metavar="N", help="Further tries of a failed call. Default: 4."
    ),
    _running(
        "--timeout", type=float, metavar="SECONDS", help="For one call. Default: 120; Ollama 900."
    ),
)
judging_options = combine(
    profile_options,
    _judging(
        "--cutoff",
        "overall_cutoff",
        type=float,
        metavar="X",
        help="The lowest overall score kept, 0 to 10. Default: 5 loose, 6.5 strict.",
    ),
    _judging(
        "--support-floor", type=float, metavar="X", help="The lowest source_support kept, 0 to 1."
    ),
    _judging(
        "--min-answer-chars",
        type=int,
        metavar="N",
        help="A floor for every answer, in place of the default rule for short ones.",
    ),
    _checks("--skip", multiple=True, metavar="STAGE,…", help="Stages or reason codes to turn off."),
    _checks("--schema", type=EXISTING_FILE, help="A JSON Schema that every row must meet."),
    _checks(
        "--near-duplicates/--no-near-duplicates", help="Reject lightly edited copies of kept rows."
    ),
    _checks(
        "--decontaminate",
        multiple=True,
        type=EXISTING_FILE,
        help="Reject rows that overlap this benchmark's questions or answers. Repeatable.",
    ),
    _checks(
        "--principles",
        multiple=True,
        metavar="PATH",
        help="A YAML file or folder of principles, or general or jw. Default: the profile's.",
    ),
    _checks("--no-principles", is_flag=True, help="Use none."),
    _checks("--agent", metavar="NAME", help="Use only the principles that apply to this agent."),
    _checks(
        "--consistency",
        type=int,
        metavar="N",
        help="Have the first judge answer each question N times (3 to 5), and compare.",
    ),
    _checks(
        "--consistency-metric",
        type=click.Choice(["rouge-l", "token-f1", "bertscore"]),
        help="Default: rouge-l.",
    ),
    _checks("--min-consistency", type=float, metavar="X", help="The lowest kept. Default: 0.8."),
    model_options,
    _models(
        "--rubric",
        metavar="pedagogical|quality|PATH",
        help="What judges mark. Default: pedagogical.",
    ),
    _models(
        "--escalate-to", metavar="PROVIDER[:MODEL]", help="A stronger judge for borderline marks."
    ),
    _models(
        "--escalate-nli", metavar="PROVIDER[:MODEL]", help="An LLM for deberta's doubtful rows."
    ),
    _models("--generator", metavar="MODEL", help="Who wrote the rows, to warn of a kindred judge."),
    call_options,
    reading_options,
    _running(
        "--jobs", type=int, metavar="N", help="Processes. Default: all cores, for a large input."
    ),
    _running("--cluster", metavar="ADDRESS|local", help="Run the stages on Ray."),
    _running(
        "--on-error",
        type=click.Choice(["hold", "neutral", "abort"]),
        help="What a failed model call does to its row. Default: hold, as undecided.",
    ),
)


def _with_folders_opened(
    context: click.Context, _: click.Parameter, paths: tuple[str, ...]
) -> tuple[str, ...]:
    # Options are read before arguments, so the outputs are known by now.
    outputs = [
        path
        for name in ("output", "rejected", "stats")
        if isinstance(path := context.params.get(name), Path)
    ]
    found = (data_files(Path(path), outputs) if Path(path).is_dir() else [path] for path in paths)
    files = tuple(file for files in found for file in files)
    if files != paths and not (context.resilient_parsing or context.params.get("as_json")):
        say(
            f"Reading {', '.join(files[:5])}{f' and {len(files) - 5:,} more' * (len(files) > 5)}.",
            err=True,
        )
    return files


input_files = click.argument(
    "files",
    nargs=-1,
    type=click.Path(exists=True, allow_dash=True),
    callback=_with_folders_opened,
    metavar="[FILE]...",
)
output_option = click.option("-o", "--output", type=OUTPUT, help="Write here, not to stdout.")
by_option = click.option(
    "--by", multiple=True, metavar="FIELD", help="Also group rows by this field. Repeatable."
)
with_source_option = click.option(
    "--with-source", is_flag=True, help="Put the source in the prompt, before the question."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
