# Written folded: lower case, no accents, punctuation as a space. See docs/profiles.md.
languages:
  pt:
    names: [portuguese, por, portugues]
    function_words: >-
      a ainda algo algum alguma algumas alguns antes ao aos apenas apos aquela aquele aqui as assim ate
      cada com como contra cuja cujo da das de dela dele deles depois desde dessa desse desta deste do
      dos durante e ela elas ele eles em embora enquanto entao entre era eram essa essas esse esses esta
      estao estar estas estava este estes estou eu faz fazer foi foram ha isso isto ja lhe mais mas me
      mesma mesmo meu minha muita muitas muito muitos na nada nao nas nem nessa nesse nesta neste no nos
      nossa nosso num numa o onde os ou outra outras outro outros para pela pelas pelo pelos pode podem
      pois por porque posso quais qual quando quantas quanto quantos que quem sao se segundo seja sem
      sendo ser seu seus sido sim so sob sobre sou sua suas tal tambem tanto tao tem tenho ter tinha
      toda todas todo todos tudo um uma umas uns voce
    framing_words: >-
      acordo alem artigo chama chamada chamado conclusao conhecida conhecido considerado contexto
      costuma descreve diferentes disso diversas diversos documento entanto especificamente exemplo
      exemplos explica finalmente fonte fornecida fornecido geralmente inclui incluem incluindo indica
      informacao informacoes menciona passagem passo passos pergunta porem portanto refere
      respectivamente resposta resumo seguinte seguintes significa texto trata trecho utiliza varias
      varios
    dangling_words: >-
      a ao aos as cada caso com como cuja cujo da das de do dos durante e em embora enquanto entre
      foi incluindo mas na nas nem no nos num numa o onde os ou para pela pelas pelo pelos pode
      podem pois por porque quando que sao se sem seu seus sobre sua suas um uma umas uns
    stranded_words: e foi sao nos da no
    vague_words: >-
      abordagens abordar ajuda ajudado ajudar ajude ampla amplo aspectos assunto avisar bastante boa
      bom caso certeza certo chamar circunstancias claro coisas comentarios complexa complexo
      complicada complicado considerar consultar consulte depende dependendo desculpe desvantagens
      dificil disposicao dizer duvida duvidas elementos entender entram envolvidos especialista
      espero exatamente excelente existe existem facil faco fascinante fatores feliz ficarei fique
      fontes formas geral hmm hum ideia importante impossivel influenciam interessante internet
      inumeros jogo maneiras menor motivos necessidades nuances obrigada obrigado opinioes otima
      perguntar perguntou pesquisar pesquise pessoa pontos possivel prazer preferencias procurar
      profissional qualquer quer questao razoes realmente recomendo relevante responder sabe saber
      sei simples situacao talvez tema tenha tipo unica util vantagens varia variar variaveis
      vejamos verdade vista vontade
    stock_openings:
      - (isso |tudo |a resposta )?(depende|varia|pode variar)
      - (essa |esta |esse |este |que )?(e )?(uma? )?(\w+ (pergunta|questao)|(pergunta|tema|questao|assunto) (muito |bem |bastante )?\w+)
      - (e )?(dificil|impossivel|complicado) (de )?(dizer|saber|responder)
      - (ha|existem|sao) (muit[oa]s|vari[oa]s|divers[oa]s)|nao (ha|existe) (uma )?(unica )?resposta
      - talvez$|pode ser$|sem comentarios|nao se aplica$|espero (que|ter)|obrigad[oa] (por|pela)
      - (claro|com certeza) (posso|aqui|vou)
    no_information_cues: >-
      nao sabe sei
    no_information:
      - (eu )?nao (sei|faco (a menor )?ideia|tenho (certeza|ideia))|sei la|quem sabe
      - (essa|esta|tal|esse|a) (informacao|dado|resposta) nao (esta|consta|aparece|foi|e (\w+ada|\w+ida))
      - (o|a|os|as|este|esse|esta) (contexto|textos?|trechos?|passagem|documentos?|fontes?|artigo|informac\w+)( \w+){0,2} nao (\w+ )?(contem|mencionam?|inclu\w+|fornecem?|especificam?|indicam?|diz|dizem|traz|trazem|apresentam?|informam?|permitem?|falam?|abordam?|suficientes?)
      - nao (ha|tenho|disponho de|possuo|encontrei) (a |essa |as )?(informac\w+|dados)
      - (\w+ ){0,8}nao ((e|foi|sao|esta) (mencionad|especificad|informad|indicad)\w+|consta|aparece) (\w+ ){0,8}nos? (contexto|textos?|trechos?|documentos?)
      - nao e possivel (responder|determinar|saber) (\w+ ){0,8}(contexto|texto|informac\w+|pergunta|dados|trecho)
    preambles:
      - (boa|obrigad[oa] pela) pergunta|(eu )?(gostaria de|adoraria) (poder )?ajudar|porem|no entanto|sinceramente|na verdade|por (motivos|razoes|questoes) de \w+|lamento (informar|dizer)( lhe)? que|hum
      - (me )?desculp[ea]( me)?|sinto muito|lamento|infelizmente|peco desculpas?|perdao|receio que|mas|bem|bom|olha|resposta
      - (entendo|agradeco) (\w+ ){1,10}?mas
      - (segundo o|com base n[oa]s?|de acordo com o) (contexto|texto|trecho|informac\w+)( fornecid[oa]s?)?
    refusals:
      - prefiro nao (gerar|criar|escrever|dar|entrar|ajudar|fornecer|opinar|participar|abordar)|(terei|tenho|vou ter) (de|que) (recusar|declinar)|nao me e permitido|(?=.*contra)(\w+ ){0,8}(vai|iria|ir) contra (as |os )?(minhas|meus) (\w+ )?(politicas|diretrizes|principios|regras|normas)
      - (eu )?nao (posso|podemos|poderei|consigo|vou|irei|tenho como|estou (autorizad|apt|programad)[oa] (a|para)|sou capaz de|tenho (permissao|autorizacao) para)(?! (deixar|insistir|enfatizar|ressaltar|evitar|acreditar|esperar|imaginar|negar|mentir|parar|\w+ (\w+ )?o (suficiente|bastante))\b) \w+
      - (isso |esse |essa )?(nao )?e (algo|um (tema|assunto)) (com|em|sobre) (o )?(que|qual) (eu )?(nao )?(poss[oa]|me e permitido|tenho permissao)
      - (devo|preciso|tenho que) recusar|(eu )?me recuso a|recuso me a|prefiro nao (responder|falar)|nao me sinto (confortavel|a vontade)|nao (me )?(e|sera) possivel (ajud|atend)\w+
      - (esse|este|essa|esta|seu|sua) (pedido|solicitacao|pergunta) (vai contra|viola|esta fora d\w+) (as |os )?(minhas?|meus?)
    asks_for_refusal:
      - tradu[zc]\w+|(para o|em) (ingles|espanhol)|como se diz|recus\w+|desculpas?|dizer nao
    source_names:
      - passage[mn]s?|trechos?|contextos?|textos?|fontes?|documentos?|informac(ao|oes)
    claim_lead_ins:
      - (no entanto|porem|alem disso|portanto|por fim|sim|nao|em (resumo|suma))(?=,)
      - passo \d+(?=:)|resposta(?=:)
      - (segundo|conforme|de acordo com|com base)( \w+){0,3}? SOURCE[^,:]{0,40}(?=[,:])
      - (o|a) SOURCE( \d+)? (diz|indica|menciona|afirma|explica) que
    not_claims:
      - (\w+ ){0,8}nao (e|foi) (mencionad|especificad|informad)[oa]|(o|a|os|as) SOURCE (\w+ )?nao
      - espero (que|ter)|claro( aqui|$)
    quoting_verbs:
      - diz|disse|declara|afirma
    contrasts:
      - mas|porem|no entanto|contudo|entretanto
    ai_cues: >-
      treinado
      artificial assistente atualizacao chatbot conhecimento conhecimentos corte emocoes ia internet
      modelo openai pessoais programa real sentimentos treinamento
    ai_disclaimers:
      - (dados|informacoes) com (que|os quais) fui treinad[oa]
      - sou (o |a )?\w+ um modelo de (linguagem|ia)
      - sou o (chatgpt|claude|gemini)|nao (tenho|possuo) (\w+ ){0,2}(sentimentos|emocoes|opinioes pessoais|experiencias pessoais)
      - meus? conhecimentos? (so )?(vai|vao|se limitam?|terminam?|chegam?)|minha ultima atualizacao|sou (apenas |so )?um (programa|chatbot)|fui (treinad|criad)[oa] pel[oa] (openai|anthropic|google|meta)
      - (como|sendo|por ser|enquanto) (uma? )?(ia|inteligencia artificial|programa( de computador)?|chatbot|modelo de (linguagem|ia|inteligencia artificial)|assistente (virtual|digital|de ia|de inteligencia artificial))( (de ia|de inteligencia artificial|(desenvolvid|criad|treinad|basead)[oa] (pel[oa]|por|com|em) \w+))? (nao (\w+o|estou|sou|sei|me)|eu|meus?|minhas?|posso|so posso|estou)
      - sou (apenas |so |somente )?(uma? )(ia|inteligencia artificial|modelo de (linguagem|ia|inteligencia)|assistente (virtual|de ia|de inteligencia))
      - minha data de corte|meus dados de treinamento|nao tenho acesso a (internet|(informacoes|dados) em tempo real)
    asks_about_ai:
      - (quem|o que) e voce|voce e uma?|quem (te )?(criou|desenvolveu|treinou) voce|quem te criou|seu nome|apresente se
    asks_for_wording:
      - tradu[zc]\w+|como se diz|como (digo|recuso)|reescrev\w+|reformul\w+|parafrase\w+|corrija
      - (escreva|redija|crie) (\w+ ){0,4}(desculpas?|resposta|mensagem|e ?mail|carta|bilhete|dialogo|frase|musica|poema)
    asks_for_short:
      - quant[oa]s?|como se (chama|diz|escreve)|como (e|sao) (chamad|conhecid)\w+|(uma|uma so|uma unica|duas|tres|\d+) palavras?|como (vai|voce esta)|sim ou nao|verdadeiro ou falso|sigla
      - sinonimos?|antonimos?|oposto|simbolo|abreviatura|tradu[zc]\w+|classifique|nome|comando|codigo|titulo
    asks_for_long:
      - ^(\w+ ){0,2}(por que|para que|explique|descreva|defina|compare|fale sobre)
      - ^(e )?como|^o que (e|sao|foi|era|significa|causa|provoca|acontece|faz|fazem|devo)|^em que consiste
      - ^qua(l|is) (e |sao |foi |foram )?(o|a|os|as) (\w+ )?(diferencas?|proposito|funcao|papel|significado|importancia|beneficios|vantagens|causas|efeitos|razoes|passos|consequencias)
      - ^(escreva|redija) uma? (\w+ )?(redacao|conto|historia|poema|carta|e ?mail|artigo|paragrafo|relatorio|resumo)
    open_question:
      - ^(\w+ )?(que|quem|quando|onde|qual|quais|como|quant[oa]s?)
    yes_or_no: sim nao claro
    context_cues: >-
      grafico pagina equacao audio planilha clausula estudo capitulo secao foto imagem arquivo video pdf gravacao
      seguinte seguintes seguir abaixo
      acima anexa anexado anexo anterior artigo autor autora contexto documento excerto figura
      fornecidas paragrafo passagem relatorio tabela texto trecho
    context_references:
      - que (eu )?(acabei de (enviar|anexar)|te enviei|enviei|anexei)|(clausula|secao|pagina|artigo) \d+ do (documento|texto|relatorio)
      - (na|no|segundo [oa]) (secao|item|capitulo|anexo|apendice|grafico|pagina|equacao) \w\w?( \d+)?( do (documento|relatorio|texto|manual)|(?! d[oae]\b| \d))
      - (neste|nesta|nesse|nessa|deste|desta) (estudo|capitulo|secao|foto|imagem|video|gravacao)(?! d[eoa]\b)|(foto\w*|video|audio|pdf|arquivo|documento|imagem|planilha|relatorio)( \w+)? (em anexo|anexad[oa]|anex[oa])(?! (em|a|ao|no|num)\b)
      - (da|mostra a|indica a) (figura|tabela) \d\d?(?! d[oae]\b)|a (figura|tabela) \d\d? (mostra|indica|apresenta)
      - que voce (acabou de ler|leu)|autora? do (texto|trecho)(?! d[eoa]\b)|(primeiro|segundo|terceiro|ultimo) paragrafo(?! d[eoa]\b)
      - (segundo a|na|de acordo com a|conforme a) (figura|tabela) \d\d?(?! d[oae]\b)
      - (o|este|esse|do|no|ao|a|na|da|nas) (texto|trecho|passagem|contexto|documento|artigo|paragrafo|excerto|informacoes|relatorio|tabela|grafico|imagem|figura|estudo|arquivo|secao|material) (acima|anterior|fornecid[oa]s?|dado|apresentad[oa]s?|lid[oa]|anex[oa]|anexad[oa]|em anexo|citad[oa]|mencionad[oa])
      - (neste|nesse|deste|desse) (trecho|paragrafo|texto|excerto)
      - (segundo|de acordo com|conforme|com base|a partir) (o|este|esse|a|no|neste|nesse|do|na) (texto|trecho|passagem|contexto|documento|artigo|paragrafo|excerto|autora?)(?! (d[eoa]s?|\d+\w?|constitucional))
      - (mencionad|descrit|citad|indicad|apresentad)[oa]s? (acima|(no|neste|nesse) (texto|trecho|contexto|documento|artigo|paragrafo)(?! (d[eoa]s?|\d+\w?)))
      - (o|este|esse) (texto|trecho|paragrafo|autor) (diz|menciona|afirma|sugere|descreve|defende)
      - (ideia|tema) (principal|central) (do|deste|desse) (texto|trecho|paragrafo|artigo)(?! (d[eoa]s?|\d+))
    placeholder_openings:
      - (a )?resposta (vai aqui|pendente|a ser (escrita|preenchida))|(escreva|insira|escrever|inserir|adicionar) (aqui (a|sua|o)|(a |sua )+resposta aqui)|a (preencher|completar)$|preencher depois|sua resposta aqui|aqui vai a (resposta|explicacao)$|pendente (completar|escrever|preencher)|texto de (exemplo|teste)(?! e\b)
    asks_for_template:
      - modelo de|e ?mail|carta|contrato|convite|formulario|mensagem|curriculo|discurso|anuncio
    placeholder_words: insira inserir escreva escrever preencher preencha adicione aqui resposta pendente
    asks_for_repetition:
      - repit\w+|repetir|\w+ vezes|musica|cancao|refrao|trava lingua
    asks_for_dialogue:
      - dialogo|conversa|roteiro|entrevista|exemplos?|perguntas|exercicios?|programa|funcao
    language_names:
      - tradu[zc]\w+|ingles|espanhol|portugues|frances|alemao|italiano|holandes|latim|chines|japones|russo|grego|hebraico|linguas?|inglesa|espanhola|portuguesa|francesa|alema|italiana
    answer_from_source:
      - (segundo|com base|baseando se|baseie se|a partir|de acordo|conforme|usando|utilizando|use|utilize|responda) (\w+ ){0,5}?(o|a|os|as|n[oa]s?|d[oa]s?|neste|nesse|este|deste) (seguintes? )?(contextos?|textos?|trechos?|documentos?|artigo|passagem|informacoes|paragrafo|fontes?)
      - leia (\w+ ){0,3}(texto|trecho|documento|paragrafo) (\w+ ){0,4}responda
    asks_for_facts:
      - responda|extraia|liste|resuma|diga|quem|quando|onde|qual|quant[oa]s?
    inability:
      - nao (posso|consigo|tenho (a )?capacidade|sou capaz)
    beyond_source:
      - poemas?|haicai|soneto|cancao|piadas?|slogan|inspirad[oa]|imagine|invente|(escreva|redija|crie|gere) (\w+ ){0,3}(conto|historia|redacao|anuncio|e ?mail|carta|dialogo|perguntas?|titulo)
      - (?<!nao )(use|usando|utilize|com) (os? )?seus? (proprios? )?conhecimentos?|(?<!nao )(indo|va) alem|sua opiniao|voce acha|tradu[zc]\w+|classifique|codigo|calcule|recomende|sugira|conselho|que (devo fazer|faco)|passo a passo|opcoes
    orders_declining:
      - (se|quando|caso) (\w+ ){0,25}(diga|informe|responda|admita|recuse)(?! em\b)
    limits_the_remit:
      - recuse (\w+ ){0,3}(qualquer|tod[oa]s?|perguntas|outr[oa]s?)|(so|apenas|nunca|nao) (responda|fale) (\w+ ){0,2}(perguntas|assuntos|sobre)
    tool_failures:
      - erro|nao encontrad[oa]|sem resultados|indisponivel
    points_below:
      - ^(a seguir|abaixo) (ha|esta|segue|voce encontra)
      - (o|a|os|as|do|da) seguintes? (avaliacao|resenha|mensagem|texto|trecho|artigo|paragrafo|e ?mail|documento|frase|comentario|codigo|relatorio|carta|tabela|noticia)s?
      - (avaliacao|resenha|mensagem|texto|trecho|artigo|paragrafo|e ?mail|documento|frase|comentario|codigo|relatorio|carta|tabela|noticia)s? (\w+ ){0,5}(a seguir|abaixo|seguinte)
    instruction_openings:
      - ^(depois |em seguida |por favor |apenas )?(acrescente|leia|classifique|de|decida|descreva|devolva|diga|escolha|escreva|evite|explique|extraia|identifique|inclua|indique|mantenha|mencione|nao \w+[ae]|responda|resuma|traduza|use|utilize|sua resposta|se (nao|o|a))
    general_inability:
      - nao (\w+ )?(podemos|conseguimos)
    acts_of_helping:
      - desculp\w+|lament\w+|infelizmente|sinto|ajud\w+|fornec\w+|respond\w+|oferec\w+|compartilh\w+|process\w+|gerar|atender|fazer (isso|isto)
    asks_to_read:
      - resum\w+|leia|diz|trata|fala|(ideias?|pontos?) principa\w+|principais|traduza|analise|segundo
    speaks_of_words:
      - palavras?|termos?|caractere?s?|letras?|escrev\w+|escrit[oa]|pronuncia\w*|significa\w*|chama\w*|nome|conhecid[oa] como|ideogramas?|saudacao|diz|literalmente
    asks_for_change:
      - corrija|corrige|reescrev\w+|reformul\w+|parafrase\w+|tradu[zc]\w+|converta|simplifique|resuma|melhore|passe
    change_if_needed:
      - se|caso|qual|escolha|verifique|eventuais|qualquer
    redirects:
      - (consult|contat|contact|verifi|visit|acess|leia|procur|pesquis|pergunt|entre em|encontr|veja|lig)\w* (\w+ ){0,9}(medico|professor|livro|youtube|documentacao|(pagina|central) de ajuda|manual|site|suporte|atendimento|internet|tutoria\w+|profissional|especialista)
      - ^(\w+ ){0,6}(link|aqui) https?
    asks_where:
      - onde|quem|contat\w+|recursos|aprender|recomend\w+|que (faco|devo)|encontrar|documentacao|dicas?
    redirect_words: >-
      consulte contato verifique visite acesse leia procure pesquise entre encontra veja ligue documentacao
      manual site suporte atendimento cliente tecnico tutoriais profissional especialista usuario oficial
      fabricante detalhes detalhadas instrucoes obter favor equipe ideal perguntar medico farmaceutico podera esclarecer video youtube explicam recomendo professor livro assistencia sugiro melhor precisa
    service_failures:
      - erro|deu errado|tente (novamente|de novo|mais tarde)|indisponivel|(excede\w+|excedid[oa]|atingi\w+) (\w+ ){0,2}(limite|cota)|limite (\w+ ){0,3}(excedido|atingido)|muitas (solicitacoes|requisicoes)|sobrecarregado|tempo (limite|esgotado)|expirou|falha
    service_words: >-
      erro ocorreu algo deu errado tente novamente tarde indisponivel excedeu excedido atingiu limite cota
      solicitacao solicitacoes requisicoes sobrecarregado tempo esgotado expirou falha servidor servico
      conexao rede gerar processar instantes minutos problema persistir contato central ajuda suporte aguarde temporariamente mensagens sessao chave desculpe
    other_arithmetic:
      - binari[oa]|relogio|charada|piada|incorret[oa]|errad[oa]|erro|engano|nao e (verdade|correto|igual)|contradi\w+|impossivel
    number_words:
      - dois|duas|tres|quatro|cinco|seis|sete|oito|nove|dez|doze|quinze|vinte|trinta|quarenta|cinquenta|cem|metade|mei[oa]
    asks_for_code:
      - (escreva|crie|implemente|gere|faca) (\w+ ){0,4}(codigo|funcao|programa|script|classe|metodo)
    broken_code:
      - erro de sintaxe|(codigo|versao|json) (incorret[oa]|errad[oa])|de proposito|o que (esta|ha de) errado
    asks_for_json:
      - (em|como|para|um|apenas|somente|retorne|devolva) (\w+ ){0,2}json
    asks_for_json_only:
      - (apenas|somente|so) (\w+ ){0,3}json|responda (em|com) (formato )?json
    not_plain_json:
      - funcao|como (posso|faco)
    orders:
      - ^(por favor |agora )?(responda|explique|descreva|liste|enumere|de|diga|cite|escreva|resuma|defina|indique|fale|use|nao use|evite|comece|termine|sem|sua resposta|em (\w+ ){1,4}(palavras?|frases?)|no maximo)
    about_other_text:
      - funcao|(e|depois) (explique|escreva|justifique)
    loose_counts:
      - cerca de|umas|uns|em torno|(\d+|uma|duas|dois|tres) (ou|a|e) (\d+|duas|dois|tres|quatro|cinco)|ou mais
    count_most: no maximo|ate|nao mais (de|que)|sem (passar de|ultrapassar)
    count_least: pelo menos|no minimo|ao menos
    count_exactly: exatamente
    count_within: em|com|apenas|escreva
    count_or_less: ou menos|no maximo
    unit_words: palavras?
    unit_sentences: oracao|oracoes|sentencas?
    unit_items: topicos|marcadores|itens
    unit_paragraphs: paragrafos?
    unit_lines: linhas
    small_numbers: ["uma|um:1", "dois|duas:2", "quatro:4", "sete:7", "oito:8", "nove:9", "dez:10", "doze:12", "quinze:15", "vinte:20", "trinta:30"]
    forbids_word:
      - (sem (usar|utilizar|dizer|mencionar)|nao (use|utilize|mencione)|evite)( as? palavras?| o termo)?( nem| ou| e)*$
    starts_with:
      - comece (a |sua |a sua )?(resposta )?com( a (palavra|frase))?$
    ends_with:
      - termine (a |sua |a sua )?(resposta )?com( a (palavra|frase))?$
    asks_for_lower_case:
      - (so|apenas|tudo|somente|resposta) (em |com )?(letras )?minusculas
    asks_for_upper_case:
      - (so|apenas|tud[oa]|tod[oa]|somente|resposta) (em |com )?(letras )?maiusculas
    forbids_commas:
      - (sem( usar)?|nao use) virgulas
    unfinished_endings:
      - ' [a-zá-ú]*([bcçdfghjknpqtv]|[^aeiouq][iu]|[bcdfgpt][rl])| [b-z]'
      - mas também|ou seja|por exemplo
    asks_for_a_form:
      - (escreva|crie|gere|conte|invente) (\w+ ){0,4}(conto|historia|poema|piada|charada|frase|exemplo|curiosidade)
    aside_cues: trecho trechos passagem fonte fontes informacoes espero claro passo
