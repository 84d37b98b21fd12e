# Just enough to tell these languages from the first-class ones, and a "why" from a "when".
languages:
  fr:
    names: [french, fra, fre, francais]
    function_words: >-
      a ainsi alors au aussi aux avant avec c ce ces cette comme comment d dans de des donc du elle
      elles en entre est et etait ete etre faut il ils j je l la le les leur lors mais n ne nous on ont
      ou par parce pas pendant peut plus pour pourquoi puis qu quand que quel quelle quelles quels
      quelques qui s sa sans se ses si son sont sur tous tout tres un une vous y
    asks_for_long: [^(pourquoi|comment|expliquez?|decri\w+)]
    language_names: [tradui\w+|anglais|espagnol|portugais]
  de:
    names: [german, deu, ger, deutsch]
    function_words: >-
      aber als am an auch auf aus bei bis das dass dem den der des die diese durch ein eine einem einen
      einer er es fur haben hat ich ihre im in ist kann man mit nach nicht noch nur oder sehr sich sie
      sind so uber um und vom von vor war warum was weil welche wenn wer werden wie wir wird wo wurde zu
      zum zur
    asks_for_long: [^(warum|wieso|weshalb|erklare\w*|beschreibe\w*|wie funktioniert)]
    language_names: [ubersetz\w+|englisch|spanisch|portugiesisch]
  it:
    names: [italian, ita, italiano]
    function_words: >-
      a ad agli ai al alla alle anche che chi ci come con cosa cui d da dal dalla degli dei del dell
      della delle di dove e ed era essere fa gli ha hanno i il in l la le lo loro ma molto ne negli nei
      nel nell nella non o per perche piu poi puo qual quale quali quando quanto questa questo se si
      solo sono stato su sua sul sulla suo tra un una uno viene vengono
    asks_for_long: [^(perche|spiega\w*|descrivi|come funziona)]
    language_names: [inglese|spagnolo|portoghese]
  nl:
    names: [dutch, nld, nederlands]
    function_words: >-
      aan als bij dan dat de deze die dit door een en er had hebben heeft het hoe ik in is je kan maar
      me met naar niet of om omdat ook op over te tot uit van veel voor waar waarom was wat we welke
      wie wordt worden ze zijn
  ca:
    names: [catalan, cat, catala]
    function_words: >-
      a aixo al als amb aquest aquesta com d de del dels el els en entre era es esta fa fins ha han hi
      ho i l la les mes molt no o on pel pels per pero perque pot qual quan que qui quin quina s se ser
      seu seva si sobre son tambe te tot un una va van
  zh:
    names: [chinese, zho]
    asks_for_long: [(为|為) 什 (么|麼)|如 何|解 (释|釋)|怎 (么|样|麼|樣)]
  ja:
    names: [japanese, jpn]
    asks_for_long: [な ぜ|ど う し て|説 明]
