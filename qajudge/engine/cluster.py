"""The same stages as Ray tasks. Ray places them, and runs a lost worker's again.

Order, duplicates and the summary stay in the calling process. So do calls to servers, which need
no worker and must share one budget.
"""

import logging
import os
import pickle
import secrets
import site
import tempfile
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from unittest.mock import patch

from qajudge.engine.model_pass import advance
from qajudge.engine.outcomes import Outcome
from qajudge.engine.pipeline import Pipeline
from qajudge.engine.rule_pass import RunOptions
from qajudge.engine.workers import Batches, Checked, Workers, check_task, tasks, usable_cores
from qajudge.errors import ConfigError, QAJudgeError
from qajudge.formats.containers import Chunk
from qajudge.parallel import ordered_map

_RETRIES = 5
_TASKS_A_CORE = 3
_STORE_BYTES = 2**29


class Cluster(Workers):
    def run_rules(self, chunks: Iterable[Chunk]) -> Generator[Checked, None, None]:
        for done in self._map(
            _run_rules, ((self.run_options, task) for task in tasks(chunks)), gpus=0
        ):
            yield from done

    def run_model(self, position: int, groups: Batches) -> Batches:
        if not self.pipeline.models[position].is_local:
            yield from super().run_model(position, groups)
            return
        import ray

        device, has_gpus = self.pipeline.settings.device, "GPU" in ray.cluster_resources()
        if device == "cuda" and not has_gpus:
            raise ConfigError("The cluster has no GPU. Use --device cpu.")
        gpus = int(has_gpus and device in ("cuda", "auto"))
        for outcomes, used in self._map(_advance, ((position, group) for group in groups), gpus):
            self.pipeline.resources.models.calls.ledger.add(used)
            yield outcomes

    def _map(
        self, function: Callable[..., Any], calls: Iterable[tuple[Any, ...]], gpus: int
    ) -> Iterator[Any]:
        import ray

        settings = self.pipeline.settings
        home = os.environ.get("HOME") if settings.cluster == "local" else None
        setup = ray.put(pickle.dumps([settings, str(Path.cwd()), home]))
        # By default, a worker that used a GPU is replaced after each task, and its model with it.
        remote = ray.remote(num_gpus=gpus, max_retries=_RETRIES, max_calls=0)(function)
        window = _TASKS_A_CORE * max(
            1, int(ray.cluster_resources().get("GPU" if gpus else "CPU", 1))
        )
        try:
            yield from ordered_map(lambda call: remote.remote(setup, *call).future(), calls, window)
        except ray.exceptions.RayError as error:
            if isinstance(cause := getattr(error, "cause", None), QAJudgeError):
                raise cause from None
            problem = str(cause or error).strip().partition("\n")[0]
            raise QAJudgeError(
                f"The cluster failed: {problem} Check that every node has this version of qajudge."
            ) from error


@contextmanager
def connected(pipeline: Pipeline, run_options: RunOptions) -> Iterator[Cluster]:
    if not find_spec("ray"):
        raise ConfigError(
            "--cluster needs the ray extra. Run pip install '.[ray]' in qajudge's folder."
        )
    settings = pipeline.settings
    with ExitStack() as stack:
        environment = {"RAY_USAGE_STATS_ENABLED": "0"}
        options: dict[str, Any] = {}
        if settings.cluster == "local":
            environment |= _on_loopback(Path(stack.enter_context(tempfile.TemporaryDirectory())))
            cores = settings.jobs or usable_cores()
            options = {
                "num_cpus": cores,
                "include_dashboard": False,
                "object_store_memory": _STORE_BYTES,
            }
        with patch.dict(os.environ, environment):
            import ray

            if ray.is_initialized():
                raise ConfigError("This process is already connected to Ray. Shut that down first.")
            if settings.cluster == "local" and ray._private.ray_constants.ENABLE_RAY_CLUSTER:
                raise ConfigError(
                    "Ray was imported too early to be kept on loopback. Give an address."
                )
            try:
                ray.init(
                    settings.cluster, log_to_driver=False, logging_level=logging.ERROR, **options
                )
            except (OSError, ValueError, RuntimeError, ImportError) as error:
                raise QAJudgeError(
                    f"Cannot start on {settings.cluster}: {error} Check --cluster."
                ) from error
        stack.callback(ray.shutdown)
        yield Cluster(pipeline, run_options)


def _on_loopback(home: Path) -> dict[str, str]:
    """Ray asks cloud metadata addresses where it is, unless its home has this file."""
    (home / "ray_bootstrap_config.yaml").write_text("{}")
    return {
        "HOME": str(home),
        "RAY_AUTH_TOKEN": secrets.token_hex(32),
        "PYTHONUSERBASE": site.getuserbase(),
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # Despite its name, this binds to loopback.
    }


@lru_cache(maxsize=1)
def _pipeline(setup: bytes) -> Pipeline:
    """Once for each worker, and so each model is loaded once."""
    settings, folder, home = pickle.loads(setup)
    if home:
        os.environ["HOME"] = home  # Where the caches are.
    if Path(folder).is_dir():
        os.chdir(folder)
    return Pipeline.in_worker(settings)


def _run_rules(setup: bytes, run_options: RunOptions, task: list[Chunk]) -> list[Checked]:
    return check_task(_pipeline(setup), run_options, task)


def _advance(setup: bytes, position: int, group: list[Outcome]) -> tuple[list[Outcome], Any]:
    pipeline = _pipeline(setup)
    return advance(pipeline, position, group), pipeline.resources.models.calls.ledger.take()
