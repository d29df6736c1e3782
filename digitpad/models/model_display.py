"""How a model and its components show themselves in a notebook."""

from typing import Any

from digitpad.base import notebook
from digitpad.base.arrays import Floats
from digitpad.base.errors import DigitpadError
from digitpad.base.labels import listing
from digitpad.base.notebook import Html, gallery, picture, section

SHOWN = 10  # singular images, and classes


def singular_images(values: Floats, images: Floats) -> Html:
    pairs = enumerate(zip(values[:SHOWN], images, strict=False), start=1)
    return gallery((picture(signed=image), f"σ{i} = {value:.3g}") for i, (value, image) in pairs)


def components_html(components: Any) -> Html:
    values = components.singular_values
    rows = (
        [
            k,
            f"{value:.4g}",
            notebook.bar(value / (values[0] or 1)),
            f"{components.energy_kept(k):.1%}",
        ]
        for k, value in enumerate(values[:SHOWN], start=1)
    )
    spectrum = notebook.table(["k", "singular value", "", "energy kept"], rows, len(values))
    return section("Singular images", singular_images(values, components.images), spectrum)


def model_html(model: Any) -> Html:
    title, settings = f"{model.title} ({model.name})", model.get_params()
    listed = ", ".join(f"{name} = {value}" for name, value in settings.items() if name != "sweep")
    try:
        record = model.record
    except DigitpadError as untrained:
        return section(title, listed, f"({untrained})")
    learned = f"Learned from {record.count:,} images of {listing(record.names)}."
    rows = []
    for index, name in enumerate(record.names[:SHOWN]):
        if own := model.class_components(model.learned_, index):
            rows.append([name, singular_images(own.singular_values[:5], own.images)])
    if not rows and (shared := model.shared_components(model.learned_)):
        rows.append(["all", singular_images(shared.singular_values, shared.images)])
    count = len(record.names) if len(rows) > 1 else 0
    spectra = [notebook.table(["class", "first singular images"], rows, count)] * bool(rows)
    return section(title, listed, learned, *spectra)
