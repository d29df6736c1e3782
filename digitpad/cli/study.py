"""`digitpad study`: do a study and write its tables, figures and report."""

import json
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

from digitpad.base.errors import errors_about
from digitpad.cli import data_options
from digitpad.gui.reports import do_study
from digitpad.lab.studies.plan import parse_ks
from digitpad.lab.studies.report import earlier_files
from digitpad.lab.studies.study_list import STUDIES


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("study", choices=STUDIES)
    parser.add_argument("--out", required=True, type=Path, metavar="DIR")
    parser.add_argument("--overwrite", action="store_true", help="replace an earlier report")
    parser.add_argument("--straighten", action=BooleanOptionalAction, default=False)
    parser.add_argument("--k", default="", metavar="1-30", help="the range to sweep")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true", help="list the written files as JSON")
    data_options.add_data(parser, "train", "test")


def run(options: Namespace) -> None:
    study = STUDIES[options.study]
    data_options.hold_back_by_default(options)
    train = data_options.training_data(options, study.train)
    test = data_options.testing_data(options, study.test, study.train)
    with errors_about(f"--k {options.k}"):
        ks = parse_ks(options.k)
    per_class = study.per_class if options.per_class is None else options.per_class
    settings = per_class, options.straighten, options.seed, ks
    page = do_study(study.name, (train, test), options.out, options.overwrite, *settings)
    files = sorted(map(str, earlier_files(study.name, options.out)))
    print(json.dumps({"report": str(page), "files": files}) if options.json else page)
