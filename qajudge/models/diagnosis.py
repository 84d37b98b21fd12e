"""What can run on this machine, and how to get the rest."""

from collections.abc import Callable

from qajudge.config.settings import Settings
from qajudge.errors import ConfigError
from qajudge.models.cache import cache_folder
from qajudge.models.catalogue import CATALOGUE
from qajudge.models.hub import downloaded
from qajudge.models.nli.classifier import lacking
from qajudge.models.presets import hardware, preset
from qajudge.models.providers import PROVIDERS, make_provider
from qajudge.rows import JsonObject


def diagnose(settings: Settings) -> JsonObject:
    def judge(spec: str) -> tuple[str | None, str]:
        provider = make_provider(spec, settings)
        return provider.probe(), provider.model

    def backend(name: str) -> tuple[str | None, str]:
        unnamed = settings.replace(judge_llm=None, judge_nli=None)
        chosen, not_run = preset(unnamed, name)
        if name == "nvidia" and hardware() != name:
            return "There is no NVIDIA driver here.", ""
        uses = f"judge {', '.join(chosen.judge_llm or ())}; NLI {chosen.judge_nli}"
        if len(not_run) == 1:
            return f"It would run without the {next(iter(not_run))} stage: see below.", uses
        return "Neither of its parts can run: see below." if not_run else None, uses

    def nli(spec: str) -> tuple[str | None, str]:
        if spec != "deberta":
            return judge(spec)
        models = CATALOGUE["nli"].values()
        return lacking(settings.device), ", ".join(map(_with_whereabouts, models))

    judges = dict.fromkeys([*PROVIDERS, *(settings.judge_llm or ())])
    return {
        "backend": {name: _state(backend, name) for name in ("api", "cpu", "nvidia", "mlx")},
        "judge_llm": {spec: _state(judge, spec) for spec in judges},
        "judge_nli": {
            spec: _state(nli, spec) for spec in ("deberta", "claude", "openai", "ollama")
        },
        "auto": hardware(),
        "cache": str(cache_folder(settings)),
    }


def _with_whereabouts(model: str) -> str:
    return f"{model} ({'downloaded' if downloaded(model) else 'downloads on first use'})"


def _state(examine: Callable[[str], tuple[str | None, str]], name: str) -> JsonObject:
    try:
        problem, uses = examine(name)
    except ConfigError as error:
        problem, uses = str(error), ""
    return {"usable": not problem, "detail": problem or uses}
