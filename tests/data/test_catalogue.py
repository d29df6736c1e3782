import hashlib

import numpy as np
import pytest

from digitpad import DigitpadError, load_dataset
from digitpad.data.my_digits import MyDigits
from digitpad.ink.drawings import Drawing, write_drawings

SEVEN = [np.array([[0, 0], [60, 0], [20, 100]])]


def test_mnist_is_the_published_one():
    test = load_dataset("mnist-test")
    header = bytes.fromhex("00000803 00002710 0000001c 0000001c")
    checksum = hashlib.md5(header + test.images.tobytes()).hexdigest()
    assert checksum == "2646ac647ad5339dbf082846283269ea"
    assert test.labels[:5].tolist() == [7, 2, 1, 0, 4]


def test_mfeat_is_halved_within_each_digit():
    train, test = load_dataset("mfeat-train"), load_dataset("mfeat-test")
    for part in (train, test):
        assert part.images.shape == (1000, 16, 15)
        assert (part.images.dtype, part.images.max()) == (np.float32, 1)
        assert part.counts().tolist() == [100] * 10
    assert (train.images[0, 0, :4] * 6).round().tolist() == [0, 3, 4, 4]
    assert not np.array_equal(train.images, test.images)


def test_my_digits_come_from_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("DIGITPAD_HOME", str(tmp_path))
    with pytest.raises(DigitpadError, match="not taught"):
        load_dataset("my-digits")
    MyDigits().add(7, SEVEN)
    assert load_dataset("my-digits").labels.tolist() == [7]


def test_drawings_are_a_data_set(tmp_path):
    path = tmp_path / "drawn.ndjson"
    write_drawings(path, [Drawing(SEVEN, "7"), Drawing([], "1")])
    loaded = load_dataset(path)
    assert loaded.labels.tolist() == [7]
    np.testing.assert_allclose(loaded.images[0] / 255, Drawing(SEVEN).image(), atol=0.002)
    write_drawings(path, [Drawing(SEVEN, "7"), Drawing(SEVEN, "cat")])
    with pytest.raises(DigitpadError, match=r"drawn\.ndjson: line 2: the label 'cat'"):
        load_dataset(path)


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("mnist", {}, "mnist: no such file.*mnist-train"),
        ("", {}, "no such file"),
        ("mnist-test", {"labels": "y.csv"}, "has its own labels"),
        ("mnist-test", {"orientation": "sideways"}, "--orientation must be"),
        ("mnist-test", {"shape": (0, 28)}, "--shape must be"),
    ],
)
def test_bad_requests(source, options, message):
    with pytest.raises(DigitpadError, match=message):
        load_dataset(source, **options)
