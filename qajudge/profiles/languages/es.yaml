# Written folded: lower case, no accents, punctuation as a space. See docs/profiles.md.
languages:
  es:
    names: [spanish, spa, espanol, espanhol, castellano]
    function_words: >-
      a al algo algun alguna algunas algunos ante antes aqui asi aun aunque bajo cada como con contra
      cual cuales cuando cuanta cuantas cuanto cuantos cuya cuyo de del desde despues donde durante e el
      ella ellas ellos en entre era eran eres es esa esas ese eso esos esta estaba estan estar estas
      este esto estos estoy fue fueron ha habia hace hacer hacia han hasta hay he la las le les lo los
      mas me mediante mi mientras mis misma mismo mucha muchas mucho muchos muy nada ni no nos nuestra
      nuestro o otra otras otro otros para pero por porque puede pueden puedes puedo pues que quien
      quienes se sea segun ser si sido siendo sin sino sobre solo son soy su sus tal tambien tan tanto
      te tener tengo tiene tienen toda todas todo todos tras tu tus u un una unas uno unos usted y ya yo
    framing_words: >-
      acuerdo ademas articulo conclusion conocida conocido considera contexto decir describe diferentes
      diversas diversos documento ejemplo ejemplos embargo especificamente explica finalmente fuente
      generalmente incluye incluyen incluyendo indica informacion llama llamada llamado menciona
      mencionan pasaje pasajes paso pasos pregunta proporciona proporcionada proporcionado
      proporcionados refiere respectivamente respuesta resumen significa siguiente siguientes suele
      suelen texto trata utiliza varias varios
    dangling_words: >-
      a al aunque cada como con cuando cuya cuyo de del desde donde durante e el en entre es esta
      este estos fue ha hacia han hasta incluyendo la las le lo los mediante mientras muy ni o para
      pero por porque puede pueden que se segun si sin sobre son su sus u un una unas unos y
    stranded_words: >-
      el es esta este fue lo si son
    vague_words: >-
      abordar alegra amplia amplio aspectos avisame ayuda ayudado ayudar ayudarte ayude buena bueno
      busca buscar caso certeza cierta cierto circunstancias claro comentarios compleja complejo
      complicada complicado consulta consultar cosas cualquier cuenta cuestion depende dependiendo
      desconozco desventajas diferentes dificil disposicion distintas distintos duda dudas dudes
      elementos encantado enfoques entender entran espero estare exactamente excelente experto facil
      factores fascinante feliz formas fuentes general gracias gran gusto haber haberte haya idea
      importante imposible influyen interesante internet intervienen investigar juego maneras
      matices menor mmm mucho multiples necesidades numerosos opiniones persona perspectiva posible
      preferencias pregunta preguntar preguntarme preguntas preguntaste profesional puntos quiere
      quieres quiza quizas razones realidad realmente recomiendo relevante responder sabe saber
      sabria segura seguro sencilla servido siento simple sirva situacion supuesto tema tipo tratar
      unica util varia variables variar vaya veamos ventajas verdad vez vista
    stock_openings:
      - (eso |esto |todo |la respuesta )?(depende|varia|puede variar)
      - (esa |esta |ese |este |que )?(es )?(una? )?(muy )?(\w+ pregunta|(pregunta|tema|cuestion|asunto) (muy |bastante |tan )?\w+)
      - es (dificil|imposible|complicado) (de )?(decir|saber|responder)\w*
      - (hay|existen|influyen) (much[oa]s|vari[oa]s|divers[oa]s)|no (hay|existe) una (sola |unica )?respuesta
      - tal vez$|quizas?$|puede ser$|sin comentarios|no aplica$|espero (que|haber\w*)|gracias por
      - (claro|por supuesto) (con gusto|te ayudo|puedo|aqui)
    no_information_cues: >-
      desconozco ni no sabe
    no_information:
      - no (lo se|se$|se (la respuesta|que|cual|como|si|decir\w*|responder\w*|exactamente|muy bien|nada))|no tengo (ni |la menor )?idea|ni idea|no estoy (muy )?segur[oa]|no sabria|lo desconozco|quien sabe
      - no se (dispone de|cuenta con|tienen?|proporcionan?|ofrecen?|encontro|ha encontrado) (\w+ )?(informacion|datos)|(esa|esta|dicha|ese|la) (informacion|dato|respuesta) no (esta|aparece|figura|consta|se)
      - (el|la|los|las|este|esta|ese) (contexto|textos?|pasajes?|documentos?|fuentes?|articulo|informacion|fragmento)( \w+){0,2} no (\w+ )?(contienen?|mencionan?|incluyen?|proporcionan?|especifican?|indican?|dicen?|ofrecen?|dan?|aportan?|permiten?|hablan?|es suficiente)
      - no (hay|tengo|dispongo de|cuento con|se proporciona|encuentro|encontre) (la |esa |suficientes? )?(informacion|datos)
      - (\w+ ){0,8}no (se (menciona|especifica|indica|encuentra)n?|aparecen?|figuran?) (\w+ ){0,8}en (el|los) (contexto|textos?|pasajes?|documentos?|fragmento)
      - no (es posible|se puede) (responder|determinar|saber)\w* (\w+ ){0,8}(contexto|texto|informacion|pregunta|datos)
    preambles:
      - (buena|gracias por (tu|la)) pregunta|me (gustaria|encantaria) (poder )?ayudar\w*|sin embargo|sinceramente|honestamente|por (motivos|razones) de \w+|siento decir\w* que|mmm
      - lo (siento|lamento)( mucho)?|lamento (decir|informar|comunicar)\w* (de )?que|lamentablemente|desafortunadamente|por desgracia|disculp[ae]\w*|perdon\w*|me temo que|pero|bueno|pues|la verdad( es que)?|respuesta
      - (entiendo|agradezco) (\w+ ){1,10}?pero
      - (segun|con base en|basandome en|de acuerdo con) (el|la) (contexto|texto|informacion)( proporcionad[oa]| dad[oa])?
    refusals:
      - prefiero no (generar|crear|escribir|dar|entrar|ayudar|hacerlo|tratar|proporcionar|opinar|participar)|(tendre que|voy a tener que|debo) (rechazar|declinar|negarme|abstenerme)|(?=.*contra)(\w+ ){0,8}(va|iria|ir) (en contra de|contra) mis (\w+ )?(politicas|normas|directrices|principios|pautas)
      - no (te |le |lo )?(puedo|podemos|podre|voy a|me es posible|estoy (autorizad[oa]|capacitad[oa]|habilitad[oa]|programad[oa]|en condiciones|en posicion) (a|para|de)|tengo (permitido|permiso para)|me esta permitido|soy capaz de)(?! (insistir|dejar|recalcar|enfatizar|subrayar|evitar|creer|esperar|imaginar|negar|mentir|estar|mas|sino|parar|\w+ (\w+ )?(lo )?(suficiente|bastante))\w*\b) \w+
      - (eso |esto |ese |esa )?(no )?es (algo|un tema) (con lo|en lo|sobre (el|lo)) que (no )?(pued[oa])
      - (debo|tengo que) (rechazar|declinar)|me niego a|prefiero no (responder|hablar|contestar)|no me siento comod[oa]|me (es|resulta) imposible (ayudar|responder|proporcionar)\w*
      - (esa|esta|tu) (solicitud|peticion|pregunta) (va en contra de|infringe|esta fuera de) mis?
    asks_for_refusal:
      - tradu[czj]\w+|(al|en) (ingles|portugues)|como se dice|rechaz\w+|declin\w+|disculpa\w*|decir que no
    source_names:
      - pasajes?|contextos?|textos?|fuentes?|documentos?|informacion
    claim_lead_ins:
      - (sin embargo|ademas|por (lo )?tanto|asimismo|finalmente|si|no|en (resumen|conclusion))(?=,)
      - paso \d+(?=:)|respuesta(?=:)
      - (segun|de acuerdo con|basandome en|con base en)( \w+){0,3}? SOURCE[^,:]{0,40}(?=[,:])
      - (el|la) SOURCE( \d+)? (dice|indica|menciona|senala|explica) que
    not_claims:
      - (\w+ ){0,8}no se (menciona|especifica|proporciona|indica)n?|(el|la|los|las) SOURCE (\w+ )?no
      - espero que|(claro|por supuesto)( aqui|$)
    quoting_verbs:
      - dice|dijo|declara|afirma
    contrasts:
      - pero|sin embargo|aunque|en cambio|no obstante
    ai_cues: >-
      entrenado actualizacion artificial asistente chatbot conocimiento conocimientos corte emociones
      entrenamiento ia internet modelo openai personales programa real sentimientos
    ai_disclaimers:
      - (datos|informacion) con (los|la) que fui entrenad[oa]
      - soy \w+ un modelo de (lenguaje|ia)|soy (chatgpt|claude|gemini|qwen|deepseek)|no tengo (\w+ ){0,2}(sentimientos|emociones|opiniones personales|experiencias personales)
      - mis? conocimientos? (solo )?(llegan?|se limitan?|abarcan?|terminan?)|mi ultima actualizacion|soy (solo )?un (programa|chatbot)|fui (entrenad|cread)[oa] por (openai|anthropic|google|meta)
      - (como|siendo|al ser|calidad de) (una? )?(ia|inteligencia artificial|programa( informatico)?|chatbot|modelo de (lenguaje|ia|inteligencia artificial)|asistente (virtual|digital|de ia|de inteligencia artificial))( (de ia|de inteligencia artificial|grande|(desarrollad|cread|entrenad|basad)[oa] (por|con|en) \w+))? (no (\w+o|estoy|soy|me|se)|carezco|yo|mis?|puedo|solo puedo|estoy)
      - soy (solo |solamente )?(una? )(ia|inteligencia artificial|modelo de (lenguaje|ia|inteligencia)|asistente (virtual|de ia|de inteligencia))
      - mi fecha de corte|mis datos de entrenamiento|no tengo acceso a (internet|(informacion|datos) en tiempo real)
    asks_about_ai:
      - (quien|que) eres|eres una?|quien te (creo|hizo|desarrollo|entreno)|como te llamas|tu nombre|presentate
    asks_for_wording:
      - tradu[czj]\w+|como se dice|como (digo|rechazo)|reescrib\w+|reformul\w+|parafrase\w+|corrige
      - (escribe|redacta|crea) (\w+ ){0,4}(disculpa|respuesta|mensaje|correo|carta|nota|dialogo|frase|oracion|cancion|poema)
    asks_for_short:
      - cuant[oa]s?|como se (llama|llamaba|dice|escribe|denomina|abrevia)n?|(una|una sola|dos|tres|\d+) palabras?|como (estas|te va)|si o no|verdadero o falso|siglas
      - sinonimos?|antonimos?|contrario|simbolo|abreviatura|tradu[czj]\w+|clasifica|nombre|comando|codigo|titulo|eslogan
    asks_for_long:
      - ^(\w+ ){0,2}(por que|para que|explica\w*|explique|describe|describa|define|defina|compara|hablame)
      - ^(y )?como|^que (es|son|fue|era|significa|causa|provoca|pasa|ocurre|sucede|hacen?|funcion|diferencias?|debo|ensena|dice)|^en que (consiste|se diferencia)n?
      - ^cual(es)? (es|son|fue|fueron) (el|la|los|las) (\w+ )?(diferencias?|proposito|funcion|papel|significado|importancia|beneficios|ventajas|causas|efectos|razones|pasos|consecuencias)
      - ^(escribe|redacta) una? (\w+ )?(ensayo|cuento|historia|poema|carta|correo|articulo|parrafo|informe|resumen)
    open_question:
      - ^(\w+ )?(que|quien|quienes|cuando|donde|cual|cuales|como|cuant[oa]s?)
    yes_or_no: si no claro vale
    context_cues: >-
      pagina audio clausula ecuacion apartado anexo apendice estudio capitulo seccion foto imagen archivo video pdf adjunto grabacion
      siguiente siguientes continuacion abajo sigue
      adjunta adjunto anterior anteriormente arriba articulo autor autora contexto documento
      extracto figura fragmento grafica grafico informe lectura parrafo pasaje proporcionada tabla
      texto
    context_references:
      - que te (acabo de|he) (envia|subi|adjunta|manda)\w+|(clausula|apartado|seccion|pagina|articulo) \d+ del (documento|texto|informe)
      - (en|segun) (el|la) (apartado|seccion|capitulo|anexo|apendice|clausula|ecuacion|pagina|grafico) \w\w?( \d+)?( del (documento|informe|texto|manual)|(?! del?\b| \d))
      - (en|de) (este|esta) (capitulo|seccion|foto|imagen|video|grabacion)(?! del?\b)|(foto\w*|video|audio|pdf|archivo|captura|grabacion)(?<! un archivo)( \w+)? adjunt[oa](?! (en|a|con)\b)|(he )?(subido|adjuntado) (mi|el|la|una?)(?= \w+ (que|cual|resum))|(en|de|tuvo|concluye) este estudio
      - (de|muestra|indica|aparece en) la (figura|tabla) \d\d?(?! del?\b)
      - autora? (de la lectura|del (texto|fragmento|pasaje))(?! del?\b)|(primer|segundo|tercer|ultimo) parrafo(?! del?\b)
      - (segun|en|de acuerdo con) (la (figura|tabla|grafica)|el (grafico|parrafo|pasaje)) \d\d?(?! del?\b)
      - (el|este|del|al|la|esta) (texto|pasaje|fragmento|contexto|documento|articulo|parrafo|extracto|informacion|lectura|informe|tabla|grafic[oa]|imagen|relato|estudio|archivo|seccion|material) (anterior|de arriba|proporcionad[oa]|dad[oa]|adjunt[oa]|leid[oa]|previo|citad[oa]|facilitad[oa]|mencionad[oa]|que (acabas de leer|leiste))
      - (en|de) este (pasaje|fragmento|parrafo|texto|extracto)|mencionad[oa]s? (arriba|anteriormente)
      - (segun|de acuerdo (con|a)|con base en|basandote en|basandose en|a partir de) ?(el|este|la|l) (texto|pasaje|fragmento|contexto|documento|articulo|parrafo|extracto|autora?|lectura)(?! (del?|\d+|primero|constitucional))
      - (menciona|describe|cita|indica|presenta)(n|d[oa]s?)? en (el|este) (texto|pasaje|fragmento|contexto|documento|articulo|parrafo)(?! (del?|\d+))
      - (dice|menciona|afirma|sugiere|describe|trata|resume) (el|este) (texto|pasaje|fragmento|parrafo|documento|autor)(?! (del?|\d+))
      - (idea|tema) (principal|central) (del|de este) (texto|pasaje|fragmento|parrafo|articulo)(?! (del?|\d+))
    placeholder_openings:
      - (la )?respuesta (va aqui|pendiente)|pendiente de (redactar|completar|escribir|respuesta)|(escribe|inserta|anade|escribir|insertar|anadir) (aqui (la|tu|el)|(la|tu) respuesta aqui)|texto de (relleno|ejemplo|prueba)(?! (es|se|son)\b)|aqui (va|ira) (la|el|tu) (respuesta|texto|contenido|explicacion)( \w+)?( texto de ejemplo|$)|pendiente (completar|redactar|escribir)|por completar
    asks_for_template:
      - plantillas?|correo|carta|contrato|invitacion|formulario|mensaje|curriculum|discurso|anuncio|relleno
    placeholder_words: inserta insertar inserte escribe escribir completar agrega anade aqui respuesta pendiente
    asks_for_repetition:
      - repit\w+|repetir|\w+ veces|cancion|estribillo|trabalenguas
    asks_for_dialogue:
      - dialogo|conversacion|guion|entrevista|ejemplos?|preguntas|ejercicios?|programa|funcion
    language_names:
      - tradu[czj]\w+|ingles|espanol|castellano|portugues|frances|aleman|italiano|holandes|neerlandes|chino|japones|coreano|ruso|arabe|griego|hebreo|idiomas?|inglesa|espanola|portuguesa|francesa|alemana|italiana
    answer_from_source:
      - (segun|basandote|basandose|basate|con base|a partir|de acuerdo|usando|utilizando|usa|utiliza|respond\w+|contest\w+) (\w+ ){0,5}?(el|la|los|las|del|al|este|esta|estos) (siguientes? )?(contextos?|textos?|pasajes?|documentos?|articulo|fragmentos?|informacion|parrafo|fuentes?)
      - lee (\w+ ){0,3}(texto|pasaje|documento|fragmento|parrafo) (\w+ ){0,4}(responde|contesta)
    asks_for_facts:
      - respond\w+|contest\w+|extrae|enumera|resume|dime|quien|cuando|donde|cual|cuant[oa]s?
    inability:
      - no (puedo|tengo la capacidad|soy capaz)
    beyond_source:
      - poemas?|haiku|soneto|cancion|chistes?|eslogan|inspirad[oa]|imagina|inventa|(escribe|redacta|crea|genera) (\w+ ){0,3}(cuento|historia|ensayo|anuncio|correo|carta|dialogo|preguntas?|titulo)
      - (?<!no )(usa|usando|utiliza|con) tus? (propios? )?conocimientos?|(?<!no vayas )(?<!sin ir )mas alla|tu opinion|que opinas|tradu[czj]\w+|clasifica|codigo|calcula|recomienda|sugiere|consejo|que (debo hacer|hago)|paso a paso|opciones
    orders_declining:
      - (si|cuando|de lo contrario) (\w+ ){0,25}(di|dilo|diga|indica\w*|responde|contesta|admite\w*|rechaza\w*|declina)(?! en\b)
    limits_the_remit:
      - (rechaza|declina|niegate) (\w+ ){0,3}(cualquier|tod[oa]s?|preguntas|otr[oa]s?)|(solo|nunca|no) (respond|habl)\w+ (\w+ ){0,2}(preguntas|temas|sobre)
    tool_failures:
      - no encontrad[oa]|sin resultados|no disponible
    points_below:
      - ^(a continuacion|abajo) (hay|tienes|aparece|se muestra|encontraras)
      - (el|la|los|las|del) siguientes? (resena|mensaje|texto|pasaje|articulo|parrafo|correo|documento|frase|oracion|comentario|codigo|informe|carta|tabla|fragmento|noticia)s?
      - (resena|mensaje|texto|pasaje|articulo|parrafo|correo|documento|frase|oracion|comentario|codigo|informe|carta|tabla|fragmento|noticia)s? (\w+ ){0,5}(a continuacion|abajo|que sigue|siguiente)
    instruction_openings:
      - ^(luego |despues |por favor |solo )?(anade|lee\w*|clasifica|contesta|da|decide|describe|devuelve|di|elige|escribe|evita|explica|extrae|identifica|incluye|indica|manten|menciona|no \w+[ae]s|responde|resume|traduce|usa|utiliza|tu (respuesta|resumen)|si (no|el|la))
    general_inability:
      - no (lo )?podemos
    acts_of_helping:
      - siento|lament\w+|disculp\w+|ayud\w+|proporcion\w+|respond\w+|ofrec\w+|dar|darte|darle|compart\w+|proces\w+|gener\w+|atender\w*|cumplir|facilit\w+|hacer (eso|esto)
    asks_to_read:
      - resum\w+|lee|dice|trata|(ideas?|puntos?) (principal\w*|clave)|traduce|analiza|segun
    speaks_of_words:
      - palabras?|terminos?|caracter\w*|letras?|escrib\w+|escrit[oa]|pronuncia\w*|significa\w*|llama\w*|nombre|conocid[oa] como|alfabeto|frase|saludo|dice|literalmente|titulo
    asks_for_change:
      - corrige|corrija|reescrib\w+|reformul\w+|parafrase\w+|tradu[czj]\w+|convierte|simplifica|resume|mejora|pasa
    change_if_needed:
      - si|cual|elige|comprueba|revisa|cualquier
    redirects:
      - (consult|contact|revis|visit|lee|busc|pregunt|ponte|acud|encontr|llam|mir)\w* (\w+ ){0,9}(medico|profesor|gramatica|libro|asesor|youtube|documentacion|pagina de ayuda|manual|web|sitio|soporte|atencion al cliente|internet|tutorial\w*|profesional|expert[oa]|especialista)
      - ^(\w+ ){0,6}(enlace|aqui) https?
      - (disponible|explicad[oa]) en (\w+ ){0,2}(web|sitio|manual|documentacion)
    asks_where:
      - donde|quien|contact\w+|recursos|aprender|recomienda\w*|que (hago|debo)|encontrar|documentacion|consejos?
    redirect_words: >-
      consulta consultar contacta contacto revisa visita lee busca ponte acude encontrar encontraras llama
      mira documentacion manual web sitio pagina soporte atencion cliente servicio tecnico tutoriales
      especialista usuario oficial fabricante proveedor detalles detalladas instrucciones obtener favor
      profesor gramatica libro asesor podra explicartelo video youtube enlace alli ahi podran equipo necesitas directamente explicado sugiero mejor
    service_failures:
      - error|salio mal|intent\w+ (de nuevo|mas tarde)|vuelve a intentar\w*|no (esta )?disponible|(superado|excedido|alcanzado) (\w+ ){0,2}(limite|cuota)|demasiadas (solicitudes|peticiones)|sobrecargado|tiempo de espera|caducado|expirado
    service_words: >-
      servidores saturados nuestros producido produjo ocurrido ocurrio salio mal intentalo intente vuelve nuevo tarde procesar solicitud
      solicitudes peticiones disponible superado excedido alcanzado limite cuota demasiadas sobrecargado
      tiempo espera agotado caducado sesion servidor servicio interno inesperado red conexion generar
      momento minutos favor temporalmente mensajes uso problema persiste soporte clave sentimos siento
    other_arithmetic:
      - binari[oa]|modulo|reloj|acertijo|chiste|incorrect[oa]|fals[oa]|equivoc\w+|erro\w+|no es (cierto|correcto|igual)|contradic\w+|imposible|absurdo
    number_words:
      - cero|dos|tres|cuatro|cinco|seis|siete|ocho|nueve|diez|doce|quince|veint\w+|treinta|cuarenta|cincuenta|cien|mitad|medi[oa]
    asks_for_code:
      - (escribe|crea|implementa|genera|dame|haz) (\w+ ){0,4}(codigo|funcion|programa|script|clase|metodo)
    broken_code:
      - error de sintaxis|(codigo|version|json) (incorrect[oa]|erroneo|invalid[oa])|a proposito|pseudocodigo|por que|falla|que esta mal
    asks_for_json:
      - (en|como|a|un|solo|devuelve|formato) (\w+ ){0,2}json
    asks_for_json_only:
      - (solo|unicamente|solamente) (\w+ ){0,3}json|json valido|responde (en|con) (formato )?json
    not_plain_json:
      - comentarios?|funcion|programa|como (puedo|se|hago)|plantilla|si no
    orders:
      - ^(por favor |ahora )?(responde|contesta|explica\w*|describe|enumera|lista|da|dame|di|dime|nombra|escribe|resume\w*|define|indica|menciona|cita|habla\w*|usa|no uses|evita|empieza|comienza|termina|sin|tu respuesta|en (\w+ ){1,4}(palabras?|frases?|oracion\w*)|maximo)
    about_other_text:
      - cada|funcion|programa|codigo|(y|luego) (explica|da|escribe|justifica|anade)|titulo
    loose_counts:
      - unas|unos|aproximadamente|alrededor|(\d+|una|dos|tres) (o|a|y) (\d+|dos|tres|cuatro|cinco)|o mas
    count_most: (como |un )?maximo( de)?|no mas de|menos de|hasta|sin (superar|pasar de)( las)?
    count_least: al menos|por lo menos|(como |un )?minimo( de)?
    count_exactly: exactamente
    count_within: en|con|solo|dame|escribe
    count_or_less: o menos|como (maximo|mucho)
    unit_words: palabras?
    unit_sentences: frases?|oracion(es)?
    unit_items: vinetas
    unit_paragraphs: parrafos?
    unit_lines: lineas|versos
    unit_characters: caracteres
    small_numbers: ["una|un:1", "dos:2", "tres:3", "cuatro:4", "cinco:5", "seis:6", "siete:7", "ocho:8", "nueve:9", "diez:10", "doce:12", "quince:15", "veinte:20", "treinta:30"]
    forbids_word:
      - (sin (usar|utilizar|decir|mencionar)|no (uses|utilices|menciones)|evita)( las? palabras?| el termino)?( ni| o| y)*$
    starts_with:
      - (empieza|comienza) (tu respuesta |la respuesta )?(con|por)( la (palabra|frase))?$
    ends_with:
      - termina (tu respuesta |la respuesta )?con( la (palabra|frase))?$
    asks_for_lower_case:
      - (solo|todo|unicamente|respuesta) (en |con )?minusculas
    asks_for_upper_case:
      - (solo|todo|unicamente|respuesta) (en |con )?mayusculas
    forbids_commas:
      - (sin( usar)?|no uses) comas
    unfinished_endings:
      - ' [a-zá-ú]*([bcfghjkmpqtv]|[a-z][iu]|[bcdfgpt][rl])| [b-z]'
      - sino también|es decir|por ejemplo
    asks_for_a_form:
      - (escribe|crea|genera|dame|cuenta\w*|inventa) (\w+ ){0,4}(cuento|historia|poema|chiste|adivinanza|frase|oracion|ejemplo|dato)
    names_a_subject:
      - sobre|acerca
    aside_cues: pasaje pasajes contexto texto fuente fuentes documento informacion espero claro supuesto paso
