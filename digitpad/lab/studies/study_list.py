"""The table of studies, which the command and the menu both read."""

from collections.abc import Callable
from dataclasses import dataclass

from digitpad.lab.evaluation import Evaluation
from digitpad.lab.studies import pca_svm_study, ridge_study, subspace_study
from digitpad.lab.studies.plan import Plan
from digitpad.lab.studies.report import Report, Section


@dataclass(frozen=True)
class Study:
    name: str
    title: str
    work: Callable[[Plan], tuple[list[Section], Evaluation]]
    train: str = "mnist-train"
    test: str = "mnist-test"
    per_class: int | None = None

    def run(self, plan: Plan) -> Report:
        sections, evaluation = self.work(plan)
        return Report(self.name, self.title, f"{plan.describe()} {evaluation.warning}", sections)


STUDIES = {
    study.name: study
    for study in (
        Study("subspace", "Digits by nearest subspace", subspace_study.run, per_class=400),
        Study("pca-svm", "Digits by PCA and linear SVMs", pca_svm_study.run),
        Study(
            "ridge",
            "Digits by shape features and ridge regression",
            ridge_study.run,
            "mfeat-train",
            "mfeat-test",
        ),
    )
}
