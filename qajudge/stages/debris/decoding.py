"""Text that a tokeniser, an unescaped string or a PDF's fonts have damaged."""

from qajudge.stages.debris.base import Sign, SignRule
from qajudge.text.scanning import END, UNSPACED

_ON_TOKENS = r"token|\bbpe\b|piece|subword|vocabul|bert|gpt|diff|maltese|malt[eé]s"
_ON_SPACES = (
    r"space|espa[cç]|camel|pascal|hashtag|concat|longest|larga"
    r"|longa|maior|spell|deletre|soletr|string"
)


class Decoding(SignRule):
    name = "garbled_text"
    reasons = {name: "has damaged characters."}
    signs = (
        Sign(
            "a tokeniser's marks",
            "ġ|ċ|▁|@| ##|</w>|<0x|[unk]",
            r"Ġ\pL|Ċ[ĊA-Z]|▁\pL|\pL@@ \pL|\pL ##\p{Ll}|\pL</w>|<0x[0-9A-F]{2}>|\[UNK\]| @[-,.]@ ",
            _ON_TOKENS,
            least=2,
            in_code=True,
        ),
        Sign(
            "spaces before its punctuation",
            f" . | .{END}| n't| 's ",
            r"\p{Ll} (?:\.(?: |\z)|n't |'s )",
            least=2,
            subject=_ON_TOKENS + r"|punctua|puntua|pontua| [,.?]",
        ),
        Sign(
            "no spaces between its words",
            UNSPACED,
            r"\A[\p{Latin},]{45}[\p{Latin},.]*\z|(?:\A| )[a-zá-úA-Z]{50}[a-zá-ú]*[.,]",
            _ON_SPACES
            + r"|dna|adn|se[qc]uen|protein|al[fp]h?abet|cipher|cifra|password|encod|base64",
        ),
        Sign(
            "spaces between its letters",
            " t h | e s | d e | a n | q u | e r | i n ",
            r"(?:\p{Ll} +){14}",
            _ON_SPACES + r"|letter|letra|alphabet|alfabeto",
        ),
        Sign(
            "a formula whose backslash was read as an escape",
            "\x0c|\x08|\x07|\x0b|\t|\rho|\right|\rangle|\neq |\nabla|rac{|sqrt{",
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
            "  rst|  nd|  ow|  eld|  nal|i cant|e cien|di eren|di cult|speci c|bene |de "
            "ni|scienti c|su cient|e ect|arti cial|pro le|re ect|espec "
            "c|signi ca|di cil|e caz|ﬀ|ﬁ|ﬂ|ﬃ",
            r"\b(?:signi cant|e cien|di eren|di cult|speci c|bene [tc]"
            r"|de ni[tn]|scienti c|su cient|e ect"
            r"|o ce\b|identi e|arti cial|pro le|con gur|re ect|in uenc|con ict|super c|cient[ií] c"
            r"|espec[ií] c|signi ca|di cil|e caz)|  (?:rst|nd|ow|eld|nal|lter"
            r"|gure|ll|re|uid|sh|ber)\b|[ﬀ-ﬄ] \p{Ll}",
            r"ligat",
            least=2,
        ),
    )
