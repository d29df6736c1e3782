"""The pages of a PDF or TIFF are turned in the Numbers view."""

import pytest

from tests.support.photos import scan
from tests.support.writing import written


@pytest.mark.parametrize("suffix", [".pdf", ".tiff"])
def test_turning_pages(window, settle, act, tmp_path, suffix):
    first, *others = (scan(written(text), 60, 6) for text in ("207", "35"))
    first.save(path := tmp_path / f"scans{suffix}", save_all=True, append_images=others)

    def shown():
        can_turn = [
            window.workspace.actions[f"{way}_sheet"].isEnabled() for way in ("previous", "next")
        ]
        assert window.current_view.leafing.isVisible() == any(can_turn)
        return window.current_view.text(), window.session.state.page.caption, can_turn

    window.files.open(path)
    settle(window)
    assert shown() == (page_one := ("207", f"{path.name}, page 1 of 2", [False, True]))
    act("next_sheet")
    assert shown() == ("35", f"{path.name}, page 2 of 2", [True, False])
    act("undo")
    assert shown() == page_one
    act("next_sheet", "previous_sheet")
    assert shown() == page_one
    act("clear")
    assert shown() == ("", "", [False, False])
