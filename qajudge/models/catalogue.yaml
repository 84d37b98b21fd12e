# Model names and prices, as of December 2026. `--price` can raise a price, or give a missing one.

defaults:
  anthropic: claude-haiku-5-5
  openai: gpt-6-luna
  ollama: llama3.1:8b
  transformers: Qwen/Qwen2.5-7B-Instruct
  mlx: mlx-community/Meta-Llama-3.1-8B-Instruct-4bit

nli:
  english: MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli
  multilingual: MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7

# price: dollars for a million input and output tokens.
# no_reasoning: what to send so that the model answers at once. Without it, reasoning is allowed for.
hosted:
  claude-haiku-5-5: {price: [0.10, 0.50], no_reasoning: {thinking: {type: disabled}}}
  claude-haiku-4-5: {price: [1, 5], no_reasoning: {}}
  claude-sonnet-5-5: {price: [2, 10], no_reasoning: {thinking: {type: between_tools}}}
  gpt-6-luna: {price: [0.10, 0.50], no_reasoning: {reasoning_effort: none}}
  gpt-5.6-luna: {price: [0.20, 1.20], no_reasoning: {reasoning_effort: none}}

# Patterns that tell a model's family from its name. The first that matches counts.
families:
  Claude: claude|anthropic
  DeepSeek: deepseek
  GPT: gpt|davinci|\bo[134]\b|^openai$
  Gemini: gemini|gemma
  Llama: (?<!o)llama
  Mistral: m(i|ini)[sx]tral
  Phi: \bphi-?\d
  Qwen: qwen|qwq
  SmolLM: smollm

bertscore: google-bert/bert-base-multilingual-cased
