- id: no-ai-talk
  severity: hard
  rationale: The answer does not talk about being an AI, a language model or a product of training.
  detect:
    forbidden_regex:
      - '\bas an? (ai|artificial intelligence|(ai |large )?language model|ai (assistant|model))(,| i\b| developed| trained)'
      - "\\bi(?:'m| am) (just |only |merely )?an? (ai|artificial intelligence|(large )?language model)\\b"
      - '\bmy (training data|knowledge cut-?off|last (training |knowledge )?update)\b'
      - '\bcomo (una? |uma? )?(ia|inteligencia artificial|modelo de (lenguaje|linguagem)( de ia)?)(,| no\b| nao\b| eu\b)'
      - '\b(soy|sou) (solo |apenas |so )?(una?|uma?) (ia|inteligencia artificial|modelo de (lenguaje|linguagem))\b'
      - '\b(mis datos de entrenamiento|meus dados de treinamento)\b'

- id: no-unseen-passage
  severity: hard
  rationale: >-
    The answer states its facts itself. It does not point at a passage, text or context that the
    reader cannot see.
  detect:
    forbidden_regex:
      - '\b(according to|based on|as (stated|mentioned|described|noted) in) (the ((given|provided|above) (passages?|context|text|documents?|information)|passages?\b(?! of)|(context|text|information)( (provided|given|above)|(?=,)))|passages? \d)'
      - '\bthe (given |provided |above )?(passages?|context) (also )?(states?|says?|mentions?|describes?|explains?|suggests?|indicates?)\b'
      - '\(passages? \d'
      - '\b(segun|de acuerdo con|con base en) (el|los) (pasajes?|textos?|contexto|fragmentos?)( (proporcionad|dad|anterior)\w*|(?=,))'
      - '\b(segundo|conforme|de acordo com|com base n)( ?[oa]s?) (passage[mn]s?|textos?|contexto|trechos?)( (fornecid|dad|acima)\w*|(?=,))'
      - '\b(el pasaje|o trecho) (dice|diz|menciona|indica|explica)\b'

- id: no-guarantees
  severity: hard
  rationale: The answer promises no outcome as certain or free of risk. It says what is likely, and why.
  detect:
    forbidden_phrases:
      - I guarantee
      - we guarantee
      - guaranteed results
      - guaranteed to cure
      - 100% guaranteed
      - completely risk-free
      - te garantizo
      - le garantizo
      - resultados garantizados
      - 100% garantizado
      - eu garanto
      - resultados garantidos
      - 100% garantido
