import numpy as np
import pytest
from PIL import Image

from digitpad import DigitpadError, load_dataset


@pytest.fixture
def ordered(digits):
    return digits.subset(np.argsort(digits.labels, kind="stable"))


def write(folder, dataset, change=lambda image, row: image, name=str):
    for row, (image, label) in enumerate(zip(dataset.images, dataset.labels, strict=True)):
        (folder / name(label)).mkdir(parents=True, exist_ok=True)
        Image.fromarray(change(image, row)).save(folder / name(label) / f"{row}.png")
    return folder


@pytest.mark.parametrize(
    "change",
    [
        lambda image, row: image,
        lambda image, row: 255 - image,
        lambda image, row: 255 - image if row % 3 else image,
        lambda image, row: image.T,
        lambda image, row: np.dstack([0 * image] * 3 + [image]),
    ],
    ids=["light ink", "dark ink", "mixed", "transposed", "transparent"],
)
def test_small_pictures_stay_as_they_are(tmp_path, ordered, assert_same, change):
    write(tmp_path, ordered, change)
    (tmp_path / "3" / "._0.png").write_bytes(b"left by macOS")
    (tmp_path / "3" / "Thumbs.db").write_bytes(b"left by Windows")
    assert_same(load_dataset(tmp_path), ordered)


def test_grey_paper_becomes_blank(tmp_path, ordered, assert_same):
    write(tmp_path, ordered, lambda image, row: 200 - image // 2)
    assert_same(load_dataset(tmp_path), ordered, tolerance=4)


def test_parts_and_folder_names(tmp_path, ordered, assert_same):
    write(tmp_path / "training", ordered, name="digit_{}".format)
    write(tmp_path / "testing", ordered.first(2))
    assert_same(load_dataset(tmp_path), ordered)
    assert_same(load_dataset(tmp_path, part="test"), ordered.first(2))


def test_pictures_of_many_sizes_are_fitted(tmp_path, ordered):
    def photograph(image, row):
        large = Image.fromarray(255 - image).resize((100 + row,) * 2, Image.Resampling.BICUBIC)
        return np.pad(large, ((10, 60), (80, 5)), constant_values=255)

    few = ordered.first(1)
    loaded = load_dataset(write(tmp_path, few, photograph))
    assert loaded.images.shape == (10, 28, 28)
    likeness = np.corrcoef(loaded.images.reshape(10, -1), few.images.reshape(10, -1))[:10, 10:]
    assert likeness.argmax(axis=1).tolist() == list(range(10))


def test_bad_folders(tmp_path, ordered):
    with pytest.raises(DigitpadError, match="a subfolder of pictures for each class"):
        load_dataset(tmp_path)
    write(tmp_path, ordered.first(1))
    (tmp_path / "4" / "broken.png").write_bytes(b"\x89PNG")
    with pytest.raises(DigitpadError, match=r"broken\.png"):
        load_dataset(tmp_path)
    Image.new("L", (90, 90), "white").save(tmp_path / "4" / "blank.png")
    with pytest.raises(DigitpadError, match=r"blank\.png: no digit"):
        load_dataset(tmp_path)


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["one", "digit_2", "03"], [1, 2, 3]),
        (["9", "10", "11"], [9, 10, 11]),
        (["one", "many", "ಒಂದು"], ["one", "many", "ಒಂದು"]),
        (["a1", "b1", "b2"], ["a1", "b1", "b2"]),
        (["car", "train", "7"], ["car", "train", "7"]),
    ],
)
def test_subfolders_name_the_classes(tmp_path, ordered, names, labels):
    few = ordered.only([0, 1, 2]).first(1)
    loaded = load_dataset(write(tmp_path, few, name=names.__getitem__))
    for image, label in zip(few.images, labels, strict=True):
        np.testing.assert_array_equal(loaded.images[loaded.labels == label], [image])


def test_every_picture_counts(tmp_path, ordered):
    write(tmp_path, ordered.first(1))
    pages = [Image.fromarray(image) for image in ordered.only([4]).images[1:4]]
    pages[0].save(tmp_path / "4" / "more.tiff", save_all=True, append_images=pages[1:])
    np.testing.assert_array_equal(
        load_dataset(tmp_path).only([4]).images, ordered.only([4]).images[:4]
    )
    (tmp_path / "4" / "photo.jxl").write_bytes(b"\xff\x0a")
    with pytest.raises(DigitpadError, match=r"photo\.jxl: this is not a PNG"):
        load_dataset(tmp_path)
