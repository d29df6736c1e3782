"""A study's findings, and the files they are written to."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from string import Template

from digitpad.base.assets import asset
from digitpad.base.errors import DigitpadError, errors_about
from digitpad.base.progress import track
from digitpad.base.saving import check_writable, replacing
from digitpad.explain.charts import Chart, Table, formatted
from digitpad.lab.exchange import save_table


@dataclass(frozen=True)
class Section:
    slug: str  # names its files
    heading: str
    text: str
    table: Table | None = None
    chart: Chart | None = None


@dataclass(frozen=True)
class Report:
    study: str
    title: str
    summary: str
    sections: Sequence[Section]


def earlier_files(study: str, folder: Path) -> list[Path]:
    """What writing this study into `folder` could overwrite."""
    found = [*folder.glob(f"{study}.html"), *folder.glob(f"{study}-*")]
    return [path for path in found if path.suffix in (".html", ".csv", ".png", ".svg")]


def claim_folder(study: str, folder: Path, overwrite: bool) -> None:
    """Fail before the work, not after it."""
    with errors_about(folder):
        folder.mkdir(parents=True, exist_ok=True)
        check_writable(folder / f"{study}.html")
        if not overwrite and (earlier := earlier_files(study, folder)):
            raise DigitpadError(
                f"it already holds {earlier[0].name}; choose another folder, or pass --overwrite"
            )


def write_report(report: Report, folder: Path, draw: Callable[[Chart, Path], None]) -> Path:
    """Write CSV, PNG and SVG files, and one HTML page that needs none of them."""
    body = []
    for section in track(report.sections, "Writing the report"):
        stem = folder / f"{report.study}-{section.slug}"
        body += [f"<h2>{escape(section.heading)}</h2>", f"<p>{escape(section.text)}</p>"]
        if section.chart:
            draw(section.chart, stem.with_suffix(".svg"))
            draw(section.chart, stem.with_suffix(".png"))
            png = base64.b64encode(stem.with_suffix(".png").read_bytes()).decode()
            body.append(
                f'<img alt="{escape(section.chart.title)}" src="data:image/png;base64,{png}">'
            )
        if section.table:
            body.append(_html_table(section.table))
        if numbers := section.table or (section.chart and section.chart.table()):
            save_table(numbers, stem.with_suffix(".csv"))
    page = Template(asset("report.html").read_text("utf-8")).substitute(
        title=escape(report.title), summary=escape(report.summary), body="\n".join(body)
    )
    path = folder / f"{report.study}.html"
    with replacing(path) as file:
        file.write(page.encode())
    return path


def _html_table(table: Table) -> str:
    def row(cells: list[str], tag: str) -> str:
        return "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells)

    header, *body = formatted(table)
    rows = [row(header, "th"), *(row(cells, "td") for cells in body)]
    return f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>"
