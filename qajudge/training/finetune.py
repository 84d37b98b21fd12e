"""LoRA fine-tunes of one small model, each measured on the same test rows."""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import torch
from peft import LoraConfig, get_peft_model

from qajudge.config.settings import Settings
from qajudge.models.batching import in_batches
from qajudge.models.providers.transformers import Transformers
from qajudge.rows import Turn
from qajudge.text.similarity import rouge_l, token_f1
from qajudge.training.examples import prompt_messages
from qajudge.training.plan import Plan

_RANK = 8
_BATCH_TOKENS = 4096


class Example(NamedTuple):
    prompt: list[int]
    answer: list[int]
    text: str


class Trainer:
    def __init__(self, plan: Plan, settings: Settings) -> None:
        self._plan = plan
        self._model = Transformers(plan.model, settings)
        self._tokenizer = self._model.tokenizer

    def examples(self, turns: Sequence[Turn]) -> list[Example]:
        """Answers are cut at the length limit. A turn whose prompt alone reaches it is left out."""
        found = []
        for turn in turns:
            prompt = self._model.encode(
                self._model.render(prompt_messages(turn, self._plan.with_source))
            )
            answer = [*self._model.encode(turn.answer), self._tokenizer.eos_token_id]
            if (room := self._plan.max_length - len(prompt)) > 0:
                found.append(Example(prompt, answer[:room], turn.answer))
        return found

    @contextmanager
    def tuned(self, examples: Sequence[Example], seed: int) -> Iterator[None]:
        """Inside, the model is fine-tuned on the examples. After, it is as it was."""
        plan, order = self._plan, random.Random(seed)
        torch.manual_seed(seed)
        config = LoraConfig(r=_RANK, lora_alpha=2 * _RANK, target_modules="all-linear")
        adapted = get_peft_model(self._model.network, config).train()
        weights = [weight for weight in adapted.parameters() if weight.requires_grad]
        optimiser = torch.optim.AdamW(weights, plan.learning_rate)
        steps = plan.epochs * math.ceil(len(examples) / plan.batch_size)
        schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, steps)
        for _ in range(plan.epochs):
            shuffled = order.sample(examples, len(examples))
            for start in range(0, len(shuffled), plan.batch_size):
                batch = shuffled[start : start + plan.batch_size]
                tokens = sum(len(example.answer) for example in batch)
                for example in batch:  # One at a time: no padding, and little memory.
                    (self._loss(example) * len(example.answer) / tokens).backward()
                torch.nn.utils.clip_grad_norm_(weights, 1)
                optimiser.step()
                optimiser.zero_grad()
                schedule.step()
        adapted.eval()
        try:
            yield
        finally:
            adapted.unload()
            vars(self._model.network).pop("peft_config", None)

    def measure(self, examples: Sequence[Example]) -> dict[str, list[float]]:
        """By metric, its value for each example."""
        with torch.no_grad():
            losses = [float(self._loss(example)) for example in examples]
        written = in_batches(
            [example.prompt for example in examples],
            lambda batch: self._model.generate(batch, self._plan.max_new_tokens, 0, 0),
            _BATCH_TOKENS,
            most_padding=2,
        )
        texts = self._tokenizer.batch_decode(written, skip_special_tokens=True)
        pairs = [(text, example.text) for text, example in zip(texts, examples, strict=True)]
        return {
            "loss": losses,
            "token_f1": [token_f1(*pair) for pair in pairs],
            "rouge_l": [rouge_l(*pair) for pair in pairs],
        }

    def _loss(self, example: Example) -> Any:
        """The mean over the answer's tokens."""
        network, count = self._model.network, len(example.answer)
        tokens = torch.tensor([example.prompt + example.answer], device=network.device)
        logits = network(tokens[:, :-1], logits_to_keep=count, use_cache=False).logits
        return torch.nn.functional.cross_entropy(logits[0, -count:].float(), tokens[0, -count:])
