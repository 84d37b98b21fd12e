"""Find a model's files: in a folder, in the Hugging Face cache, or by download."""

import json
import os
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from qajudge.errors import ConfigError, QAJudgeError

_EXTRAS = {
    "torch": ("torch", "transformers"),
    "train": ("torch", "transformers", "peft"),
    "embed": ("tokenizers", "huggingface_hub", "usearch"),
    "tokens": ("transformers",),
    "mlx": ("mlx", "mlx_lm"),
}
_SMALL_FILES = ["*.json", "*.model", "*.txt", "*.jinja", "*.tiktoken"]


def missing_extra(extra: str, purpose: str) -> str | None:
    if all(map(find_spec, _EXTRAS[extra])):
        return None
    return f"{purpose} needs the {extra} extra. Run pip install '.[{extra}]' in qajudge's folder."


def revision(model: str, may_ask: bool = True) -> str:
    """Something that changes when the weights do: a hub model's commit, a folder's file dates.

    The hub is asked only about a model of which nothing is here. Empty if that is not possible.
    """
    if Path(model).is_dir():
        files = sorted(Path(model).iterdir())
        return " ".join(f"{file.stat().st_size}:{file.stat().st_mtime_ns}" for file in files)
    with suppress(Exception):  # The hub's client has no one base for its errors.
        import huggingface_hub as hub

        config = hub.try_to_load_from_cache(model, "config.json")
        # Unlike a download, this is not tried again and again on a machine that is offline.
        if not isinstance(config, str) and may_ask and hub.model_info(model, timeout=10):
            config = hub.hf_hub_download(model, "config.json")
        return Path(config).parent.name if isinstance(config, str) else ""
    return ""


def locate(model: str) -> Path:
    """The model's folder. A model that is already here costs no request, so it works offline."""
    # Their advice to programmers would bury the run's summary.
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
    if Path(model).is_dir():
        return Path(model)
    if model.startswith((".", "/", "~")):
        raise ConfigError(f"There is no model folder {model}. Check the path.")
    try:
        folder = downloaded(model) or _snapshot(model, local_only=False)
    except Exception as error:  # The hub's client has no one base for its errors.
        problem = str(error).strip().partition("\n")[0]
        raise QAJudgeError(
            f"Cannot download the model {model}: {problem} "
            "Check its name and the connection, or give the path of a folder that holds it."
        ) from error
    if folder is None:
        raise ConfigError(
            f"The model {model} has no weights that qajudge can read. Choose another."
        )
    return folder


def downloaded(model: str) -> Path | None:
    with suppress(ImportError, OSError, ValueError):
        return _snapshot(model, local_only=True)
    return None


def _snapshot(model: str, local_only: bool) -> Path | None:
    from huggingface_hub import snapshot_download

    for weights in ("model*.safetensors", "pytorch_model*.bin"):
        folder = snapshot_download(
            model,
            allow_patterns=[*_SMALL_FILES, weights],
            ignore_patterns="*/*",
            local_files_only=local_only,
            revision=revision(model, may_ask=False) or None,
        )
        if _is_whole(Path(folder), weights):
            return Path(folder)
    return None


def _is_whole(folder: Path, weights: str) -> bool:
    """An interrupted download leaves some of the files."""
    present = {file.name for file in folder.glob(weights)}
    for index in folder.glob(f"{weights}.index.json"):
        with suppress(ValueError, KeyError):
            return present >= set(json.loads(index.read_bytes())["weight_map"].values())
    return bool(present) and (folder / "config.json").exists()
