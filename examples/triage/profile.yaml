# An example of a domain profile. It is no clinical guidance.
subject:
  en: deciding how urgently a symptom needs care
  es: cómo decidir con qué urgencia hay que atender un síntoma
  pt: como decidir com que urgência um sintoma precisa de atendimento
schema: schema.json
principles: [general, principles.yaml]
max_answer_chars: 1200
