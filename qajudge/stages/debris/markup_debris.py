"""What a parser, a serialiser, a web page or a PDF left around the answer."""

from qajudge.rows import Turn, excerpt
from qajudge.stages.debris.base import Sign, SignRule
from qajudge.text.markup import looks_like_code
from qajudge.text.overlap import stems
from qajudge.text.scanning import END, START, matches

_PART = (
    r"(?:final[ _])?(?:answer|question|response|output|input|instruction|solution|completion|reply"
    r"|respuesta|pregunta|salida|resposta|pergunta|sa[ií]da|generated[ _]\w+)"
)
_BOUND = r"(?:end|start|begin|stop|done|eo[sft]|fin|fim|in[ií]cio|comienzo)"
_MARKER = (
    rf"/?(?:(?:the )?{_BOUND}(?:[ _](?:of |de[l ]|d[ao] )?[\pL_ ]*)?"
    rf"|{_PART}(?:[ _](?:\d+|{_BOUND}))?)"
)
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
    r"button|bot[oó]n|bot[aã]o|label|\bui\b|menu|footer|rodap"
    r"|pie de|banner|website|web|\bpost|tweet"
    r"|e-?mail|correo|newsletter|caption|call.to.action|\bad\b|advert|anuncio|an[uú]ncio|cookie"
    r"|copyright|licen[sc]|notice|aviso|blog|video|v[ií]deo|signature|firma|assinatura|tradu|translat"
)
_ON_LAYOUT = (
    r"contents|[ií]ndice|sum[aá]rio|footer|header|rodap|cabe[cç]|encabezado|pie de|pagina|p[aá]gina"
    r"|\bpages?\b|menu|menú|card[aá]pio|hyphen|gui[oó]n|h[ií]fen|s[iy]l+ab|divid|prefi[xj]|suf+i[xj]|dotted|pontilh|punte"
)
_ON_TECHNOLOGY = (
    rf"{_ON_THE_WEB}|{_ON_PROGRAMS}|fun[cç]|sql|\bgit|shell|bash|linux|\blog|excel|f[oó]rmula|ruby|php"
    r"|c\+\+|c#|class|m[eé]th?od|variable|error|erro|server|templat|chart|ascii|progress|[=(){};_]"
)
# Whatever a site or a generator says to its user, it says in these words.
_CHROME = (
    r"(?i)\b(?:(?:un)?subscribe|subscribers only|suscr[ií]bete|suscriptores|assinantes?"
    r"|assine|log ?in\b|sign (?:in|up)\b|inicia sesi|newsletter"
    r"|cookies|follow us|s[ií]guenos|siga-nos|click here|haz clic|clique aqui"
    r"|posted (?:by|on|in)|publicado (?:por|el|em)"
    r"|wrote:|escribi.:|escreveu:|filed under|affiliate|dataset"
    r"|conjunto de da[td]os|pairs|pares de p|compartilhe:|comparte:|share:|share this|leia tamb"
    r"|lee tambi|read also|(?:leave|deja|deixe) (?:a|u[nm]) com)"
)
_BUTTON_CUES = (
    "regenera|share|compart|dislike|like\n|upvote|reply|retry|drafts|thumbs|comment|related |likes|"
    + "|".join(
        f"{word}{END}|{word}\n|{word} »|{word} →|{word} ›"
        for word in [
            "copy",
            "code",
            "link",
            "copiar",
            "like",
            "more",
            "less",
            "más",
            "mais",
            "advertisement",
            "sponsored",
            "publicidad",
            "content",
            "top",
            "publicidade",
            "arriba",
            "topo",
            "login",
            "subscribe",
            "report",
            "edit",
            "follow",
            "generating",
            "answer",
            "views",
            "votes",
        ]
    )
)
_BUTTON = (
    r"regenerate(?: response)?|regenerar(?: respuesta| resposta)?"
    r"|copy(?: code| link| to clipboard)?"
    r"|copiar(?: c[oó]digo)?|share(?: this| on)?(?: \w+)?|compartir|compartilh[ae]r?|like|dislike"
    r"|(?:read|show|see|load) (?:more|less)|(?:leer|ver|mostrar) m[aá]s|(?:leia|ler|ver|saiba) mais"
    r"|advertisement|sponsored|publicidade?|skip to (?:main )?content|back to top|volver arriba"
    r"|voltar ao topo|log ?in|sign (?:in|up)|subscribe|upvote"
    r"|downvote|reply|report|retry|edit|follow"
    r"|continue generating|stop generating|show drafts|thumbs? (?:up|down)|improve this answer"
    r"|add a comment|related (?:posts|articles|questions)|\d+ (?:likes|comments|shares|views|votes)"
)


class MarkupDebris(SignRule):
    name = "markup_debris"
    reasons = {name: "holds a parser's markers, or a scraped page's or PDF's furniture."}
    answer_cues = (
        "subscri|suscr|assin|log in|login|sign in|sign up|inicia sesi|newsletter|cookies|follow us"
        "|guenos|siga-nos|click here|haz clic|clique aqui|posted "
        "|publicado |wrote:|escribi|escreveu:"
        "|filed under|affiliate|dataset|conjunto de da|pairs|pares de p"
        "|compart|share|leia tamb|lee tambi|read also|a comment|n coment|m coment"
    )
    signs = (
        Sign(
            "a parser's marker",
            "[|<|{{|【|==|~~|@@|%%|---",
            rf"(?im)(?:^|[.!?] +){_OPEN}{_MARKER}{_CLOSE}(?:$|[^(,.\n])",
            _ON_PARSING,
            "both",
            in_code=True,
        ),
        Sign(
            "a parser's marker",
            "end of |fin de la |fim da ",
            r"(?i)(?:\A|\n|[.!?] )[#*]* ?(?:end of|fin de la|fim da) " + _PART + r"[ .#*]*\z",
            _ON_PARSING,
        ),
        Sign(
            "a tag that closes nothing", f">{END}", r"\A[^<]*</\w+>\s*\z", _ON_THE_WEB, in_code=True
        ),
        Sign(
            "a stand-in for nothing",
            "<no|[no |file]|image]|audio]|video]|photo]|here]",
            r"(?i)<no[ _]?(?:input|output)>|\[no (?:input|output)\]|\[(?:insert )?(?:image|audio"
            r"|video|photo|attached)(?: file| here| clip)?\]\W*\z",
            "no_?(?:in|out)put|self.instruct|alpaca",
            "both",
        ),
        Sign(
            "a program's empty value",
            f"[object|{START}nan{END}|null|undefined|{START}#",
            r"\[object Object\]|\A(?:nan|NaN|null|undefined|#N/A|#REF!|#VALUE!|#NAME\?)\z"
            r"|(?:\A|[.!?] ?)(?:undefined|null){2}|[.!?]undefined\z",
            _ON_PROGRAMS + r"|excel|sheet|sql|value|valor|divid|slope",
        ),
        Sign(
            "the wrapper that it was sent in",
            f"{{|}}|{START}[|{START}b'|{START}b\"|content=|(id=|(text=|(role=| "
            f"at 0x|kwargs|finish_reason|dtype|\":|':",
            r"""\A[\[(]?\{\s*["'](?:role|content|answer|response|question|text|output|choices|id"""
            r"""|generated_text|message|respuesta|resposta|pregunta|pergunta)["']:"""
            r"""|\A(?:content=["']|b["']\pL|data: ?\{|\[?[A-Z]\w+\((?:id|content|text|role)=)"""
            r"""|\A\[["']\pL[^\n"']* [^\n"']*\.["']\]\z|<\w[\w. ]* object [\w.]* ?at 0x"""
            r"""|additional_kwargs=|["']?finish_reason["']?[:=]|dtype: object"""
            r"""|\A[^{\[]*[.!?]["'] ?(?:\}[\]},]*|, ?["']\w+["']:[^\n]*)\z""",
            _ON_PROGRAMS,
            in_quotes=True,
            in_code=True,
        ),
        Sign(
            "escapes that were never decoded",
            "\\n|\\u|\\x|=c3|\x1b|_x000d|%20",
            r"[.:!?]\\n(?:\\n|[A-Z\d-])|\pL\\u00[c-f][0-9a-f]|\\u201[3-9cd]|\\x[ce][23]\\x[89ab]"
            r"|\pL=C3=[89AB]|\x1b\[\d|_x000D_|(?:^| )\pL+%20\pL+%20",
            _ON_PROGRAMS + r"|url|ansi|terminal|newline",
            in_quotes=True,
        ),
        Sign(
            "HTML entities",
            "&",
            r"&(?:amp|quot|nbsp|apos|[lr][sd]quo|[mn]dash|\w(?:acute|tilde|cedil|circ)|#\d+|#x\w+);",
            _ON_THE_WEB + "|" + _ON_PROGRAMS,
        ),
        Sign(
            "a page's HTML",
            "<|[/",
            r"\A<(?:div|span|p|section|article)[ >]|[.!?]</(?:p|div|span)>|<span (?:class|style)="
            r"|[.!?:] ?<br ?/?>|\[/(?:b|url|quote)\]",
            _ON_THE_WEB + "|" + _ON_PROGRAMS + r"|\bdiv\b|paragraph|p[aá]rrafo|<",
            in_quotes=True,
            in_code=True,
        ),
        Sign(
            "a chat page's furniture",
            "copy|copiar| / |/2|/3|said:|dijo:|disse:|chatgpt|claude|gemini|with "
            "caution|thought for|research preview",
            r"\pLCopy(?: code|Edit)|(?m:^Cop(?:y|iar)(?: code|\nEdit))|\pLCopiar(?: c[oó]digo"
            r"|Editar)|\A\d+ ?/ ?\d+[A-Z¿][a-z ]"
            r"|\A\d / \d\n+\pL|(?m:^(?:ChatGPT|You|Gemini|Claude) (?:said|dijo|disse):)"
            r"|(?:ChatGPT|Claude|Gemini) (?:can make mistakes|may (?:produce"
            r"|display)|puede cometer|pode cometer)"
            r"|Use code with caution|content_copy|(?m:^Thought for \d+ ?\w*$)"
            r"|Free Research Preview",
            r"chatgpt|clipboard|button|bot[oó]n|bot[aã]o",
            "both",
            in_code=True,
        ),
        Sign(
            "an agent's scratchpad",
            "thought:|action input:",
            r"(?m)\AThought: [^\n]*\n+(?:Action|Final Answer):",
            r"react|agent|tool|herramienta|ferramenta|thought|format",
        ),
        Sign(
            "a reference that leads nowhere",
            "【|[|{{|<ref|oaicite|0search|0view|0news|1search|rror! |rro! ",
            r"【\d[^】]*】|contentReference\[|oaicite|turn\d+(?:search"
            r"|view|news)\d|\[cite(?:_start|: ?\d)"
            r"|\[\^\d+\^\]|\[(?:citation needed|cita requerida"
            r"|carece de fontes\??|edit|editar[^\]]*)\]"
            r"|\{\{(?:cite|citation|convert)\b|<ref[ >]|[¡ (]Err(?:or|o)! [A-Z]",
            r"wiki|citation|\bcita",
            in_code=True,
        ),
        Sign(
            "a page's buttons",
            _BUTTON_CUES,
            rf"(?i)(?:\A|\n|[.!?] )(?:(?:{_BUTTON})[ |·•\n]*){{2}}[ |·•\n\w]*\z"
            rf"|(?:\n(?:{_BUTTON})){{3}}\n|(?:[.!?…]\s+)(?:{_BUTTON})[ »›→>]*\z|\A(?:{_BUTTON})\n",
            _ON_INTERFACES,
        ),
        Sign(
            "a page's notice",
            "cookies|reserv|newsletter|bolet|helpful?|til?|til esta|sent from "
            "my|enviado d| > |»|›|javascript|appeared first",
            r"(?i)(?:we use|this (?:web)?site uses|utiliza(?:mos)?"
            r"|usa(?:mos)?) cookies|accept all cookies"
            r"|all rights reserved|todos (?:los derechos|os direitos) reservados"
            r"|(?:subscribe to our|suscr[ií]bete a nuestr\w"
            r"|assine (?:a )?nossa) (?:newsletter|bolet)"
            r"|was this (?:\w+ )?helpful\?|te (?:ha )?result\S+ [uú]til[^\n?]*\?\s+s[ií]"
            r"|foi [uú]til\?\s+sim"
            r"|sent from my i?\w+\s*\z|enviado d(?:esde mi|o meu) \w+\s*\z"
            r"|(?:\A|\n)(?:home|in[ií]cio) [>»›] \pL"
            r"|(?:enable|activa|ative o) javascript (?:to|and|para)"
            r"|the post [^\n]* appeared first on",
            _ON_INTERFACES + "|browser|navegador|privac|derechos|direitos|rights",
        ),
        Sign(
            "a page's header or footer",
            f"page |gina |ág. |pag. |-{END}| "
            f"-\n|\n–|\n—|0\n\n|1\n\n|2\n\n|3\n\n|4\n\n|5\n\n|6\n\n|7\n\n|8\n\n|9\n\n|"
            f"(cid:|\x0c|left blank|arxiv:|preprint|doi:|issn|©|downloaded from",
            r"(?im)(?:^|[|·–—-] )(?:page|p[aá]gina|p[aá]g\.) \d+(?: ?(?:of"
            r"|de|/) ?\d+)?(?: [|·–—-]|[ -]*$)"
            r"|^[-–—] ?\d+ ?[-–—]$|\pL,?\n\n\d+\n\n\p{Ll}\p{Ll}+ \pL|\(cid:\d+\)"
            r"|\n\x0c\s*\pL\pL\pL\pL|\pL\s*\x0c\s+\pL"
            r"|^arxiv:\d[^\n]*\]|^preprint\.|[\p{Ll},]\n+(?:doi:|issn|©)[^\n]*\n+\p{Ll}\p{Ll}"
            r"|intentionally left blank|^downloaded from \S+ (?:on|by)",
            _ON_LAYOUT,
        ),
        Sign("a table of contents", "....|. . .", r"(?m)(?: ?\.){6} ?\d+$", _ON_LAYOUT, least=2),
        Sign(
            "words broken at line ends",
            "-\n|- |\xad",
            r"\p{Ll}\p{Ll}[-\xad](?: ?\n\p{Ll}\p{Ll}| \p{Ll}{4})",
            _ON_LAYOUT,
            least=2,
        ),
        Sign(
            "the timing of subtitles",
            "-->|[",
            r"\d\d:\d\d[.,]\d{3} --> \d|\[(?:Music|Applause|M[uú]sica|Aplausos|inaudible)\]",
            r"subt[ií]t|legenda|srt|vtt|transcri|script|gui[oó]n|roteiro|caption",
            in_code=True,
        ),
        Sign(
            "a machine's syntax in the midst of prose",
            "=\"|()|('|%(|<|>>|█|[|/*|it/s|s/it|#|{|base64|.py:|undefined|nan "
            "|\\|info:|debug:|warning:| - info",
            r"""\w="[^"\n]*"[\]>]|\w\.\w+\(\w*[)']|\w\(\)\s*\{|%\(\w+\)[sd]"""
            r"""|[<>]{7}|\|█|\{\pL[\pL ]*\pL\|\pL[^{}\n]*\}"""
            r"""|\w_\w+: +\w+ \w+ =|\[/[a-z_]+\]|/\* \w"""
            r"|\d\d:\d\d:\d\d[,.]\d{3}|\d(?:it/s|s/it)|#(?:REF!|DIV/0!"
            r"|VALUE!|NAME\?|N/A)|\{[a-z-]+: ?[^}\n]*;"
            r"|\{%|<\?\w|<%|<!--|\]\]>|\[(?:INFO|DEBUG|WARN\w*)\]|\b(?:INFO|DEBUG|WARNING):\w|base64,|\.py:\d"
            r"|[\pL,] (?:undefined|NaN) \pL[^\n]* (?:undefined|NaN)\b"
            r"|\\(?:cite|ref|label)\{|\{\\rtf|\\par\b",
            _ON_TECHNOLOGY,
            in_quotes=True,
            in_code=True,
            among_prose=True,
        ),
        Sign(
            "a generator's note on its own work",
            "count|tokens used|score|difficulty|dificul|de palabras|de palavras",
            r"(?i)[\n(\[] ?\**(?:word count|token count|tokens used"
            r"|quality score|difficulty|dificultad"
            r"|dificuldade|n[uú]mero de palabras|contagem de palavras)\**: ?\**[\w/ .]+[)\]]?\s*\z",
            r"word|palab|palav|token|score|dif+icul|rate|rating|recipe|rece[it]",
        ),
    )

    def check(self, turn: Turn) -> str | None:
        return super().check(turn) or self._stray_paragraph(turn)

    def _stray_paragraph(self, turn: Turn) -> str | None:
        """A first or last line in a site's words, which has nothing to do with the rest."""
        lines = [line for line in turn.answer.splitlines() if line.strip()]
        if (
            len(lines) < 2
            or "```" in turn.answer
            or looks_like_code(turn.answer)
            or matches(f"(?i){_ON_INTERFACES}", turn.prompt, 1)
        ):
            return None
        stop_words = self.lexicon.stop_words(turn.language)
        for line, others in ((lines[-1], lines[:-1]), (lines[0], lines[1:])):
            if (
                len(line) < 200
                and line.lstrip()[0] not in "-*0123456789"
                and matches(_CHROME, line, 1)
            ):
                rest = " ".join(
                    [turn.prompt, *(text for text in others if not matches(_CHROME, text, 1))]
                )
                if len(stems(line, stop_words) & stems(rest, stop_words)) < 1 and not matches(
                    _CHROME, turn.prompt, 1
                ):
                    return (
                        f"the answer has a line from its page or its generator: {excerpt(line, 80)}"
                    )
        return None
