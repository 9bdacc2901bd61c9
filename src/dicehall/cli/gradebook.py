"""`dicehall gradebook`."""

from pathlib import Path

import click

from dicehall import files
from dicehall.check.classroom import gradebook, marks, sheets
from dicehall.check.classroom.export import Export
from dicehall.cli import _output
from dicehall.cli._options import (
    OutputFile,
    blame,
    refuse_other_kind,
    refuse_to_overwrite,
)
from dicehall.words import harmless, plural

_INPUT = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("gradebook")
@click.argument("marks_file", metavar="MARKS", type=_INPUT)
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
@click.option(
    "--replace",
    is_flag=True,
    help="Overwrite numbers that the site already has, but no word such as EX.",
)
def command(
    marks_file: Path,
    into: Path,
    column: str,
    output: Path,
    out_of: float | None,
    replace: bool,
) -> None:
    """Put the final marks into an export from your course site.

    \b
    Example:
      dicehall gradebook marks.csv --into export.csv --column Dice -o upload.csv
    """

    def read(path: Path) -> Export:
        return Export(files.read_bytes(path, sheets.MAX_BYTES), column)

    def is_upload(path: Path) -> bool:
        """Since it was written, the site may have gained columns."""
        return set(read(path).headings) <= set(export.headings)

    refuse_to_overwrite([output], [marks_file, into])
    with blame(str(marks_file)):
        record = marks.read(marks_file)
        record.require_sense()
        if not record.rows:
            raise ValueError("has no marks in it. Write them with dicehall check --csv")
    with blame(str(into)):
        export = read(into)
        filled = gradebook.fill(record, export, out_of, replace)
    refuse_other_kind(output, "an earlier upload of this column", is_upload)
    _output.write_file(output, filled.data)
    for notice in filled.notices:
        click.echo(harmless(notice), err=True)
    click.echo(f"Wrote {harmless(str(output))}, with {plural(filled.cells, 'mark')}.")
