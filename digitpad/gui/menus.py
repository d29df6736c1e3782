"""Every action, with its menu and its shortcut. The views' buttons are these same actions."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from digitpad.base.arrays import DIGITS
from digitpad.base.folders import last_trained
from digitpad.gui.charts.chart_view import ChartView
from digitpad.gui.dialogs.help import show_about, show_keys
from digitpad.gui.dialogs.messages import complaints
from digitpad.gui.theme import THEMES
from digitpad.models.registry import METHODS

if TYPE_CHECKING:
    from digitpad.gui.window import MainWindow

Key = QKeySequence.StandardKey


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self.window, self.session, self.actions = window, window.session, window.workspace.actions
        self._ticks: dict[QAction, Callable[[], bool]] = {}
        for title, fill in (
            ("&File", self._file),
            ("&Edit", self._edit),
            ("&View", self._view),
            ("&Model", self._model),
            ("My &digits", self._my_digits),
            ("&Lab", self._lab),
            ("&Help", self._help),
        ):
            fill(window.menuBar().addMenu(title))

    def refresh(self) -> None:
        view = self.window.current_view
        for action, is_on in self._ticks.items():
            action.setChecked(is_on())
        sketch, practising = view.sketch, self.window.current_title == "My digits"
        inked = bool(sketch and not sketch.ink.blank)
        drawn = inked and not (sketch and sketch.ink.picture)
        enabled = {
            "undo": bool(sketch and sketch.history.past),
            "redo": bool(sketch and sketch.history.future),
            "clear": inked,
            "save_drawing": drawn,
            "teach": drawn and sketch is self.session.sketch,
            "keep": drawn and practising,
            "skip": practising,
        }
        for name, state in enabled.items():
            self.actions[name].setEnabled(state)
        if not practising:
            self.actions["delete"].setEnabled(False)

    def _add(
        self,
        menu: QMenu,
        name: str,
        text: str,
        keys: Any,
        do: Callable[[], object],
        is_on: Callable[[], bool] | None = None,
        button: str = "",
    ) -> None:
        def run() -> None:
            with complaints(self.window):
                do()
            self.session.changed()

        action = self.actions[name] = menu.addAction(text)
        action.setShortcuts(
            [QKeySequence(key) for key in (keys if isinstance(keys, list) else [keys]) if key]
        )
        hint = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(text.replace("&", "") + (f" ({hint})" if hint else ""))
        action.setIconText(button or text.replace("&", ""))
        action.triggered.connect(run)
        if is_on:
            action.setCheckable(True)
            self._ticks[action] = is_on

    def _flag(self, menu: QMenu, name: str, text: str, keys: str, field: str, button: str) -> None:
        """An action that switches one of the session's flags."""
        is_on = partial(getattr, self.session, field)
        self._add(
            menu, name, text, keys, lambda: setattr(self.session, field, not is_on()), is_on, button
        )

    def _file(self, menu: QMenu) -> None:
        window, add = self.window, partial(self._add, menu)
        add(
            "open",
            "&Open a picture, drawing, model or data set…",
            Key.Open,
            window.files.ask_and_open,
            button="Open…",
        )
        add(
            "save_drawing",
            "&Save the drawing…",
            Key.Save,
            lambda: window.files.save_drawing(window.sketch.ink),
        )
        charts = menu.addMenu("Save a &chart")
        charts.aboutToShow.connect(partial(self._list_charts, charts))
        menu.addSeparator()
        add("quit", "&Quit", "Ctrl+Q", window.close)

    def _list_charts(self, menu: QMenu) -> None:
        menu.clear()
        charts = self.window.current_view.findChildren(ChartView)
        for number, view in enumerate((c for c in charts if c.isVisible() and c.chart), start=1):
            menu.addAction(f"&{number} {view.title.text().replace('&', '&&')}", view.ask_and_save)
        if menu.isEmpty():
            menu.addAction("This view shows no chart yet").setEnabled(False)

    def _edit(self, menu: QMenu) -> None:
        window, session, add = self.window, self.session, partial(self._add, menu)
        add("undo", "&Undo", Key.Undo, lambda: window.sketch.history.undo())
        add("redo", "&Redo", ["Ctrl+Shift+Z", "Ctrl+Y"], lambda: window.sketch.history.redo())
        add("clear", "C&lear", ["Backspace", "Esc"], lambda: window.sketch.clear())
        menu.addSeparator()
        add("copy", "&Copy the text", Key.Copy, window.copy_text)
        paste = lambda: window.files.accept(QGuiApplication.clipboard().mimeData())  # noqa: E731
        add("paste", "P&aste a picture", Key.Paste, paste, button="Paste")
        add("random", "Load a random &test digit", "R", window.load_test_digit, button="Test digit")
        menu.addSeparator()
        add("pen", "&Pen", "P", partial(session.update, erasing=False), lambda: not session.erasing)
        add(
            "eraser", "&Eraser", "E", partial(session.update, erasing=True), lambda: session.erasing
        )
        add("thinner", "Th&inner pen", "[", lambda: session.set_pen(session.pen - 3))
        add("wider", "&Wider pen", "]", lambda: session.set_pen(session.pen + 3))

    def _view(self, menu: QMenu) -> None:
        window, session, add = self.window, self.session, partial(self._add, menu)
        for number, title in enumerate(window.titles, start=1):
            is_on = partial(lambda title: window.current_title == title, title)
            add(title, f"&{number} {title}", f"Ctrl+{number}", partial(window.go_to, title), is_on)
        add("next", "Ne&xt page or explanation", "W", lambda: window.current_view.turn_page())
        menu.addSeparator()
        self._flag(menu, "pixels", "Show the &pixels", "G", "show_pixels", "Pixels")
        self._flag(menu, "log", "&Logarithmic singular values", "L", "log_scale", "Log scale")
        add(
            "follow",
            "The class &follows the answer",
            "F",
            session.toggle_following,
            lambda: session.pinned is None,
            "Follow",
        )
        for title, field, keys in (
            ("Show a &class", "pinned", "{}"),
            ("Explain against a &rival", "rival", "Alt+{}"),
        ):
            digits = menu.addMenu(title)
            for digit in range(DIGITS):
                self._add(
                    digits,
                    f"{field} {digit}",
                    f"&{digit}",
                    keys.format(digit),
                    partial(session.update, **{field: digit}),
                )
        menu.addSeparator()
        themes = menu.addMenu("&Theme")
        for theme in THEMES:
            is_on = partial(lambda theme: window.theme == theme, theme)
            self._add(
                themes, theme, f"&{theme.capitalize()}", "", partial(window.set_theme, theme), is_on
            )

    def _model(self, menu: QMenu) -> None:
        window, session, add = self.window, self.session, partial(self._add, menu)
        for number, name in enumerate(METHODS, start=1):
            is_on = partial(lambda name: session.method == name, name)
            add(
                name, f"&{number} {name}", f"F{number}", partial(session.update, method=name), is_on
            )
        menu.addSeparator()
        add("lower", "&Lower k or c", "-", lambda: session.set_step(session.step - 1))
        add("higher", "&Higher k or c", ["+", "="], lambda: session.set_step(session.step + 1))
        menu.addSeparator()
        add("train", "&Train…", "Ctrl+T", window.ask_to_train)
        add("open_model", "&Open…", "Ctrl+Shift+O", window.files.ask_for_model)
        add("save_model", "&Save…", "Ctrl+Shift+S", window.files.save_model)
        add("export_model", "&Export bases and weights…", "Ctrl+E", window.files.export_model)
        add(
            "last",
            "Open the last t&rained",
            "",
            lambda: window.files.open_model(last_trained(session.method)),
        )
        add("shipped", "&Back to the shipped models", "", window.files.load_shipped_models)

    def _my_digits(self, menu: QMenu) -> None:
        add, view = partial(self._add, menu), partial(self.window.go_to, "My digits")
        teach = menu.addMenu("&That was a")
        self.actions["teach"] = teach.menuAction()
        for digit in range(DIGITS):
            self._add(
                teach,
                f"teach {digit}",
                f"&{digit}",
                f"T, {digit}",
                partial(self._teach, digit),
            )
        menu.addSeparator()
        add(
            "keep",
            "&Keep this practice digit",
            ["K", "Ctrl+Return"],
            lambda: view().practice.keep(),
            button="Keep",
        )
        add("skip", "&Skip this practice digit", "S", lambda: view().practice.skip(), button="Skip")
        add("delete", "&Delete the selected", Key.Delete, lambda: view().delete(), button="Delete")
        menu.addSeparator()
        add("import", "&Import…", "", lambda: view().import_drawings())
        add("export", "&Export…", "", lambda: view().export_drawings())

    def _teach(self, digit: int) -> None:
        if self.window.current_view.sketch is self.session.sketch:
            self.window.workspace.teach(digit, self.session.sketch)

    def _lab(self, menu: QMenu) -> None:
        window, add = self.window, partial(self._add, menu)
        view = partial(window.go_to, "Evaluate")
        add(
            "test_data",
            "Choose the test &data…",
            "Ctrl+D",
            lambda: view().choose_data(),
            button="Test data…",
        )
        add("run", "R&un the evaluation", "Ctrl+R", lambda: view().page.run(), button="Run")
        menu.addSeparator()
        studies = menu.addMenu("Do a &study")
        studies.aboutToShow.connect(partial(self._list_studies, studies))
        menu.addSeparator()
        add("cancel", "&Cancel all running work", "Ctrl+.", window.workspace.tasks.cancel_shown)

    def _list_studies(self, menu: QMenu) -> None:
        from digitpad.gui.dialogs.study_dialog import STUDIES, StudyDialog  # slow to import

        for study in STUDIES.values() if menu.isEmpty() else ():
            open_dialog = partial(StudyDialog, self.window.workspace, study.name)
            self._add(
                menu, f"study {study.name}", f"&{study.name}: {study.title}…", "", open_dialog
            )

    def _help(self, menu: QMenu) -> None:
        self._add(menu, "keys", "&Keyboard shortcuts", "?", partial(show_keys, self.window))
        self._add(menu, "about", "&About digitpad", "", partial(show_about, self.window))
