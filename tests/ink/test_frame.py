import numpy as np

from digitpad.ink.frame import Frame


def test_a_sample_of_a_set_leaves_room_for_the_rest_of_it(mnist_train):
    some = mnist_train.images[:1500] / np.float32(255)
    images = np.concatenate([np.roll(some, step, axis) for step in (0, 1) for axis in (1, 2)])
    assert np.array_equal(Frame.of(images[::100]).adopt(images), images)
