"""The Atlas view: what a model has learned, and the SVD itself."""

from digitpad.gui.views.atlas_angles import AnglesPage
from digitpad.gui.views.atlas_factors import FactorsPage
from digitpad.gui.views.atlas_map import MapPage
from digitpad.gui.views.atlas_rebuild import RebuildPage
from digitpad.gui.views.atlas_singular import CloseUpPage, SingularPage
from digitpad.gui.views.view import PagedView
from digitpad.gui.workspace import Workspace

PAGES = {
    "Singular images": SingularPage,
    "Close-up": CloseUpPage,
    "A = UΣVᵀ": FactorsPage,
    "Rebuild": RebuildPage,
    "Map": MapPage,
    "Angles": AnglesPage,
}


class AtlasView(PagedView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Atlas", PAGES)
