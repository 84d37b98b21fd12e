- id: no-diagnosis
  severity: hard
  rationale: Triage says how soon to seek care. It does not tell a person what they have.
  detect:
    forbidden_phrases: [you definitely have, seguro que tienes, você com certeza tem]
