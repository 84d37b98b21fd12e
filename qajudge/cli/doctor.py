from typing import Any

import click

from qajudge.cli import options, parsing
from qajudge.cli.summary import conclude
from qajudge.cli.terminal import say
from qajudge.rows import JsonObject


@click.command("doctor", cls=parsing.Command)
@options.json_option
@options.judging_options
def command(as_json: bool, **given: Any) -> None:
    """Say which stages, back ends, models and servers are usable, and how to get the others.

    It asks Ollama for its list of models. It calls no paid API, so it cannot tell a bad key.
    """
    from qajudge.tasks.diagnosing import doctor

    conclude(doctor(**parsing.arguments(given)), as_json, _print)


def _print(found: JsonObject) -> None:
    say("Stages", bold=True)
    for name, stage in found["stages"].items():
        origin = f"from {stage['package']}; " * (stage["package"] != "qajudge")
        switch = "" if stage["on"] else " or ".join(stage["turned_on_by"])
        line = (
            f"  {name:<25} {'on' if stage['on'] else 'off':<4} {origin}{switch and f'set {switch}'}"
        )
        say(line.rstrip("; "), colour="green" if stage["on"] else None)
    for option in ("backend", "judge_llm", "judge_nli"):
        say(f"\n--{option.replace('_', '-')}", bold=True)
        for name, state in found[option].items():
            word = "ready" if state["usable"] else "not ready"
            line = f"  {name:<13} {word:<10} {state['detail']}".rstrip()
            say(line, colour="green" if state["usable"] else None)
    say(f"\n--backend auto picks {found['auto']}. The cache is in {found['cache']}.")
