"""The models of one run, made when first asked for."""

import threading

from qajudge.config.settings import Settings
from qajudge.errors import ConfigError
from qajudge.models.cache import Cache, cache_folder
from qajudge.models.catalogue import CATALOGUE
from qajudge.models.chat import CallState, Chat
from qajudge.models.ledger import Ledger
from qajudge.models.nli.classifier import ClaimModel, Classifier
from qajudge.models.nli.served import ServedClassifier
from qajudge.models.providers import make_provider
from qajudge.rows import JsonObject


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
        if self._settings.batch and not provider.batch_discount:
            raise ConfigError(
                f"{provider.name} has no batch API. Leave out --batch, or use anthropic or openai."
            )
        if self._settings.batch and not self._settings.cache:
            raise ConfigError(
                "--batch finds its batches again through the cache. Leave out --no-cache."
            )
        if self._settings.budget is not None and provider.price is None:
            raise ConfigError(
                f"--budget needs the price of {provider.model}, which is not known. Give it as "
                "--price IN,OUT, in dollars for a million input and output tokens."
            )
        return self._chats.setdefault(provider.label, Chat(provider, self.calls))

    def classifiers(self) -> tuple[ClaimModel, ClaimModel]:
        """The model that checks claims in English, and that for everything else."""
        spec = self._settings.judge_nli or ""
        if self._settings.nli_is_served:
            served = ServedClassifier(self.chat(spec))
            return served, served
        kind, _, named = spec.partition(":")
        named = named or CATALOGUE["grounding"].get(kind, {}).get("default")
        models = [named or CATALOGUE["nli"][group] for group in ("english", "multilingual")]
        made = {
            model: Classifier(
                model, self._settings.device, self.calls.cache, not self._settings.estimate, kind
            )
            for model in set(models)
        }
        return made[models[0]], made[models[1]]

    def usage(self) -> JsonObject:
        return self.calls.ledger.as_json()
