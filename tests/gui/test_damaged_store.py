from tests.support.pen import DIGITS, draw


def test_a_damaged_store_is_reported_and_kept(home, open_window, settle, messages):
    home.mkdir()
    (store := home / "my-digits.sqlite").write_bytes(b"not a database" * 100)
    window = open_window()
    draw(window.current_view.canvas, DIGITS[7])
    settle(window)
    window.workspace.actions["teach 7"].trigger()
    view = window.go_to("My digits")
    settle(window)
    assert "damaged" in view.examples.hint.text() and "damaged" in messages(window)[0]
    assert store.read_bytes() == b"not a database" * 100
