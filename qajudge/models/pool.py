"""The models of one run, made when first asked for."""

import threading
from pathlib import Path

import platformdirs

from qajudge.config.settings import Settings
from qajudge.errors import ConfigError
from qajudge.models.cache import Cache
from qajudge.models.catalogue import CATALOGUE
from qajudge.models.chat import CallState, Chat
from qajudge.models.ledger import Ledger
from qajudge.models.nli.classifier import Classifier
from qajudge.models.providers import make_provider
from qajudge.rows import JsonObject


def cache_folder(settings: Settings) -> Path:
    return (settings.cache_dir or platformdirs.user_cache_path("qajudge")).expanduser()


class ModelPool:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.calls = CallState(
            Cache(cache_folder(settings) if settings.cache else None),
            Ledger(None if settings.estimate else settings.budget),
            threading.Semaphore(settings.concurrency),
        )
        self._chats: dict[str, Chat] = {}

    def chat(self, spec: str) -> Chat:
        """The model named by PROVIDER[:MODEL]."""
        provider = make_provider(spec, self._settings)
        if not self._settings.estimate and (lacking := provider.lacking()):
            raise ConfigError(lacking)
        if self._settings.budget is not None and provider.price is None:
            raise ConfigError(
                f"--budget needs the price of {provider.model}, which is not known. Give it as "
                "--price IN,OUT, in dollars for a million input and output tokens."
            )
        return self._chats.setdefault(provider.label, Chat(provider, self.calls))

    def classifiers(self) -> tuple[Classifier, Classifier]:
        """The local NLI model for English, and that for everything else."""
        named = (self._settings.judge_nli or "").partition(":")[2]
        models = [named or CATALOGUE["nli"][kind] for kind in ("english", "multilingual")]
        made = {
            m: Classifier(m, self._settings.device, self.calls.cache, not self._settings.estimate)
            for m in set(models)
        }
        return made[models[0]], made[models[1]]

    def usage(self) -> JsonObject:
        return self.calls.ledger.as_json()
