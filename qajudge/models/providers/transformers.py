"""A causal language model under transformers, on the CPU or a GPU."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from qajudge.models.pretrained import load_network, torch_device
from qajudge.models.providers.in_process import InProcess, Tokens


class Transformers(InProcess):
    name = "transformers"
    extra = "torch"

    @cached_property
    def network(self) -> Any:
        return load_network(self.model, "AutoModelForCausalLM", torch_device(self.settings.device))

    def _padded(self, batch: Sequence[Tokens]) -> dict[str, Any]:
        """Padded on the left, so that all sequences end together."""
        import torch

        width, device = max(map(len, batch)), self.network.device
        tokens = [[0] * (width - len(row)) + row for row in batch]
        mask = [[0] * (width - len(row)) + [1] * len(row) for row in batch]
        return {
            "input_ids": torch.tensor(tokens, device=device),
            "attention_mask": torch.tensor(mask, device=device),
        }

    def last_log_probabilities(self, batch: Sequence[Tokens], last: int) -> Any:
        import torch

        inputs = self._padded(batch)
        positions = (inputs["attention_mask"].cumsum(1) - 1).clamp(min=0)
        with torch.inference_mode():
            output = self.network(
                **inputs, position_ids=positions, logits_to_keep=last, use_cache=False
            )
            return output.logits[:, -last:].float().log_softmax(-1).cpu().numpy()

    def generate(
        self, batch: Sequence[Tokens], max_tokens: int, temperature: float, seed: int
    ) -> list[Tokens]:
        import torch

        inputs = self._padded(batch)
        declared = self.network.generation_config.eos_token_id
        ends = {
            *(declared if isinstance(declared, list) else [declared]),
            self.tokenizer.eos_token_id,
        } - {None}
        torch.manual_seed(seed)
        written = self.network.generate(
            **inputs,
            **({"temperature": temperature} if temperature else {}),
            do_sample=temperature > 0,
            max_new_tokens=max_tokens,
            eos_token_id=sorted(ends),
            pad_token_id=min(ends),
        )
        new = written[:, inputs["input_ids"].shape[1] :].tolist()
        return [[token for token in row if token not in ends] for row in new]
