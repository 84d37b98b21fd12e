version: 1
overall_cutoff: 6.136
support_floor: 0.33
claim:
  precision: 0.9
  confidence: 0.9
  labels: 120
  signature: 537edcc473ca
