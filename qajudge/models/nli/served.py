"""A grounding model behind Ollama, which says yes or no to a document and a claim."""

from collections.abc import Sequence

from qajudge.models.calls import CallError, Reply, YesOrNo
from qajudge.models.catalogue import CATALOGUE
from qajudge.models.chat import Chat
from qajudge.models.nli.classifier import Chances, Pair
from qajudge.rows import Reason
from qajudge.text.folding import encodable


class ServedClassifier:
    def __init__(self, chat: Chat) -> None:
        self._chat = chat
        self.identity = chat.identity

    def __call__(self, pairs: Sequence[Pair]) -> list[Chances]:
        prompts = (
            CATALOGUE["served_grounding"].format(doc=doc, claim=claim) for doc, claim in pairs
        )
        requests = [YesOrNo("", encodable(prompt), 1) for prompt in prompts]
        found = []
        for chance in self._chat.ask(requests, _chance):
            if chance is None or isinstance(chance, Reason):
                raise CallError(chance.detail if chance else "it said neither yes nor no")
            found.append(Chances(chance, 0))
        return found


def _chance(reply: Reply) -> float | None:
    return float(reply.text) if reply.text else None
