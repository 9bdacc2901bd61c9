"""`dicehall gradebook`."""

from pathlib import Path

import click

from dicehall import files
from dicehall.check.classroom import gradebook, sheets
from dicehall.check.classroom.marks import Marks
from dicehall.cli import _output
from dicehall.cli._options import OutputFile, blame, refuse_to_overwrite
from dicehall.words import harmless, plural

_INPUT = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("gradebook")
@click.argument("marks", type=_INPUT)
@click.option("--into", type=_INPUT, required=True, help="The course site's export.")
@click.option("--column", required=True, metavar="NAME", help="The column to fill.")
@click.option(
    "-o", "--output", type=OutputFile(), required=True, help="The file to upload."
)
@click.option(
    "--out-of",
    type=click.FloatRange(0, 1_000_000, min_open=True),
    metavar="N",
    help="Scale the marks, so that full marks are N.",
)
def command(
    marks: Path, into: Path, column: str, output: Path, out_of: float | None
) -> None:
    """Put the final marks into an export from your course site.

    \b
    Example:
      dicehall gradebook marks.csv --into export.csv --column Dice -o upload.csv
    """
    refuse_to_overwrite([output], [marks, into])
    with blame(str(marks)):
        record = Marks(marks)
        if not record.rows:
            raise ValueError("has no marks in it. Write them with dicehall check --csv")
    with blame(str(into)):
        export = gradebook.Export(files.read_bytes(into, sheets.MAX_BYTES))
        filled = gradebook.fill(record, export, column, out_of)
    _output.write_file(output, filled.data)
    for notice in filled.notices:
        click.echo(harmless(notice), err=True)
    click.echo(f"Wrote {harmless(str(output))}, with {plural(filled.cells, 'mark')}.")
