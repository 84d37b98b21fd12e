# The default profile. Every other profile starts from it; docs/profiles.md explains the keys.
include: [languages/en.yaml, languages/es.yaml, languages/pt.yaml, languages/others.yaml]
mode: loose
subject:
  en: the subject of the question
  es: el tema de la pregunta
  pt: o assunto da pergunta

weights: {base: 4.0, sourced: 1.5, substance: 1.5, entails: 2.0, contradicts: -3.0, rubric: 1.0}
sourced_by: source_support
gates: {default: true}

overall_cutoff: {loose: 5.0, strict: 6.5}
support_floor: {loose: 0.33, strict: 0.66666}
min_pedagogical: {loose: 1, strict: 2}
min_quality: 7
min_consistency: 0.8
near_similarity: 0.6

# Only `revise` uses these unasked.
default_principles: [general]

rubric: pedagogical
# The marks that --escalate-to sends on.
borderline: {pedagogical_quality: [1, 2], quality: [6, 7]}

substance_chars: 40
short_answers: {loose: true, strict: false}

# Fitted, with loose's support_floor, by benchmarks/fit_words.py.
word_support: {number: 3, reworded: 0.025, power: 0.25, scale: 2.98}

grounding:
  # Fitted by benchmarks/fit_grounding.py.
  weight: 0.6
  scale: 2.46
  sharpness: 1.03
  # A contradiction rejects a row when the model is this sure (less, of a short claim in the
  # source's own words), and the evidence has this share of the claim's words.
  contradiction: 0.95
  plain_contradiction: 0.7
  overlap: 0.5
  # The range of source_support that --escalate-nli sends on.
  doubtful: [0.3, 0.85]
