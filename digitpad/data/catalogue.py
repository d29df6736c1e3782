"""Find a data set by its name."""

from digitpad.base.errors import DigitpadError
from digitpad.data.bundled import mfeat, mnist
from digitpad.data.dataset import Dataset
from digitpad.data.my_digits import MyDigits

NAMED_SETS = {
    "mnist-train": "MNIST's 60,000 training images, 28×28",
    "mnist-test": "MNIST's 10,000 test images, 28×28",
    "mfeat-train": "1,000 training images of UCI Multiple Features, 16×15",
    "mfeat-test": "1,000 test images of UCI Multiple Features, 16×15",
    "handwriting": "What the shipped models learn from: MNIST, mfeat and generated styles",
    "my-digits": "The digits that you taught",
}


def load_dataset(source: str) -> Dataset:
    if source not in NAMED_SETS:
        raise DigitpadError(f"{source}: no such data set")
    if source == "my-digits":
        return MyDigits().dataset()
    if source == "handwriting":
        from digitpad.data.handwriting import handwriting

        return handwriting()
    return (mnist if source.startswith("mnist") else mfeat)(
        "train" if source.endswith("train") else "test"
    )
