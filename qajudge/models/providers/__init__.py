"""One file a provider. A new one is a file here and a line in `PROVIDERS`."""

from importlib import import_module

from qajudge.config.settings import Settings
from qajudge.errors import ConfigError, unknown_name
from qajudge.models.calls import Provider
from qajudge.models.catalogue import CATALOGUE

PROVIDERS = {
    "anthropic": "Anthropic",
    "openai": "OpenAI",
    "ollama": "Ollama",
    "transformers": "Transformers",
    "mlx": "Mlx",
}


def make_provider(spec: str, settings: Settings) -> Provider:
    name, _, model = spec.partition(":")
    name = "anthropic" if name.lower() == "claude" else name.lower()
    if name not in PROVIDERS:
        raise unknown_name("provider", name, PROVIDERS)
    model = model or (name == "ollama" and settings.ollama_model) or CATALOGUE["defaults"].get(name)
    if not model:
        raise ConfigError(f"{name} has no default model. Name one, as {name}:MODEL.")
    kind: type[Provider] = getattr(import_module(f"{__name__}.{name}"), PROVIDERS[name])
    return kind(model, settings)
