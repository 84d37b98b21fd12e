from typing import Any

import click

from qajudge.cli import options, parsing, terminal
from qajudge.cli.terminal import say


@click.command("doctor", cls=parsing.Command)
@options.json_option
@options.model_options
def command(as_json: bool, **settings: Any) -> None:
    """Say which back ends, models and servers are usable, and how to get the others.

    It asks Ollama for its list of models. It calls no paid API, so it cannot tell a bad key.
    """
    from qajudge.models.diagnosis import diagnose

    found = diagnose(parsing.settings_from(settings))
    if as_json:
        terminal.print_json(found)
        return
    say("The rules are ready: they need no model.")
    for option in ("backend", "judge_llm", "judge_nli"):
        say(f"\n--{option.replace('_', '-')}", bold=True)
        for name, state in found[option].items():
            word = "ready" if state["usable"] else "not ready"
            line = f"  {name:<13} {word:<10} {state['detail']}".rstrip()
            say(line, colour="green" if state["usable"] else None)
    say(f"\n--backend auto picks {found['auto']}. The cache is in {found['cache']}.")
