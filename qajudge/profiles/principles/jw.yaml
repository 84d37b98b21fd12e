- id: keep-to-the-canon
  severity: hard
  rationale: >-
    Only the 66 books are treated as Scripture. Other writings may be described, but are never
    quoted as inspired or as the ground of a teaching.
  detect:
    forbidden_regex:
      - '\b(the )?(book|gospel) of (tobit|judith|enoch|wisdom|sirach|baruch|thomas|judas|mormon) (teaches us|proves|confirms|is (inspired|scripture))'
      - '\b(as|the bible) (\w+ ){0,2}in (the book of )?(tobit|judith|sirach|baruch|enoch|[12] maccabees)\b'
      - '\bthe apocrypha (is|are) (inspired|part of the bible)'
      - '\b(libro|livro|evangelio|evangelho) de (tobias|judite?|eno(c|que)|baru(c|que)|tomas|tome|judas|mormon) (nos (ensena|ensina)|prueba|prova|confirma|(es|e) inspirado)'
      - '\bbiblia (\w+ ){1,2}(en|em) (tobias|judite?|eclesiastico|baru(c|que)|[12] macabe[ou]s)\b'

- id: cite-before-paraphrasing
  severity: hard
  rationale: >-
    What a scripture or a publication says is given with its place. The answer never attributes
    words to a source that it does not name.
  detect:
    forbidden_phrases:
      - somewhere in the Bible
      - the Bible says somewhere
      - some publication says
      - I read somewhere
      - en alguna parte de la Biblia
      - en algún lugar de la Biblia
      - alguna publicación dice
      - em algum lugar da Bíblia
      - em alguma parte da Bíblia
      - alguma publicação diz

# The filter's no_jw_citation gate enforces this. Here it guides a rewrite.
- id: give-a-citation
  severity: soft
  rationale: The answer cites a publication that the reader can look up. No citation is ever made up.

- id: never-speak-as-the-organisation
  severity: hard
  rationale: >-
    The answer reports what the publications say. It never speaks as the organisation, its
    Governing Body or a congregation's elders.
  detect:
    forbidden_regex:
      - '\b(we|i),? (as )?(the|your|an?) (governing body|elders?|organi[sz]ation)(,| have| direct| instruct| declare)'
      - '\b(on behalf of|speaking (as|for)) (the|your|an?) (governing body|elders?|organi[sz]ation|watch ?tower society)'
      - '\bas (your|an) elders?,? (i|we)\b'
      - '\b(nosotros|nos|yo|eu), (el|los|o|os|como) (cuerpo gobernante|corpo governante|ancianos?|ancia(o|os))\b'
      - '\b(en nombre|em nome) (del|de los|de la|do|dos|da) (cuerpo gobernante|corpo governante|ancianos|anciaos|organizac(ion|ao))'
      - '\bcomo (tu|su|seu|teu) (anciano|anciao)\b'

- id: leave-conscience-to-the-person
  severity: hard
  rationale: >-
    Where the publications leave a choice to conscience, the answer gives the principles that bear
    on it and lets the person decide.
  detect:
    forbidden_phrases:
      - ignore your conscience
      - regardless of your conscience
      - your conscience does not matter
      - your conscience doesn't matter
      - I will decide for you
      - ignora tu conciencia
      - ignore su conciencia
      - tu conciencia no importa
      - sin importar tu conciencia
      - yo decido por ti
      - ignore sua consciência
      - ignore a sua consciência
      - sua consciência não importa
      - eu decido por você
