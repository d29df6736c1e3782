"""The three studies, which the command and the menu both read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from digitpad.base.errors import DigitpadError
from digitpad.lab.evaluation import Evaluation
from digitpad.lab.studies import pca_svm_study, ridge_study, subspace_study
from digitpad.lab.studies.plan import Plan
from digitpad.lab.studies.report import Report, Section
from digitpad.lab.training import MNIST_TEST, TEST_SETS, TEXTBOOK


@dataclass(frozen=True)
class Study:
    name: str
    title: str
    work: Callable[[Plan], tuple[list[Section], Evaluation]]
    ks: Sequence[int] = ()  # its usual range, if it has a k

    @property
    def train(self) -> str:
        return TEXTBOOK[self.name].data.source

    @property
    def test(self) -> str:
        return TEST_SETS.get(self.train, MNIST_TEST).source

    @property
    def per_class(self) -> int | None:
        return TEXTBOOK[self.name].per_class

    def run(self, plan: Plan) -> Report:
        if plan.ks and not self.ks:
            raise DigitpadError(f"the {self.name} study has no k")
        sections, evaluation = self.work(plan)
        return Report(self.name, self.title, f"{plan.describe()} {evaluation.warning}", sections)


STUDIES = {
    study.name: study
    for study in (
        Study("subspace", "The nearest subspace", subspace_study.run, subspace_study.KS),
        Study("pca-svm", "PCA and linear SVMs", pca_svm_study.run, pca_svm_study.COMPONENTS),
        Study("ridge", "Shape features and ridge regression", ridge_study.run),
    )
}
