import getpass
import re
import sys
from pathlib import Path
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
    help="Also write the rejected rows that you keep here. "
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
def command(
    file: Path,
    labeller: str | None,
    labels: Path | None,
    rescued: Path | None,
    guide: Path | None,
    port: int,
    no_browser: bool,
    **settings: Any,
) -> None:
    """Label rows in a web page on this machine, or rescue rows from a side file.

    Each label is saved at once. Run the same command again to go on where you stopped.
    """
    from qajudge.tasks.reading import RowFiles
    from qajudge.tasks.session import Session
    from qajudge.web.label_book import LabelBook
    from qajudge.web.review import ReviewServer

    source, labeller = (
        RowFiles(Session(**parsing.arguments(settings))),
        labeller or getpass.getuser(),
    )
    stem, name = (
        file.name.removesuffix(".gz").rpartition(".")[0] or file.name,
        re.sub(r"\W+", "-", labeller),
    )
    labels = labels or file.with_name(f"{stem}.labels.{name}.jsonl")
    book = LabelBook(source.readable([str(file)]), source.reader, labels, labeller)
    if rescued or book.is_side_file:
        book.rescued = rescued or file.with_name(
            f"{stem.removesuffix('.rejected')}.rescued.{name}.jsonl"
        )
    with ReviewServer(
        book, port, guide.read_text("utf-8-sig", errors="replace") if guide else None
    ) as server:
        say(f"Label at {server.url} and stop with Ctrl-C.", bold=True)
        say(f"{book.labelled:,} of {len(book):,} rows are labelled, in {labels}.", err=True)
        if book.rescued:
            say(f"Rejected rows that you keep also go to {book.rescued}.", err=True)
        if not no_browser and sys.stdout.isatty():
            click.launch(server.url)
        try:
            server.serve_forever()
        except KeyboardInterrupt:
            say(f"\n{book.labelled:,} of {len(book):,} rows are labelled, in {labels}.", err=True)
