import numpy as np

from digitpad.ink.fit import fit_strokes
from digitpad.ink.frame import Frame
from tests.support.writing import SIGNS


def test_a_sample_of_a_set_leaves_room_for_the_rest_of_it():
    marks = np.stack([fit_strokes(SIGNS[digit]) for digit in "0138"])
    sample = np.concatenate([marks, np.roll(marks, 1, axis=2)])
    further = (np.roll(marks, 1, axis=2) + np.roll(marks, 2, axis=2)) / 2  # by half a pixel
    frame = Frame.of(sample)
    assert np.array_equal(frame.adopt(further), further)
    assert not np.array_equal(frame.adopt(far := np.roll(marks, 4, axis=2)), far)
