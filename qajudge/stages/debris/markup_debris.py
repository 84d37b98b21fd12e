"""What a parser, a serialiser, a web page or a PDF left around the answer."""

from qajudge.stages.debris.base import Sign, SignRule

_PART = (
    r"(?:final[ _])?(?:answer|question|response|output|input|instruction|solution|completion|reply"
    r"|respuesta|pregunta|salida|resposta|pergunta|sa[ií]da|generated[ _]\w+)"
)
_BOUND = r"(?:end|start|begin|stop|done|eo[sft]|fin|fim|in[ií]cio|comienzo)"
_MARKER = rf"/?(?:(?:the )?{_BOUND}(?:[ _](?:of |de[l ]|d[ao] )?[\pL_ ]*)?|{_PART}(?:[ _](?:\d+|{_BOUND}))?)"
_OPEN, _CLOSE = (
    r"(?:\[+|<+|\{\{|【|[=~@%]{2,} ?|-{3,} ?)",
    r"(?:\]+|>+|\}\}|】| ?[=~@%]{2,}| ?-{3,})",
)
_ON_PARSING = r"\btags?\b|marker|delimit|etiqueta|marcador|xml|format|templat|plantilla|pars|pseudo"
_ON_THE_WEB = (
    r"html|css|xml|markup|\btags?\b|etiqueta|web|p[aá]gina|\bpage|\bsite|sitio|entit|entidad|escap"
    r"|\bdom\b|react|jsx|vue|markdown|element|\bform|table|button|link"
)
_ON_PROGRAMS = (
    r"json|python|java|c[oó]d(?:e|igo)|program|string|cadena|escap|\bapi\b|unicode|regex|script"
    r"|dict|\blista?\b|array|object|encod|codifica|format|print|output|command|byte|latex"
)
_ON_INTERFACES = (
    r"button|bot[oó]n|bot[aã]o|label|\bui\b|menu|footer|rodap|pie de|banner|website|web|\bpost|tweet"
    r"|e-?mail|correo|newsletter|caption|call.to.action|\bad\b|advert|anuncio|an[uú]ncio|cookie"
    r"|copyright|licen[sc]|notice|aviso|blog|video|v[ií]deo|signature|firma|assinatura|tradu|translat"
)
_ON_LAYOUT = (
    r"contents|[ií]ndice|sum[aá]rio|footer|header|rodap|cabe[cç]|encabezado|pie de|pagina|p[aá]gina"
    r"|\bpages?\b|menu|menú|card[aá]pio|hyphen|gui[oó]n|h[ií]fen|s[iy]l+ab|dotted|pontilh|punte"
)
_BUTTON = (
    r"regenerate(?: response)?|regenerar(?: respuesta| resposta)?|copy(?: code| link| to clipboard)?"
    r"|copiar(?: c[oó]digo)?|share(?: this| on)?(?: \w+)?|compartir|compartilh[ae]r?|like|dislike"
    r"|(?:read|show|see|load) (?:more|less)|(?:leer|ver|mostrar) m[aá]s|(?:leia|ler|ver|saiba) mais"
    r"|advertisement|sponsored|publicidade?|skip to (?:main )?content|back to top|volver arriba"
    r"|voltar ao topo|log ?in|sign (?:in|up)|subscribe|upvote|downvote|reply|report|retry|edit|follow"
    r"|continue generating|stop generating|show drafts|thumbs? (?:up|down)|improve this answer"
    r"|add a comment|related (?:posts|articles|questions)|\d+ (?:likes|comments|shares|views|votes)"
)


class MarkupDebris(SignRule):
    name = "markup_debris"
    reasons = {name: "holds a parser's markers, or a scraped page's or PDF's furniture."}
    signs = (
        Sign(
            "a parser's marker",
            rf"(?im)(?:^|[.!?] +){_OPEN}{_MARKER}{_CLOSE}(?:$|[^(,.\n])",
            _ON_PARSING,
            "both",
            in_code=True,
        ),
        Sign(
            "a parser's marker",
            r"(?i)(?:\A|\n|[.!?] )[#*]* ?(?:end of|fin de la|fim da) " + _PART + r"[ .#*]*\z",
            _ON_PARSING,
        ),
        Sign("a tag that closes nothing", r"\A[^<]*</\w+>\s*\z", _ON_THE_WEB, in_code=True),
        Sign(
            "a stand-in for nothing",
            r"(?i)<no[ _]?(?:input|output)>|\[no (?:input|output)\]",
            "no_?(?:in|out)put|self.instruct|alpaca",
            "both",
        ),
        Sign(
            "a program's empty value",
            r"\[object Object\]|\A(?:nan|NaN|null|undefined|#N/A|#REF!|#VALUE!|#NAME\?)\z"
            r"|(?:\A|[.!?] ?)(?:undefined|null){2}|[.!?]undefined\z",
            _ON_PROGRAMS + r"|excel|sheet|sql|value|valor|divid|slope",
        ),
        Sign(
            "the wrapper that it was sent in",
            r"""\A[\[(]?\{\s*["'](?:role|content|answer|response|question|text|output|choices|id"""
            r"""|generated_text|message|respuesta|resposta|pregunta|pergunta)["']:"""
            r"""|\A(?:content=["']|b["']\pL|data: ?\{|\[?[A-Z]\w+\((?:id|content|text|role)=)"""
            r"""|\A\[["']\pL[^\n"']* [^\n"']*\.["']\]\z|<\w[\w. ]* object \w* ?at 0x"""
            r"""|additional_kwargs=|["']?finish_reason["']?[:=]|dtype: object"""
            r"""|\A[^{\[]*[.!?]["'] ?(?:\}[\]},]*|, ?["']\w+["']:[^\n]*)\z""",
            _ON_PROGRAMS,
            in_quotes=True,
            in_code=True,
        ),
        Sign(
            "escapes that were never decoded",
            r"[.:!?]\\n(?:\\n|[A-Z\d-])|\pL\\u00[c-f][0-9a-f]|\\u201[3-9cd]|\\x[ce][23]\\x[89ab]"
            r"|\pL=C3=[89AB]|\x1b\[\d|_x000D_|(?:^| )\pL+%20\pL+%20",
            _ON_PROGRAMS + r"|url|ansi|terminal|newline",
            in_quotes=True,
        ),
        Sign(
            "HTML entities",
            r"&(?:amp|quot|nbsp|apos|[lr][sd]quo|[mn]dash|\w(?:acute|tilde|cedil|circ)|#\d+|#x\w+);",
            _ON_THE_WEB + "|" + _ON_PROGRAMS,
        ),
        Sign(
            "a page's HTML",
            r"\A<(?:div|span|p|section|article)[ >]|[.!?]</(?:p|div|span)>|<span (?:class|style)="
            r"|[.!?:] ?<br ?/?>|\[/(?:b|url|quote)\]",
            _ON_THE_WEB + "|" + _ON_PROGRAMS + r"|\bdiv\b|paragraph|p[aá]rrafo|<",
            in_quotes=True,
            in_code=True,
        ),
        Sign(
            "a chat page's furniture",
            r"\pLCopy(?: code|Edit)|(?m:^Copy code)|\pLCopiar(?: c[oó]digo|Editar)|\A\d+ ?/ ?\d+[A-Z¿][a-z ]"
            r"|\A\d / \d\n+\pL|(?m:^(?:ChatGPT|You|Gemini|Claude) (?:said|dijo|disse):)"
            r"|(?:ChatGPT|Claude|Gemini) (?:can make mistakes|may (?:produce|display)|puede cometer|pode cometer)"
            r"|Use code with caution|content_copy|(?m:^Thought for \d+ ?\w*$)|Free Research Preview",
            r"chatgpt|clipboard|button|bot[oó]n|bot[aã]o",
            "both",
            in_code=True,
        ),
        Sign(
            "a reference that leads nowhere",
            r"【\d[^】]*】|contentReference\[|oaicite|turn\d+(?:search|view|news)\d|\[cite(?:_start|: ?\d)"
            r"|\[\^\d+\^\]|\[(?:citation needed|cita requerida|carece de fontes\??|edit|editar[^\]]*)\]"
            r"|\{\{(?:cite|citation|convert)\b|<ref[ >]|Error! (?:Reference|Bookmark)",
            r"wiki|citation|\bcita",
            in_code=True,
        ),
        Sign(
            "a page's buttons",
            rf"(?i)(?:\A|\n|[.!?] )(?:(?:{_BUTTON})[ |·•\n]*){{2}}[ |·•\n\w]*\z"
            rf"|(?:[.!?…]\s+)(?:{_BUTTON})[ »›→>]*\z|\A(?:{_BUTTON})\n",
            _ON_INTERFACES,
        ),
        Sign(
            "a page's notice",
            r"(?i)(?:we use|this (?:web)?site uses|utiliza(?:mos)?|usa(?:mos)?) cookies|accept all cookies"
            r"|all rights reserved|todos (?:los derechos|os direitos) reservados"
            r"|(?:subscribe to our|suscr[ií]bete a nuestr\w|assine (?:a )?nossa) (?:newsletter|bolet)"
            r"|was this (?:\w+ )?helpful\?|te (?:ha )?result\S+ [uú]til[^\n?]*\?\s+s[ií]|foi [uú]til\?\s+sim"
            r"|sent from my i?\w+\s*\z|enviado d(?:esde mi|o meu) \w+\s*\z|(?:\A|\n)(?:home|in[ií]cio) [>»›] \pL"
            r"|(?:enable|activa|ative o) javascript (?:to|and|para)|the post [^\n]* appeared first on",
            _ON_INTERFACES + "|browser|navegador|privac|derechos|direitos|rights",
        ),
        Sign(
            "a page's header or footer",
            r"(?im)(?:^|[|·–—-] )(?:page|p[aá]gina|p[aá]g\.) \d+(?: ?(?:of|de|/) ?\d+)?(?: [|·–—-]|[ -]*$)"
            r"|^[-–—] ?\d+ ?[-–—]$|\pL,?\n\n\d+\n\n\p{Ll}\p{Ll}+ \pL|\(cid:\d+\)|\pL\s*\x0c\s+\pL"
            r"|intentionally left blank|^downloaded from \S+ (?:on|by)",
            _ON_LAYOUT,
        ),
        Sign("a table of contents", r"(?m)(?: ?\.){6} ?\d+$", _ON_LAYOUT, least=2),
        Sign(
            "words broken at line ends", r"\p{Ll}\p{Ll}[-\xad] ?\n\p{Ll}\p{Ll}", _ON_LAYOUT, least=2
        ),
        Sign(
            "the timing of subtitles",
            r"\d\d:\d\d[.,]\d{3} --> \d|\[(?:Music|Applause|M[uú]sica|Aplausos|inaudible)\]",
            r"subt[ií]t|legenda|srt|vtt|transcri|script|gui[oó]n|roteiro|caption",
            in_code=True,
        ),
        Sign(
            "a generator's note on its own work",
            r"(?i)[\n(\[] ?\**(?:word count|token count|tokens used|quality score|difficulty|dificultad"
            r"|dificuldade|n[uú]mero de palabras|contagem de palavras)\**: ?\**[\w/ .]+[)\]]?\s*\z",
            r"word|palab|palav|token|score|dif+icul|rate|rating|recipe|rece[it]",
        ),
    )
