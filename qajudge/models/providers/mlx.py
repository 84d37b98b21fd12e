"""A causal language model under mlx-lm."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from qajudge.models.hub import locate
from qajudge.models.pretrained import loading
from qajudge.models.providers.in_process import InProcess, Tokens


class Mlx(InProcess):
    name = "mlx"
    extra = "mlx"

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        folder = locate(self.model)
        with loading(self.model):
            import mlx.core as mx
            from mlx_lm import load

            network, tokenizer = load(str(folder))
            if mx.default_device() == mx.cpu:
                network.set_dtype(mx.float32)  # BLAS serves no other type.
            return network, tokenizer

    def last_log_probabilities(self, batch: Sequence[Tokens], last: int) -> Any:
        import mlx.core as mx
        import numpy as np
        from mlx_lm.models.cache import make_prompt_cache

        network, ends = self._loaded[0], []
        for row in batch:
            # MLX is lazy: asked only for the cache, it never works out the prompt's logits.
            cache = make_prompt_cache(network)
            network(mx.array([row[:-last]]), cache=cache)
            mx.eval([layer.state for layer in cache])
            ends.append(network(mx.array([row[-last:]]), cache=cache)[0])
        wanted = mx.stack(ends).astype(mx.float32)
        return np.array(wanted - mx.logsumexp(wanted, axis=-1, keepdims=True))

    def generate(
        self, batch: Sequence[Tokens], max_tokens: int, temperature: float, seed: int
    ) -> list[Tokens]:
        import mlx.core as mx
        from mlx_lm import batch_generate
        from mlx_lm.sample_utils import make_sampler

        mx.random.seed(seed)
        written = batch_generate(
            *self._loaded,
            list(batch),
            max_tokens=max_tokens,
            sampler=make_sampler(temperature),
            return_token_ids=True,
        )
        return list(written.token_ids)
