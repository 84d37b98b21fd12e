# The 66 books, with verses counted as in the King James tradition (3 John: 15, as some divide it).
bible:
  # A numbered book's names are written without the number.
  names:
    Genesis:
      en: [Genesis, Gen, Ge, Gn]
      es: [Génesis, Gén, Gé, Gn]
      pt: [Gênesis, Génesis, Gên, Gn]
    Exodus: {en: [Exodus, Exod, Ex], es: [Éxodo, Éx], pt: [Êxodo, Êxo, Êx]}
    Leviticus: {en: [Leviticus, Lev, Le], es: [Levítico, Lev, Le, Lv], pt: [Levítico, Lev, Le, Lv]}
    Numbers: {en: [Numbers, Num, Nu], es: [Números, Núm, Nú, Nm], pt: [Números, Núm, Nm]}
    Deuteronomy:
      en: [Deuteronomy, Deut, De, Dt]
      es: [Deuteronomio, Deut, Dt]
      pt: [Deuteronômio, Deuteronómio, Deut, De, Dt]
    Joshua: {en: [Joshua, Josh, Jos], es: [Josué, Jos], pt: [Josué, Jos, Js]}
    Judges: {en: [Judges, Judg, Jg], es: [Jueces, Juec, Jue], pt: [Juízes, Juí, Jz]}
    Ruth: {en: [Ruth, Ru], es: [Rut], pt: [Rute, Ru, Rt]}
    1 Samuel: {en: [Samuel, Sam, Sa], es: [Samuel, Sam, Sa], pt: [Samuel, Sam, Sa, Sm]}
    2 Samuel: {en: [Samuel, Sam, Sa], es: [Samuel, Sam, Sa], pt: [Samuel, Sam, Sa, Sm]}
    1 Kings: {en: [Kings, Kgs, Ki], es: [Reyes, Rey, Re], pt: [Reis, Rs]}
    2 Kings: {en: [Kings, Kgs, Ki], es: [Reyes, Rey, Re], pt: [Reis, Rs]}
    1 Chronicles:
      en: [Chronicles, Chron, Chr, Ch]
      es: [Crónicas, Crón, Cr]
      pt: [Crônicas, Crô, Cr]
    2 Chronicles:
      en: [Chronicles, Chron, Chr, Ch]
      es: [Crónicas, Crón, Cr]
      pt: [Crônicas, Crô, Cr]
    Ezra: {en: [Ezra, Ezr], es: [Esdras, Esd], pt: [Esdras, Esd, Ed]}
    Nehemiah: {en: [Nehemiah, Neh, Ne], es: [Nehemías, Neh, Ne], pt: [Neemias, Nee, Ne]}
    Esther: {en: [Esther, Esth, Es], es: [Ester, Est], pt: [Ester, Est, Et]}
    Job: {en: [Job], es: [Job], pt: [Jó]}
    Psalms:
      en: [Psalms, Psalm, Psa, Ps]
      es: [Salmos, Salmo, Sal, Sl]
      pt: [Salmos, Salmo, Sal, Sl]
    Proverbs:
      en: [Proverbs, Prov, Pr]
      es: [Proverbios, Prov, Pr]
      pt: [Provérbios, Prov, Pro, Pr, Pv]
    Ecclesiastes:
      en: [Ecclesiastes, Eccl, Ec]
      es: [Eclesiastés, Ecl, Ec]
      pt: [Eclesiastes, Ecl, Ec]
    Song of Solomon:
      en: [Song of Solomon, Song of Songs, Song of Sol, Ca]
      es: [Cantar de los Cantares, Cantares, Cant]
      pt: [Cântico de Salomão, Cântico dos Cânticos, Cânticos, Cantares, Cân, Ct]
    Isaiah: {en: [Isaiah, Isa], es: [Isaías, Is], pt: [Isaías, Isa, Is]}
    Jeremiah: {en: [Jeremiah, Jer], es: [Jeremías, Jer], pt: [Jeremias, Jer, Je, Jr]}
    Lamentations:
      en: [Lamentations, Lam, La]
      es: [Lamentaciones, Lam]
      pt: [Lamentações, Lam, Lm]
    Ezekiel: {en: [Ezekiel, Ezek, Eze], es: [Ezequiel, Ezeq, Eze, Ez], pt: [Ezequiel, Eze, Ez]}
    Daniel: {en: [Daniel, Dan, Da], es: [Daniel, Dan, Da, Dn], pt: [Daniel, Dan, Da, Dn]}
    Hosea: {en: [Hosea, Hos, Ho], es: [Oseas, Os], pt: [Oseias, Oséias, Ose, Os]}
    Joel: {en: [Joel, Joe], es: [Joel], pt: [Joel, Jl]}
    Amos: {en: [Amos, Am], es: [Amós, Am], pt: [Amós, Am]}
    Obadiah: {en: [Obadiah, Obad, Ob], es: [Abdías, Abd], pt: [Obadias, Ob]}
    Jonah: {en: [Jonah, Jon], es: [Jonás, Jon], pt: [Jonas, Jon, Jn]}
    Micah: {en: [Micah, Mic], es: [Miqueas, Miq], pt: [Miqueias, Miquéias, Miq, Mq]}
    Nahum: {en: [Nahum, Nah, Na], es: [Nahúm, Nah, Na], pt: [Naum, Na]}
    Habakkuk: {en: [Habakkuk, Hab], es: [Habacuc, Hab], pt: [Habacuque, Hab, Hc]}
    Zephaniah: {en: [Zephaniah, Zeph, Zep], es: [Sofonías, Sof], pt: [Sofonias, Sof, Sf]}
    Haggai: {en: [Haggai, Hag], es: [Ageo, Hageo, Ag], pt: [Ageu, Ag]}
    Zechariah: {en: [Zechariah, Zech, Zec], es: [Zacarías, Zac], pt: [Zacarias, Zac, Za, Zc]}
    Malachi: {en: [Malachi, Mal], es: [Malaquías, Mal], pt: [Malaquias, Mal, Ml]}
    Matthew: {en: [Matthew, Matt, Mt], es: [Mateo, Mat, Mt], pt: [Mateus, Mat, Mt]}
    Mark: {en: [Mark, Mk, Mr], es: [Marcos, Mar, Mr, Mc], pt: [Marcos, Mar, Mr, Mc]}
    Luke: {en: [Luke, Lk, Lu], es: [Lucas, Luc, Lu, Lc], pt: [Lucas, Luc, Lu, Lc]}
    John: {en: [John, Joh, Jn], es: [Juan, Jn], pt: [João, Jo]}
    Acts: {en: [Acts, Ac], es: [Hechos, Hech, Hch], pt: [Atos, At]}
    Romans: {en: [Romans, Rom, Ro], es: [Romanos, Rom, Ro], pt: [Romanos, Rom, Ro, Rm]}
    1 Corinthians: {en: [Corinthians, Cor, Co], es: [Corintios, Cor, Co], pt: [Coríntios, Cor, Co]}
    2 Corinthians: {en: [Corinthians, Cor, Co], es: [Corintios, Cor, Co], pt: [Coríntios, Cor, Co]}
    Galatians: {en: [Galatians, Gal, Ga], es: [Gálatas, Gál], pt: [Gálatas, Gál, Gl]}
    Ephesians: {en: [Ephesians, Eph], es: [Efesios, Efes, Ef], pt: [Efésios, Efé, Ef]}
    Philippians:
      en: [Philippians, Phil, Php]
      es: [Filipenses, Filip, Flp, Fil]
      pt: [Filipenses, Fil, Fp]
    Colossians: {en: [Colossians, Col], es: [Colosenses, Col], pt: [Colossenses, Col, Cl]}
    1 Thessalonians:
      en: [Thessalonians, Thess, Th]
      es: [Tesalonicenses, Tes, Te]
      pt: [Tessalonicenses, Tes, Te, Ts]
    2 Thessalonians:
      en: [Thessalonians, Thess, Th]
      es: [Tesalonicenses, Tes, Te]
      pt: [Tessalonicenses, Tes, Te, Ts]
    1 Timothy: {en: [Timothy, Tim, Ti], es: [Timoteo, Tim, Ti], pt: [Timóteo, Tim, Ti, Tm]}
    2 Timothy: {en: [Timothy, Tim, Ti], es: [Timoteo, Tim, Ti], pt: [Timóteo, Tim, Ti, Tm]}
    Titus: {en: [Titus, Tit], es: [Tito, Tit], pt: [Tito, Tit, Tt]}
    Philemon:
      en: [Philemon, Philem, Phm]
      es: [Filemón, Filem, Flm]
      pt: [Filêmon, Filemom, Flm, Fm]
    Hebrews: {en: [Hebrews, Heb], es: [Hebreos, Heb], pt: [Hebreus, Heb, He, Hb]}
    James: {en: [James, Jas], es: [Santiago, Sant, Snt], pt: [Tiago, Tia, Tg]}
    1 Peter: {en: [Peter, Pet, Pe], es: [Pedro, Ped, Pe], pt: [Pedro, Ped, Pe]}
    2 Peter: {en: [Peter, Pet, Pe], es: [Pedro, Ped, Pe], pt: [Pedro, Ped, Pe]}
    1 John: {en: [John, Jn, Jo], es: [Juan, Jn], pt: [João, Jo]}
    2 John: {en: [John, Jn, Jo], es: [Juan, Jn], pt: [João, Jo]}
    3 John: {en: [John, Jn, Jo], es: [Juan, Jn], pt: [João, Jo]}
    Jude: {en: [Jude], es: [Judas, Jud], pt: [Judas, Jd]}
    Revelation:
      en: [Revelation, Revelations, Rev, Re]
      es: [Apocalipsis, Revelación, Apoc, Rev, Ap]
      pt: [Apocalipse, Revelação, Apo, Ap, Re]
  # Cited like books, but not among them.
  not_books: [Hezekiah, Ezequías, Ezequias, Moses, Moisés, Paul, Pablo, Paulo, Jesus, Jesús, Elijah,
    Elías, Elias, Abraham, Abrahán, Abraão, Noah, Noé, David, Davi, Enoch, Enoc, Enoque, Thomas, Tomás,
    Tomé, Barnabas, Bernabé, Barnabé, Tobit, Tobías, Tobias, Judith, Judit, Judite, Wisdom, Sabiduría,
    Sabedoria, Sirach, Ecclesiasticus, Eclesiástico, Baruch, Baruc, Baruque, Maccabees, Macabeos,
    Macabeus, Nephi, Nefi, Néfi, Alma, Moroni, Mormon]
  verses:
    Genesis: [31, 25, 24, 26, 32, 22, 24, 22, 29, 32, 32, 20, 18, 24, 21, 16, 27, 33, 38, 18, 34,
      24, 20, 67, 34, 35, 46, 22, 35, 43, 55, 32, 20, 31, 29, 43, 36, 30, 23, 23, 57, 38, 34, 34,
      28, 34, 31, 22, 33, 26]
    Exodus: [22, 25, 22, 31, 23, 30, 25, 32, 35, 29, 10, 51, 22, 31, 27, 36, 16, 27, 25, 26, 36, 31,
      33, 18, 40, 37, 21, 43, 46, 38, 18, 35, 23, 35, 35, 38, 29, 31, 43, 38]
    Leviticus: [17, 16, 17, 35, 19, 30, 38, 36, 24, 20, 47, 8, 59, 57, 33, 34, 16, 30, 37, 27, 24,
      33, 44, 23, 55, 46, 34]
    Numbers: [54, 34, 51, 49, 31, 27, 89, 26, 23, 36, 35, 16, 33, 45, 41, 50, 13, 32, 22, 29, 35,
      41, 30, 25, 18, 65, 23, 31, 40, 16, 54, 42, 56, 29, 34, 13]
    Deuteronomy: [46, 37, 29, 49, 33, 25, 26, 20, 29, 22, 32, 32, 18, 29, 23, 22, 20, 22, 21, 20,
      23, 30, 25, 22, 19, 19, 26, 68, 29, 20, 30, 52, 29, 12]
    Joshua: [18, 24, 17, 24, 15, 27, 26, 35, 27, 43, 23, 24, 33, 15, 63, 10, 18, 28, 51, 9, 45, 34,
      16, 33]
    Judges: [36, 23, 31, 24, 31, 40, 25, 35, 57, 18, 40, 15, 25, 20, 20, 31, 13, 31, 30, 48, 25]
    Ruth: [22, 23, 18, 22]
    1 Samuel: [28, 36, 21, 22, 12, 21, 17, 22, 27, 27, 15, 25, 23, 52, 35, 23, 58, 30, 24, 42, 15,
      23, 29, 22, 44, 25, 12, 25, 11, 31, 13]
    2 Samuel: [27, 32, 39, 12, 25, 23, 29, 18, 13, 19, 27, 31, 39, 33, 37, 23, 29, 33, 43, 26, 22,
      51, 39, 25]
    1 Kings: [53, 46, 28, 34, 18, 38, 51, 66, 28, 29, 43, 33, 34, 31, 34, 34, 24, 46, 21, 43, 29,
      53]
    2 Kings: [18, 25, 27, 44, 27, 33, 20, 29, 37, 36, 21, 21, 25, 29, 38, 20, 41, 37, 37, 21, 26,
      20, 37, 20, 30]
    1 Chronicles: [54, 55, 24, 43, 26, 81, 40, 40, 44, 14, 47, 40, 14, 17, 29, 43, 27, 17, 19, 8,
      30, 19, 32, 31, 31, 32, 34, 21, 30]
    2 Chronicles: [17, 18, 17, 22, 14, 42, 22, 18, 31, 19, 23, 16, 22, 15, 19, 14, 19, 34, 11, 37,
      20, 12, 21, 27, 28, 23, 9, 27, 36, 27, 21, 33, 25, 33, 27, 23]
    Ezra: [11, 70, 13, 24, 17, 22, 28, 36, 15, 44]
    Nehemiah: [11, 20, 32, 23, 19, 19, 73, 18, 38, 39, 36, 47, 31]
    Esther: [22, 23, 15, 17, 14, 14, 10, 17, 32, 3]
    Job: [22, 13, 26, 21, 27, 30, 21, 22, 35, 22, 20, 25, 28, 22, 35, 22, 16, 21, 29, 29, 34, 30,
      17, 25, 6, 14, 23, 28, 25, 31, 40, 22, 33, 37, 16, 33, 24, 41, 30, 24, 34, 17]
    Psalms: [6, 12, 8, 8, 12, 10, 17, 9, 20, 18, 7, 8, 6, 7, 5, 11, 15, 50, 14, 9, 13, 31, 6, 10,
      22, 12, 14, 9, 11, 12, 24, 11, 22, 22, 28, 12, 40, 22, 13, 17, 13, 11, 5, 26, 17, 11, 9, 14,
      20, 23, 19, 9, 6, 7, 23, 13, 11, 11, 17, 12, 8, 12, 11, 10, 13, 20, 7, 35, 36, 5, 24, 20, 28,
      23, 10, 12, 20, 72, 13, 19, 16, 8, 18, 12, 13, 17, 7, 18, 52, 17, 16, 15, 5, 23, 11, 13, 12,
      9, 9, 5, 8, 28, 22, 35, 45, 48, 43, 13, 31, 7, 10, 10, 9, 8, 18, 19, 2, 29, 176, 7, 8, 9, 4,
      8, 5, 6, 5, 6, 8, 8, 3, 18, 3, 3, 21, 26, 9, 8, 24, 13, 10, 7, 12, 15, 21, 10, 20, 14, 9, 6]
    Proverbs: [33, 22, 35, 27, 23, 35, 27, 36, 18, 32, 31, 28, 25, 35, 33, 33, 28, 24, 29, 30, 31,
      29, 35, 34, 28, 28, 27, 28, 27, 33, 31]
    Ecclesiastes: [18, 26, 22, 16, 20, 12, 29, 17, 18, 20, 10, 14]
    Song of Solomon: [17, 17, 11, 16, 16, 13, 13, 14]
    Isaiah: [31, 22, 26, 6, 30, 13, 25, 22, 21, 34, 16, 6, 22, 32, 9, 14, 14, 7, 25, 6, 17, 25, 18,
      23, 12, 21, 13, 29, 24, 33, 9, 20, 24, 17, 10, 22, 38, 22, 8, 31, 29, 25, 28, 28, 25, 13, 15,
      22, 26, 11, 23, 15, 12, 17, 13, 12, 21, 14, 21, 22, 11, 12, 19, 12, 25, 24]
    Jeremiah: [19, 37, 25, 31, 31, 30, 34, 22, 26, 25, 23, 17, 27, 22, 21, 21, 27, 23, 15, 18, 14,
      30, 40, 10, 38, 24, 22, 17, 32, 24, 40, 44, 26, 22, 19, 32, 21, 28, 18, 16, 18, 22, 13, 30, 5,
      28, 7, 47, 39, 46, 64, 34]
    Lamentations: [22, 22, 66, 22, 22]
    Ezekiel: [28, 10, 27, 17, 17, 14, 27, 18, 11, 22, 25, 28, 23, 23, 8, 63, 24, 32, 14, 49, 32, 31,
      49, 27, 17, 21, 36, 26, 21, 26, 18, 32, 33, 31, 15, 38, 28, 23, 29, 49, 26, 20, 27, 31, 25,
      24, 23, 35]
    Daniel: [21, 49, 30, 37, 31, 28, 28, 27, 27, 21, 45, 13]
    Hosea: [11, 23, 5, 19, 15, 11, 16, 14, 17, 15, 12, 14, 16, 9]
    Joel: [20, 32, 21]
    Amos: [15, 16, 15, 13, 27, 14, 17, 14, 15]
    Obadiah: [21]
    Jonah: [17, 10, 10, 11]
    Micah: [16, 13, 12, 13, 15, 16, 20]
    Nahum: [15, 13, 19]
    Habakkuk: [17, 20, 19]
    Zephaniah: [18, 15, 20]
    Haggai: [15, 23]
    Zechariah: [21, 13, 10, 14, 11, 15, 14, 23, 17, 12, 17, 14, 9, 21]
    Malachi: [14, 17, 18, 6]
    Matthew: [25, 23, 17, 25, 48, 34, 29, 34, 38, 42, 30, 50, 58, 36, 39, 28, 27, 35, 30, 34, 46,
      46, 39, 51, 46, 75, 66, 20]
    Mark: [45, 28, 35, 41, 43, 56, 37, 38, 50, 52, 33, 44, 37, 72, 47, 20]
    Luke: [80, 52, 38, 44, 39, 49, 50, 56, 62, 42, 54, 59, 35, 35, 32, 31, 37, 43, 48, 47, 38, 71,
      56, 53]
    John: [51, 25, 36, 54, 47, 71, 53, 59, 41, 42, 57, 50, 38, 31, 27, 33, 26, 40, 42, 31, 25]
    Acts: [26, 47, 26, 37, 42, 15, 60, 40, 43, 48, 30, 25, 52, 28, 41, 40, 34, 28, 41, 38, 40, 30,
      35, 27, 27, 32, 44, 31]
    Romans: [32, 29, 31, 25, 21, 23, 25, 39, 33, 21, 36, 21, 14, 23, 33, 27]
    1 Corinthians: [31, 16, 23, 21, 13, 20, 40, 13, 27, 33, 34, 31, 13, 40, 58, 24]
    2 Corinthians: [24, 17, 18, 18, 21, 18, 16, 24, 15, 18, 33, 21, 14]
    Galatians: [24, 21, 29, 31, 26, 18]
    Ephesians: [23, 22, 21, 32, 33, 24]
    Philippians: [30, 30, 21, 23]
    Colossians: [29, 23, 25, 18]
    1 Thessalonians: [10, 20, 13, 18, 28]
    2 Thessalonians: [12, 17, 18]
    1 Timothy: [20, 15, 16, 16, 25, 21]
    2 Timothy: [18, 26, 17, 22]
    Titus: [16, 15, 15]
    Philemon: [25]
    Hebrews: [14, 18, 19, 16, 14, 20, 28, 13, 28, 39, 40, 29, 25]
    James: [27, 26, 18, 17, 20]
    1 Peter: [25, 25, 22, 19, 14]
    2 Peter: [21, 22, 18]
    1 John: [10, 29, 24, 21, 21]
    2 John: [13]
    3 John: [15]
    Jude: [25]
    Revelation: [20, 29, 22, 11, 14, 17, 17, 13, 21, 11, 19, 17, 18, 20, 8, 21, 18, 24, 21, 15, 27,
      21]
