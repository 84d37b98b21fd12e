"""Turn `--backend` into the judges that can really run here."""

import platform
from pathlib import Path

from qajudge.config.settings import Settings
from qajudge.errors import ConfigError, warn
from qajudge.models.nli.classifier import lacking
from qajudge.models.providers import make_provider

# The driver's, on Linux, under WSL and on Windows.
_NVIDIA_FILES = ("/dev/nvidiactl", "/usr/lib/wsl/lib/libcuda.so", "C:/Windows/System32/nvcuda.dll")
_VENDORS = ("anthropic", "openai")
_DEVICES = {"cpu": "cpu", "nvidia": "cuda", "mlx": "mlx", "api": "auto"}


def hardware() -> str:
    """The preset that suits this machine."""
    if (platform.system(), platform.machine()) == ("Darwin", "arm64"):
        return "mlx"
    return "nvidia" if any(Path(file).exists() for file in _NVIDIA_FILES) else "cpu"


def apply_preset(settings: Settings) -> tuple[Settings, dict[str, str]]:
    """Like `preset`, for the back end that the settings name, with a warning of what is lacking."""
    backend = hardware() if settings.backend == "auto" else settings.backend
    chosen, not_run = preset(settings, backend)
    if not_run and not (chosen.judge_llm or chosen.judge_nli):
        problems = " ".join(dict.fromkeys(not_run.values()))
        raise ConfigError(f"Nothing of --backend {backend} can run. {problems}")
    for stage, problem in not_run.items():
        warn(f"Going on without the {stage} stage. {problem}")
    return chosen, not_run


def preset(settings: Settings, backend: str) -> tuple[Settings, dict[str, str]]:
    """Settings with the preset's choices filled in, and by stage, why any of them cannot run."""
    device = _DEVICES[backend] if settings.device == "auto" else settings.device
    settings = settings.replace(backend="off", device=device)
    llm = _vendor(settings) if backend == "api" else "mlx" if backend == "mlx" else "ollama"
    chosen: dict[str, object] = {}
    not_run: dict[str, str] = {}
    will_verify = settings.replace(
        judge_llm=[llm] if settings.judge_llm is None else settings.judge_llm
    ).verifies
    if backend == "api" and will_verify and not settings.require_nli_entails:
        chosen["judge_nli"] = settings.judge_nli or ""  # The one call checks the source too.
    elif settings.judge_nli is None:
        if backend == "api":
            nli, problem = llm, _problem_with(llm, settings)
        else:
            nli, problem = "deberta", None if settings.estimate else lacking(device)
        not_run |= {"nli": problem} if problem else {}
        chosen["judge_nli"] = "" if problem else nli
    if settings.judge_llm is None:
        if problem := _problem_with(llm, settings):
            not_run["rubric"] = problem
        chosen["judge_llm"] = [] if problem else [llm]
    return settings.replace(**chosen), not_run


def _vendor(settings: Settings) -> str | None:
    keyed = (name for name in _VENDORS if getattr(make_provider(name, settings), "key", None))
    return next(keyed, _VENDORS[0] if settings.estimate else None)


def _problem_with(llm: str | None, settings: Settings) -> str | None:
    if llm is None:
        return "It needs a key. Set ANTHROPIC_API_KEY or OPENAI_API_KEY."
    return None if settings.estimate else make_provider(llm, settings).probe()
