"""A study from its data to its files. The figures need Qt, but no display."""

from collections.abc import Sequence
from pathlib import Path

from digitpad.base.progress import stage
from digitpad.data.choice import DataChoice
from digitpad.gui.startup import start_qt
from digitpad.lab.studies.plan import Plan
from digitpad.lab.studies.report import claim_folder, write_report
from digitpad.lab.studies.study_list import STUDIES


def do_study(
    name: str,
    data: tuple[DataChoice, DataChoice],
    folder: Path,
    overwrite: bool,
    per_class: int | None,
    straighten: bool = False,
    seed: int = 0,
    ks: Sequence[int] = (),
) -> Path:
    """Train and test on `data`, and return the path of the HTML report."""
    start_qt(display=False)
    from digitpad.gui.charts.figure_files import save_chart  # only now is Qt known to load

    plan = Plan(data[0].load(), data[1].load(), per_class, straighten, seed, ks)
    claim_folder(name, folder, overwrite)
    with stage(f"Study: {name}", 0.1, 0.9):
        report = STUDIES[name].run(plan)
    with stage("Writing the report", 0.9, 1):
        return write_report(report, folder, save_chart)
