"""`digitpad study`: do a study and write its tables, figures and report."""

import json
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

from digitpad.cli import data_options
from digitpad.gui.startup import start_qt
from digitpad.lab.studies.report import claim_folder, earlier_files, write_report
from digitpad.lab.studies.table import STUDIES


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("study", choices=STUDIES)
    parser.add_argument("--out", required=True, type=Path, metavar="DIR")
    parser.add_argument("--overwrite", action="store_true", help="replace an earlier report")
    parser.add_argument("--straighten", action=BooleanOptionalAction, default=False)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true", help="list the written files as JSON")
    data_options.add_data(parser, "train", "test")


def run(options: Namespace) -> None:
    study = STUDIES[options.study]
    claim_folder(study.name, options.out, options.overwrite)
    start_qt(display=False)
    from digitpad.gui.charts.export import save_chart  # only now is Qt known to load

    train = data_options.dataset(options, "train", study.train)
    test = data_options.dataset(options, "test", study.test)
    per_class = study.per_class if options.per_class is None else options.per_class
    report = study.run(train, test, per_class, options.straighten, options.seed)
    page = write_report(report, options.out, save_chart)
    files = sorted(map(str, earlier_files(study.name, options.out)))
    print(json.dumps({"report": str(page), "files": files}) if options.json else page)
