"""Text that a tokeniser, an unescaped string or a PDF's fonts have damaged."""

from qajudge.stages.debris.base import Sign, SignRule

_ON_TOKENS = r"token|\bbpe\b|piece|subword|vocabul|bert|gpt|diff|maltese|malt[eé]s"
_ON_SPACES = r"space|espa[cç]|camel|pascal|hashtag|concat|longest|larga|longa|maior|spell|deletre|soletr|string"


class Decoding(SignRule):
    name = "garbled_text"
    reasons = {name: "has damaged characters."}
    signs = (
        Sign(
            "a tokeniser's marks",
            r"Ġ\pL|Ċ[ĊA-Z]|▁\pL|\pL@@ \pL|\pL ##\p{Ll}|\pL</w>|<0x[0-9A-F]{2}>|\[UNK\]| @[-,.]@ ",
            _ON_TOKENS,
            least=2,
            in_code=True,
        ),
        Sign(
            "spaces before its punctuation",
            r"\p{Ll} [,.](?: \pL|\z)|\pL (?:n't|'s|'re) ",
            _ON_TOKENS + r"|punctua|puntua|pontua| [,.?]",
            least=3,
        ),
        Sign(
            "no spaces between its words",
            r"\A[\p{Latin},]{45}[\p{Latin},.]*\z|(?:\A| )[a-zá-úA-Z]{50}[a-zá-ú]*[.,]",
            _ON_SPACES
            + r"|dna|adn|sequen|secuen|protein|alphabet|alfabeto|cipher|cifra|password|encod|base64",
        ),
        Sign(
            "spaces between its letters",
            r"(?:\p{Ll} +){14}",
            _ON_SPACES + r"|letter|letra|alphabet|alfabeto",
        ),
        Sign(
            "a formula whose backslash was read as an escape",
            r"\x0c(?:rac|orall)|\x08(?:eta|egin|oxed|ar|inom|f|ig)|\x07(?:lpha|pprox|ngle)|\x0b(?:ec|ar)"
            r"|\t(?:imes\b|ext(?:bf|it)?\{|heta\b|frac|riangle\b|ilde\{)|\r(?:ho\b|ight[)\]a|\\]|angle)"
            r"|[^\s.:] ?\n(?:eq |abla\b)|\$[^$\n\\]*(?:[ =]|\b)(?:f?rac|sqrt)\{",
            r"backslash|barra invertida|escap",
            "both",
            in_quotes=True,
            in_code=True,
        ),
        Sign(
            "words that lost their ligatures",
            r"\b(?:signi cant|e cien|di eren|di cult|speci c|bene [tc]|de ni[tn]|scienti c|su cient|e ect"
            r"|o ce\b|identi e|arti cial|pro le|con gur|re ect|in uenc|con ict|super c|cient[ií] c"
            r"|espec[ií] c|signi ca|di cil|e caz)|  (?:rst|nd|ow|eld|nal|lter|gure|ll|re|uid|sh|ber)\b|[ﬀ-ﬄ] \p{Ll}",
            r"ligat",
            least=2,
        ),
    )
