"""Load a transformers model on the right device, in the right precision."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from qajudge.errors import ConfigError, QAJudgeError
from qajudge.models.hub import locate

# transformers imports its parts lazily, which two threads cannot safely do at once.
_ONE_AT_A_TIME = threading.RLock()


def torch_device(wanted: str) -> str:
    import torch

    usable = {
        "cuda": torch.cuda.is_available(),
        "mps": torch.backends.mps.is_available(),
        "cpu": True,
    }
    if wanted in ("auto", "mlx"):
        return next(device for device in usable if usable[device])
    if not usable.get(wanted):
        raise ConfigError(f"torch finds no {wanted} device here. Use --device cpu.")
    return wanted


@contextmanager
def loading(model: str) -> Iterator[None]:
    """A model that cannot be loaded ends the run: it would fail for every row."""
    try:
        with _ONE_AT_A_TIME:
            yield
    except QAJudgeError:
        raise
    except Exception as error:
        problem = str(error).strip().partition("\n")[0]
        raise QAJudgeError(f"Cannot load {model}: {problem} Choose another model.") from error


def load_tokenizer(model: str, **options: Any) -> Any:
    with loading(model):
        folder = locate(model)
        from transformers import AutoTokenizer

        return AutoTokenizer.from_pretrained(folder, **options)


def load_network(model: str, kind: str, device: str, gpu_precision: str = "auto") -> Any:
    """`kind` names one of transformers' Auto classes."""
    with loading(model):
        folder = locate(model)
        import transformers

        transformers.utils.logging.disable_progress_bar()
        # Half precision, which many checkpoints are stored in, is slow on most CPUs.
        precision = "float32" if device == "cpu" else gpu_precision
        network, report = getattr(transformers, kind).from_pretrained(
            folder, dtype=precision, output_loading_info=True
        )
        # They would be filled in at random. A bare encoder's pooler is never used.
        unused = "pooler." if kind == "AutoModel" else "\0"
        if missing := sorted(name for name in report["missing_keys"] if unused not in name):
            raise ConfigError(
                f"{model} lacks weights that it needs, such as {missing[0]}. Choose another."
            )
        return network.to(device).eval()


def is_out_of_memory(error: Exception) -> bool:
    """Each device has its own words for it."""
    words = ("out of memory", "can't allocate memory", "unable to allocate", "metal::malloc")
    return isinstance(error, MemoryError) or any(word in str(error).lower() for word in words)
