"""How `downstream` trains."""

from typing import NamedTuple


class Plan(NamedTuple):
    model: str = "HuggingFaceTB/SmolLM2-135M-Instruct"
    epochs: int = 1
    batch_size: int = 8
    learning_rate: float = 5e-4
    max_length: int = 512
    max_new_tokens: int = 128
    with_source: bool = False
