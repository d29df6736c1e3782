import numpy as np
import pytest
from scipy import ndimage
from sklearn.decomposition import PCA

from digitpad.features import shapes
from digitpad.features.gradients import direction_planes, gradient_features
from digitpad.features.pca import Pca, sums


@pytest.fixture
def images(mnist_train):
    return mnist_train.images[:300].astype(np.float32) / 255


def test_pca_over_chunks_is_scikit_learns(images):
    x = images.reshape(300, -1)
    ours, peer = Pca.fit(map(sums, np.split(x, 3)), 8), PCA(8, svd_solver="full").fit(x)
    assert ours.singular_values == pytest.approx(peer.singular_values_, rel=1e-4)
    assert ours.project(x) == pytest.approx(peer.transform(x), abs=2e-3)
    assert ours.singular_values**2 / ours.energy == pytest.approx(
        peer.explained_variance_ratio_, rel=1e-3
    )


def test_direction_planes_add_up_to_the_sobel_gradient(images):
    planes = np.stack(list(direction_planes(images[:1])))[:, 0]
    angles = np.linspace(0, 2 * np.pi, len(planes), endpoint=False)
    assert planes.min() >= 0
    assert ((planes > 1e-6).sum(axis=0) <= 2).all()
    for axis, share in ((1, np.cos(angles)), (0, np.sin(angles))):
        expected = ndimage.sobel(images[0], axis, mode="constant")
        assert np.tensordot(share, planes, 1) == pytest.approx(expected, abs=1e-4)


def test_gradient_features_have_unit_length_whatever_the_darkness(images):
    features = gradient_features(images)
    assert np.linalg.norm(features, axis=1) == pytest.approx(1, abs=1e-4)
    assert gradient_features(images / 4) == pytest.approx(features, abs=1e-3)
    assert not gradient_features(0 * images[:1]).any()


def test_holes_and_stripes_are_what_one_counts_image_by_image(images):
    holes, stripes = shapes.holes(images, None), shapes.stripes(images, None)
    for image, hole_count, stripe_counts in zip(images >= 0.5, holes, stripes, strict=True):
        assert hole_count == ndimage.label(ndimage.binary_fill_holes(image) & ~image)[1]
        assert stripe_counts.tolist() == [ndimage.label(line)[1] for line in (*image, *image.T)]


def test_mfeat_sized_images_have_55_features():
    image = np.zeros((1, 16, 15), np.float32)
    image[0, :4, :5] = 1
    found = shapes.shape_features(image, np.ones((10, 240), np.float32), list(shapes.FAMILIES))
    assert [columns.shape[1] for columns in found.values()] == [1, 10, 31, 1, 12]
    assert found["blocks"][0] == pytest.approx([6] + [0] * 11)
