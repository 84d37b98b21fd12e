"""What the model that wrote or rewrote a question said, or was told, about doing so."""

from qajudge.stages.debris.base import Sign, SignRule

_TASK = r"(?:prompt|instruction|question|task|pregunta|instrucci[oó]n|pergunta|instru[cç][aã]o)"
_CHANGED = (
    r"(?:rewritten|revised|given|created|evolved|new|original|generated|improved|rephrased|modified"
    r"|more (?:complex|challenging|difficult)|harder|reescrit[oa]"
    r"|reformulad[oa]|dad[oa]|creado|criado"
    r"|generad[oa]|gerad[oa]|nuev[oa]|nov[oa]|m(?:[aá]|ai)s (?:comple[jx][oa]|dif[ií]cil))"
)
_LABEL = rf"(?:(?:\pL+ )?{_CHANGED} {_TASK}(?: \pL+[ao])?|{_TASK} {_CHANGED})"


class RewriterPrompt(SignRule):
    name = "prompt_leak"
    reasons = {name: "has part of a chat template, or of the prompt that generated it."}
    signs = (
        Sign(
            "a rewriter's label",
            "#",
            rf"(?i)#(?:the )?{_LABEL}#",
            "evol.instruct|wizardlm",
            "question",
        ),
        Sign(
            "its generator's words",
            "here|aqu",
            rf"(?i)\A[^\n.?]{{0,30}}(?:here|aqu[ií])[^\n.?:]*(?:rewrit|versi[oó]n|vers[aã]o)[^\n.?:]*{_TASK}[^\n.?:]*:",
            r"\b(?:my|mi|minha|meu)\b",
            "question",
        ),
        Sign(
            "its generator's words",
            ":",
            rf"(?i)\A\W*{_LABEL}\**:"
            r"|\A(?:(?:sure|certainly|of course|okay|claro|por supuesto"
            r"|com certeza)[,!.]? |¡claro! )?"
            r"(?:here(?: is|'s|’s)|aqu[ií] (?:tienes|est[aá]|va)|segue) "
            rf"(?:an?|the|una?|uma?|la|el|o) (?:\pL+ )?(?:{_LABEL}|{_CHANGED} version"
            rf"|vers(?:i[oó]n|[aã]o) {_CHANGED})"
            rf"|\A(?:sure|certainly|¡?claro)[,!.] (?:here|aqu[ií])[^\n:]*{_TASK}[^\n:]*:",
            where="question",
        ),
        Sign(
            "a rewriter's label",
            "prompt|#:|versão mais|versión más|version "
            "of|instruction:|question:|task:|reescrit|reformulad|nueva "
            "pregunta|nova pergunta",
            rf"(?im)^\W*(?:the )?{_LABEL}[*#]*:|#{_LABEL}#|\A[^\n]*vers(?:ão|ión) m(?:ais"
            rf"|ás) \pL+ d\pL+ {_TASK}|\A[^\n]*{_CHANGED} version of (?:the"
            rf"|your) (?:\w+ )?{_TASK}",
            r"re-?writ|rephras|revis|improv|prompt|reescr|reformul|mejor|melhor|question|pregunta|pergunta"
            r"|instruc|instru[cç]|task",
        ),
    )
