"""The models of one run, made when first asked for."""

import threading
from pathlib import Path

import platformdirs

from qajudge.config.settings import Settings
from qajudge.errors import ConfigError
from qajudge.models.cache import Cache
from qajudge.models.chat import Chat, Traffic
from qajudge.models.ledger import Ledger
from qajudge.models.providers import make_provider
from qajudge.rows import JsonObject


def cache_folder(settings: Settings) -> Path:
    return (settings.cache_dir or platformdirs.user_cache_path("qajudge")).expanduser()


class Roster:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.traffic = Traffic(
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
        return self._chats.setdefault(provider.label, Chat(provider, self.traffic))

    def usage(self) -> JsonObject:
        return self.traffic.ledger.as_json()
