import getpass
import sys
from typing import Any

import click

from qajudge.cli import options, parsing
from qajudge.cli.terminal import say


@click.command("review", cls=parsing.Command)
@click.argument("file", type=options.EXISTING_FILE)
@click.option("--labeller", metavar="NAME", help="Who is labelling. Default: your login name.")
@click.option(
    "-o", "--labels", type=options.OUTPUT, help="Default: X.labels.NAME.jsonl beside X.jsonl."
)
@click.option(
    "--rescued",
    type=options.OUTPUT,
    help="Also add the rejected rows that you keep to this file. "
    "For a side file, the default is X.rescued.NAME.jsonl.",
)
@click.option(
    "--guide", type=options.EXISTING_FILE, help="Text to show in place of the built-in rubric."
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Default: any free one."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@options.reading_options
def command(labeller: str | None, port: int, no_browser: bool, **given: Any) -> None:
    """Label rows in a web page on this machine, or rescue rows from a side file.

    Each label is saved at once. Run the same command again to go on where you stopped.
    """
    from qajudge.tasks.reviewing import open_desk
    from qajudge.web.review import ReviewServer

    desk = open_desk(labeller=labeller or getpass.getuser(), **parsing.arguments(given))

    def say_progress() -> None:
        say(
            f"{desk.labelled:,} of {len(desk.rows):,} rows are labelled, in {desk.book.path}.",
            err=True,
        )

    with ReviewServer(desk, port) as server:
        say(f"Label at {server.url} and stop with Ctrl-C.", bold=True)
        say_progress()
        if desk.rescued:
            say(f"Rejected rows that you keep also go to {desk.rescued.path}.", err=True)
        if not no_browser and sys.stdout.isatty():
            click.launch(server.url)
        try:
            server.serve_forever()
        except KeyboardInterrupt:
            say(err=True)
            say_progress()
