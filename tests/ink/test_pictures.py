import io
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from digitpad.base.errors import DigitpadError
from digitpad.ink.fit import fit_strokes
from digitpad.ink.picture_files import PICTURE_SUFFIXES
from digitpad.ink.pictures import count_pages, grey_levels, open_picture
from digitpad.page.marks import single_mark
from tests.support.photos import scan
from tests.support.writing import written

PICTURE = scan(written("2"), 60, 6)
HEIC = Path(__file__).with_name("two.heic")
GREY = np.asarray(PICTURE)


def shows_the_digit(source):
    found, wanted = single_mark(open_picture(source)), fit_strokes(written("2"))
    return (found * wanted).sum() > 0.93 * np.linalg.norm(found) * np.linalg.norm(wanted) > 0


def encoded(picture, kind, **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


@pytest.mark.parametrize("suffix", PICTURE_SUFFIXES)
def test_every_format(tmp_path, suffix):
    path = tmp_path / f"two{suffix}"
    if suffix in (".heic", ".heif", ".hif"):  # stored on its side; there is no encoder to make it
        path.write_bytes(HEIC.read_bytes())
    else:
        PICTURE.save(path)
    assert shows_the_digit(path)
    assert count_pages(path) == 1


@pytest.mark.parametrize("suffix", [".pdf", ".tiff"])
def test_every_page(tmp_path, suffix):
    blank = Image.new("L", (50, 70), "white")
    blank.save(
        path := tmp_path / f"a{suffix}", save_all=True, append_images=[PICTURE.copy(), blank]
    )
    assert count_pages(path) == 3
    assert [np.ptp(open_picture(path, page)) > 99 for page in (1, 2, 3)] == [False, True, False]
    assert shows_the_digit(open_picture(path, 2))
    with pytest.raises(DigitpadError, match="no page 4; the last is 3"):
        open_picture(path, 4)


def test_a_thumbnail_is_no_page(tmp_path):
    small = PICTURE.reduce(4)
    small.encoderinfo = {"tiffinfo": {254: 1}}
    PICTURE.copy().save(
        path := tmp_path / "a.tif", save_all=True, append_images=[small, PICTURE.copy()]
    )
    assert count_pages(path) == 2
    assert open_picture(path, 2).size == PICTURE.size


def test_a_mistyped_exif_tag_does_no_harm(tmp_path):
    """Its orientation is sound, but its resolution is text."""
    tags = struct.pack("<HHHIIHHI4sI", 2, 274, 3, 1, 6, 282, 2, 3, b"72", 0)
    path = tmp_path / "a.jpg"
    PICTURE.rotate(90, expand=True).save(path, exif=b"Exif\0\0II*\0\x08\0\0\0" + tags)
    assert shows_the_digit(open_picture(path))


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA", "CMYK", "I", "F"])
def test_every_mode(tmp_path, mode):
    PICTURE.convert(mode, dither=Image.Dither.NONE).save(path := tmp_path / "two.tiff")
    assert shows_the_digit(path)


@pytest.mark.parametrize("suffix", [".png", ".tiff"])
@pytest.mark.parametrize("factor", [12, 200])
def test_sixteen_bits_are_not_clipped(tmp_path, suffix, factor):
    Image.fromarray(GREY.astype(np.uint16) * factor + 1000).save(path := tmp_path / f"a{suffix}")
    assert shows_the_digit(path)


@pytest.mark.parametrize(
    "values",
    [
        GREY,
        GREY / 255,
        GREY / 127.5 - 1,
        GREY > 128,
        GREY // 16,
        GREY.astype(np.int64),
        GREY.astype(np.float16),
        GREY.tolist(),
        GREY[..., None],
        GREY[None, None],
        np.dstack([GREY] * 3),
        np.stack([GREY] * 3) / 255,
        np.dstack([GREY * 0] * 3 + [~GREY]),
        fit_strokes(written("2")).ravel(),
    ],
)
def test_arrays_of_any_usual_kind(values):
    assert shows_the_digit(values)


@pytest.mark.parametrize("colour", ["black", "white", "red", "yellow"])
@pytest.mark.parametrize("kind", ["PNG", "WEBP", "GIF"])
def test_ink_of_any_colour_on_a_transparent_background(tmp_path, colour, kind):
    picture = Image.new("RGB", PICTURE.size, colour)
    picture.putalpha(Image.fromarray(GREY < 128))
    (path := tmp_path / "two.png").write_bytes(encoded(picture, kind))
    assert shows_the_digit(path)
    assert np.ptp(grey_levels(open_picture(path))) > 0.5


def test_paper_with_a_transparent_margin():
    assert shows_the_digit(PICTURE.convert("RGBA").crop((-4, -4, PICTURE.width + 4, 90)))


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".tiff"])
@pytest.mark.parametrize(("orientation", "turn"), [(3, 180), (6, 90), (8, 270)])
def test_exif_rotation(tmp_path, suffix, orientation, turn):
    exif = Image.Exif()
    exif[274] = orientation
    PICTURE.rotate(turn, expand=True).convert("RGB").save(
        path := tmp_path / f"a{suffix}", exif=exif
    )
    assert open_picture(path).size == PICTURE.size
    assert shows_the_digit(open_picture(path))  # opened twice, turned once


def test_grey_levels_keep_size_and_tone():
    np.testing.assert_allclose(grey_levels(PICTURE), GREY / 255, atol=1e-6)


def test_a_blank_picture_has_a_blank_digit():
    assert not single_mark(Image.new("RGBA", (30, 30))).any()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a PNG"),
        (b"<html>404</html>", "not a PNG"),
        (encoded(PICTURE, "PCX"), "not a PNG"),
        (encoded(PICTURE, "PDF")[:300], "PDF is damaged"),
        (HEIC.read_bytes()[:-200], "truncated"),
        (encoded(PICTURE, "PNG")[:200], "truncated"),
        (encoded(PICTURE, "JPEG")[:600], "truncated"),
    ],
    ids=["empty", "html", "other format", "half a pdf", "half a heic", "half a png", "half a jpeg"],
)
def test_bad_files_are_named_with_the_cause(tmp_path, content, cause):
    (path := tmp_path / "bad.png").write_bytes(content)
    with pytest.raises(DigitpadError, match=rf"bad\.png: .*{cause}"):
        open_picture(path)


@pytest.mark.parametrize("form", ["PNG", "JPEG", "TIFF"])
@pytest.mark.parametrize("kept", [8, 33, 100])
def test_a_picture_cut_before_its_size_is_still_known(tmp_path, form, kept):
    PICTURE.save(path := tmp_path / "cut", form, compression="tiff_lzw")
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(DigitpadError, match="truncated"):
        open_picture(path)


def test_a_missing_file(tmp_path):
    with pytest.raises(DigitpadError, match=r"gone\.png: No such file"):
        open_picture(tmp_path / "gone.png")


@pytest.mark.parametrize("side", [12_500, 60_000])
def test_too_many_pixels_are_refused_from_the_header(tmp_path, side):
    png = encoded(PICTURE, "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    huge = png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
    (path := tmp_path / "huge.png").write_bytes(huge)
    with pytest.raises(DigitpadError, match="more than 150,000,000 pixels"):
        open_picture(path)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        (np.full((9, 9), np.nan), "NaN"),
        (np.zeros((0, 5)), "no pixels"),
        (np.zeros((7, 28, 28)), "one picture"),
        ([[1, 2, 3], [4]], "equally long"),
        (None, "not NoneType"),
    ],
)
def test_bad_arrays(values, cause):
    with pytest.raises(DigitpadError, match=cause):
        open_picture(values)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP", "AVIF"])
def test_damaged_files_are_read_or_refused(tmp_path, kind):
    rng, refused = np.random.default_rng(0), 0
    exif = Image.Exif()
    exif[274] = 6
    whole = np.frombuffer(encoded(PICTURE.reduce(3), kind, exif=exif), np.uint8)
    for attempt in range(150):
        data = whole[: rng.integers(1, len(whole)) if attempt % 5 == 0 else None].copy()
        data[rng.integers(min(len(data), 200), size=2)] = rng.integers(256, size=2)
        (path := tmp_path / "damaged.png").write_bytes(data.tobytes())
        try:
            picture = open_picture(path)
            assert single_mark(picture.crop((0, 0, 40, 40))).shape == (28, 28)
        except DigitpadError as error:
            refused += 1
            assert "damaged.png" in str(error)
    assert refused
