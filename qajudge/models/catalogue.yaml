# Model names and prices, as of December 2026. `--price` can raise a price, or give a missing one.

defaults:
  anthropic: claude-haiku-5-5
  openai: gpt-6-luna
  ollama: llama3.1:8b
  transformers: Qwen/Qwen2.5-7B-Instruct
  mlx: mlx-community/Meta-Llama-3.1-8B-Instruct-4bit

embedders:
  local: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  openai: text-embedding-3-small
  ollama: paraphrase-multilingual

nli:
  english: MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli
  multilingual: MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7

# Models made for grounding. Each reads one string, and the second of its two classes is "supported".
# A model is known by its key in --judge-nli, or else in its name.
grounding:
  minicheck:
    default: lytang/MiniCheck-DeBERTa-v3-Large
    template: "{doc}{eos}{claim}"
    longest: 2048
  factcg:
    default: yaxili96/FactCG-DeBERTa-v3-Large
    template: "{doc}\n\nChoose your answer: based on the paragraph above can we conclude that \"{claim}\"?\n\nOPTIONS:\n- Yes\n- No\nI think the answer is "
    longest: 2048

# The same for bespoke-minicheck under Ollama, which has its system prompt built in.
served_grounding: "Document: {doc}\nClaim: {claim}"

# Names of models that reason before they answer. Any other gets that room once it runs out.
reasoning: claude|gpt|\bo[134]\b|gemini|grok|deepseek|\br1\b|qwq|qwen3|glm|kimi|magistral|minimax|think|reason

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
