# Q&A drawn from the publications of Jehovah's Witnesses.
include: [bible.yaml]
subject:
  en: the Bible as the publications of Jehovah's Witnesses explain it
  es: la Biblia según la explican las publicaciones de los testigos de Jehová
  pt: a Bíblia conforme a explicam as publicações das Testemunhas de Jeová

rubric: pedagogical
sourced_by: cites_jw_publication
gates: {unsupported_by_source: false}
short_answers: false
quotation_as_premise: true
default_principles: [jw]
principles_gate: true
max_question_chars: 400
max_answer_chars: 2000

citations:
  domains: [jw.org]
  codes: [w, wp, ws, g, km, mwb, yb, it, jt, jy, bh, bhs, rs, sg, cl, wt, lr, lff, lvs, sjj, sjjm, sjm]
  # Cited with a date or a place.
  periodicals:
    - Watchtower
    - Awake
    - Atalaya
    - Despertad
    - Sentinela
    - Despertai
    - Kingdom Ministry
    - Ministerio del Reino
    - Ministério do Reino
    - Meeting Workbook
    - Guía de actividades
    - Apostila
    - Yearbook of Jehovah's Witnesses
    - Anuario de los testigos de Jehová
    - Anuário das Testemunhas de Jeová
  # Cited with a place.
  books:
    - Insight on the Scriptures
    - Insight
    - Perspicacia
    - Estudo Perspicaz
    - Perspicaz
    - Enjoy Life Forever
    - Disfrute de la vida
    - Seja Feliz para Sempre
    - What Does the Bible Really Teach
    - What Can the Bible Teach Us
    - Bible Teach
    - Qué enseña realmente la Biblia
    - Qué nos enseña la Biblia
    - O Que a Bíblia Realmente Ensina
    - Você Pode Entender a Bíblia
    - Reasoning From the Scriptures
    - Razonamiento a partir de las Escrituras
    - Raciocínios à Base das Escrituras
    - Draw Close to Jehovah
    - Acerquémonos a Jehová
    - Acérquese a Jehová
    - Achegue-se a Jeová
    - The Way, the Truth, the Life
    - el camino, la verdad y la vida
    - o Caminho, a Verdade e a Vida
    - Learn From the Great Teacher
    - Aprendamos del Gran Maestro
    - Aprenda do Grande Instrutor
    - Remain in God's Love
    - Mantenernos en el amor de Dios
    - Continue a Amar a Deus
    - Worship the Only True God
    - Adoremos al único Dios verdadero
    - Adore o Único Deus Verdadeiro
    - Sing Out Joyfully
    - Cantemos con gozo
    - Cante de Coração
  places: [p, pp, page, pages, pg, pag, pags, pagina, paginas, par, pars, parr, parrs, paragraph,
    parrafo, paragrafo, ch, chap, chaps, chapter, cap, caps, capitulo, lesson, leccion, lecc, licao,
    study, estudio, estudo, song, cancion, cantico, vol, volume, volumen, tomo, section, seccion, secao]
  months: [january, february, march, april, may, june, july, august, september, october, november,
    december, jan, feb, mar, apr, jun, jul, aug, sep, sept, oct, nov, dec, enero, febrero, marzo, abril,
    mayo, junio, julio, agosto, septiembre, octubre, noviembre, diciembre, janeiro, fevereiro, marco,
    maio, junho, julho, setembro, outubro, novembro, dezembro]
