import gzip
import struct

import numpy as np
import pytest

from digitpad.data.readers.bundled import mnist


@pytest.fixture(scope="session")
def digits():
    """Six MNIST images of each digit."""
    return mnist("train").first(6)


@pytest.fixture
def assert_same(digits):
    def check(loaded, expected=digits, tolerance=0):
        ink = loaded.images if loaded.images.dtype == np.uint8 else loaded.images * 255
        assert loaded.images.dtype in (np.uint8, np.float32)
        assert loaded.images.flags.c_contiguous
        np.testing.assert_array_equal(loaded.labels, expected.labels)
        np.testing.assert_allclose(ink, expected.images, atol=tolerance)

    return check


@pytest.fixture(scope="session")
def write_idx():
    def write(path, values):
        header = struct.pack(f">2xBB{values.ndim}I", 8, values.ndim, *values.shape)
        content = header + values.astype(np.uint8).tobytes()
        path.write_bytes(gzip.compress(content, mtime=0) if path.suffix == ".gz" else content)
        return path

    return write
