# The default profile, which every other starts from. Each stage declares its own defaults.
include: [languages/en.yaml, languages/es.yaml, languages/pt.yaml, languages/others.yaml]
