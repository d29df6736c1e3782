import hashlib
import json
from dataclasses import asdict

import numpy as np
import pytest

from digitpad import DigitpadError, load_dataset
from digitpad.base.assets import asset
from digitpad.data.choice import DataChoice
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
    assert load_dataset(path).labels.tolist() == ["7", "cat"]
    write_drawings(path, [Drawing(SEVEN, "7"), Drawing(SEVEN)])
    with pytest.raises(DigitpadError, match=r'drawn\.ndjson: line 2: there is no "word"'):
        load_dataset(path)


def test_mfeat_as_downloaded():
    path = asset("mfeat", "mfeat-pix.txt.gz")
    for part in ("train", "test"):
        half = DataChoice(str(path), part, "in-order", test_share=0.5).load()
        np.testing.assert_allclose(half.images, load_dataset(f"mfeat-{part}").images)
        np.testing.assert_array_equal(half.labels, load_dataset(f"mfeat-{part}").labels)
    with pytest.raises(DigitpadError, match="995 images cannot be ten equal runs"):
        load_dataset(half.images[:995], "in-order")


def test_a_choice_of_classes():
    choice = DataChoice("mfeat-train", classes=("3", "8"), shape=(16, 15))
    assert choice.load().classes.tolist() == [3, 8]
    assert DataChoice(**json.loads(json.dumps(asdict(choice)))) == choice
    assert DataChoice("mfeat-test", "test", classes=("3", "x")).load().classes.tolist() == [3]
    with pytest.raises(DigitpadError, match="no class x"):
        DataChoice("mfeat-train", classes=("3", "x")).load()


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
