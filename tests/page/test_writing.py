import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage

from digitpad.page.lines import find_lines, usual_height
from digitpad.page.paper import running_maximum
from digitpad.page.pieces import boxes_of, join
from digitpad.page.writing import find_writing
from tests.support.photos import SCENES, photograph, scan
from tests.support.writing import written


def pieces_by_line(picture):
    """Not counting crumbs, which have under a quarter of their line's height."""
    lines = find_lines(find_writing(picture).pieces)
    return [sum(one.size >= usual_height(boxes_of(line)) / 4 for one in line) for line in lines]


@pytest.mark.parametrize("scene", SCENES)
def test_only_the_writing_is_found(scene):
    assert pieces_by_line(photograph(written("0235\n679"), SCENES[scene])) == [4, 3]


@pytest.mark.parametrize("scene", SCENES)
def test_an_empty_scene_has_no_ink(scene):
    assert find_writing(photograph([], SCENES[scene])).pieces == []


@pytest.mark.parametrize("side", [16, 64, 400])
@pytest.mark.parametrize("paper", [0, 128, 255])
@pytest.mark.parametrize("noise", [0, 3, 25])
def test_noise_is_no_ink(side, paper, noise):
    grey = np.random.default_rng(0).normal(paper, noise, (side, side))
    assert find_writing(Image.fromarray(grey.clip(0, 255).astype(np.uint8))).pieces == []


@pytest.mark.parametrize("shape", [(1, 1), (1, 5000), (5000, 1), (2, 3), (3, 30_000)])
def test_odd_shapes_do_no_harm(shape):
    assert find_writing(Image.new("RGB", shape, "white")).pieces == []


@pytest.mark.parametrize("inset", [0, 8])
def test_a_frame_is_left_out(inset):
    picture = scan(written("27"), 100, 8, margin=50)
    frame = (inset, inset, picture.width - 1 - inset, picture.height - 1 - inset)
    ImageDraw.Draw(picture).rectangle(frame, outline=0, width=2)
    assert pieces_by_line(picture) == [2]


@pytest.mark.parametrize("y", [99, 112])
def test_an_underline_is_left_out(y):
    picture = scan(written("30769"), 60, 3, margin=40)
    ImageDraw.Draw(picture).line((20, y, picture.width - 20, y + 1), 0, 2)
    assert pieces_by_line(picture) == [5]


def test_small_writing_on_a_large_picture_is_seen_at_full_size():
    picture = Image.new("L", (4000, 3000), 255)
    picture.paste(scan(written("3"), 24, 2), (3000, 500))
    (blot,) = find_writing(picture).pieces
    assert blot.spacing == 1
    assert blot.box[:2] == pytest.approx((3010, 510), abs=2)


def test_the_loose_bar_of_a_large_five_is_no_rule():
    body, bar = written("5")
    picture = scan([body, bar * (1.3, 1) - (0, 9)], 200, 2)
    assert join(find_writing(picture).pieces).height == pytest.approx(202, abs=2)


@pytest.mark.parametrize("window", [1, 3, 13, 41])
def test_running_maximum_agrees_with_scipy(window):
    values = np.random.default_rng(0).integers(256, size=(2, 30, 50), dtype=np.uint8)
    wanted = ndimage.maximum_filter(values, (1, window, window))
    np.testing.assert_array_equal(running_maximum(values, window), wanted)
