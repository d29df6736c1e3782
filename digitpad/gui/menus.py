"""The menu bar. The views' buttons are its actions."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from digitpad.gui.actions import Actions
from digitpad.gui.charts.chart_menu import fill_chart_menu
from digitpad.gui.collection_menu import fill_collection_menu
from digitpad.gui.dialogs.help import show_about, show_keys
from digitpad.gui.kit.layout import plain_caption
from digitpad.gui.kit.theme import THEMES
from digitpad.gui.lesson_menu import fill_lesson_menu
from digitpad.gui.model_menus import fill_class_menu, fill_model_menu
from digitpad.gui.numbers_menu import fill_numbers_menu
from digitpad.state.shown import VIEWS

Key = QKeySequence.StandardKey


class Menus(Actions):
    def __init__(self, window: Any) -> None:
        super().__init__(window.workspace)
        self.window, self.files = window, window.files
        for title, fill in (
            ("&File", self._file),
            ("&Edit", self._edit),
            ("&View", self._view),
            ("&Class", partial(fill_class_menu, self)),
            ("&Model", partial(fill_model_menu, self, window)),
            ("My &digits", partial(fill_collection_menu, self, window)),
            ("&Lab", self._lab),
            ("Le&sson", partial(fill_lesson_menu, self, window)),
            ("&Help", self._help),
        ):
            fill(window.menuBar().addMenu(title))

    def _is_drawn(self) -> bool:
        ink = self.session.current_sketch.ink
        return not ink.blank and not ink.photo

    def _is_in(self, view: str) -> Callable[[], bool]:
        return lambda: self.session.state.view == view

    def _file(self, menu: QMenu) -> None:
        add, files = partial(self.add, menu), self.files
        add(
            "open",
            "&Open a picture, drawing, model, lesson or data set…",
            Key.Open,
            files.ask_and_open,
            button="Open…",
        )
        for way, step, key in (("Previous", -1, "Ctrl+PgUp"), ("Next", 1, "Ctrl+PgDown")):
            turn, has_one = partial(files.turn_sheet, step), partial(files.sheet_beside, step)
            title, name = f"&{way} page of the PDF or TIFF", f"{way.lower()}_sheet"
            add(name, title, key, turn, when=has_one, button=f"{way} page")
        add("save_drawing", "&Save the drawing…", Key.Save, files.save_drawing, when=self._is_drawn)
        self.filled_when_shown(menu, "Copy or save a &chart", self._list_charts)
        menu.addSeparator()
        add("quit", "&Quit", "Ctrl+Q", self.window.close)

    def _list_charts(self, menu: QMenu) -> None:
        for view in self.window.current_view.page.charts:
            if view.isVisible() and view.chart:
                fill_chart_menu(
                    menu.addMenu(plain_caption(view.chart.title)), self.window, view.chart
                )
        if menu.isEmpty():
            menu.addAction("This view shows no chart yet").setEnabled(False)

    def _edit(self, menu: QMenu) -> None:
        session, add = self.session, partial(self.add, menu)
        add(
            "undo",
            "&Undo",
            Key.Undo,
            lambda: session.history.undo(),
            when=lambda: session.history.past,
        )
        redo_keys = ["Ctrl+Shift+Z", "Ctrl+Y"]
        add(
            "redo",
            "&Redo",
            redo_keys,
            lambda: session.history.redo(),
            when=lambda: session.history.future,
        )
        add(
            "clear",
            "C&lear",
            "Backspace",
            lambda: session.current_sketch.clear(),
            when=lambda: not session.current_sketch.ink.blank and session.state.view != "Evaluate",
        )
        menu.addSeparator()
        add("copy", "&Copy the text", Key.Copy, self.window.copy_text, button="Copy")
        add("paste", "P&aste a picture", Key.Paste, self._paste, button="Paste")
        add("random", "Load a random e&xample", "R", self.window.load_example, button="Example")
        menu.addSeparator()
        add(
            "pen",
            "&Pen",
            "P",
            partial(session.update, erasing=False),
            is_on=lambda: not session.state.erasing,
        )
        self.switch(menu, "eraser", "&Eraser", "E", "erasing")
        add("thinner", "Th&inner pen", "[", lambda: session.set_pen(session.state.pen - 3))
        add("wider", "&Wider pen", "]", lambda: session.set_pen(session.state.pen + 3))
        self.switch(menu, "pixels", "&Show the pixels", "G", "show_pixels")
        menu.addSeparator()
        fill_numbers_menu(self, menu.addMenu("In &Numbers"), lambda: self.window.current_view)

    def _paste(self) -> None:
        self.window.accept(QGuiApplication.clipboard().mimeData())

    def _view(self, menu: QMenu) -> None:
        window, looks, add = self.window, self.window.looks, partial(self.add, menu)
        for number, title in enumerate(VIEWS, start=1):
            add(
                title,
                f"&{number} {title}",
                f"Ctrl+{number}",
                partial(window.go_to, title),
                is_on=self._is_in(title),
            )
        add("next", "Ne&xt page or explanation", "W", lambda: window.current_view.turn_page())
        menu.addSeparator()
        self.filled_when_shown(menu, "&Enlarge a panel", self._list_panels)
        add("enlarge", "Enlarge the panel under the &mouse", "Z", window.enlarge_pointed)
        add(
            "back",
            "&Back to all panels, or to the window",
            "Esc",
            window.step_back,
            button="Back to all panels",
        )
        add(
            "full_screen",
            "&Full screen",
            "F11",
            looks.toggle_full_screen,
            is_on=window.isFullScreen,
        )
        add("larger", "&Larger text", ["Ctrl++", "Ctrl+="], partial(looks.change_text_size, 1))
        add("smaller", "&Smaller text", "Ctrl+-", partial(looks.change_text_size, -1))
        themes = menu.addMenu("&Theme")
        for theme in THEMES:
            is_on = partial(lambda theme: looks.theme == theme, theme)
            self.add(
                themes,
                theme,
                f"&{theme.capitalize()}",
                "",
                partial(looks.set_theme, theme),
                is_on=is_on,
            )

    def _list_panels(self, menu: QMenu) -> None:
        for name in self.window.current_view.page.panels:
            menu.addAction(name, partial(self.session.update, enlarged=name))

    def _lab(self, menu: QMenu) -> None:
        add, view = partial(self.add, menu), partial(self.window.go_to, "Evaluate")
        add(
            "test_data",
            "Choose the test &data…",
            "Ctrl+D",
            lambda: view().choose_data(),
            button="Test data…",
        )
        usual = partial(self.session.update, test_data=None)
        add(
            "usual_data",
            "Test each model on &what suits it",
            "",
            usual,
            when=lambda: self.session.state.test_data,
        )
        add("run", "R&un the evaluation again", "Ctrl+R", lambda: view().page.run(), button="Run")
        menu.addSeparator()
        self.filled_when_shown(menu, "Do a &study", self._list_studies)
        menu.addSeparator()
        add("cancel", "&Cancel all running work", "Ctrl+.", self.workspace.tasks.cancel_shown)

    def _list_studies(self, menu: QMenu) -> None:
        from digitpad.gui.dialogs.study_dialog import STUDIES, StudyDialog  # slow to import

        for study in STUDIES.values():
            menu.addAction(
                f"{study.title} (&{study.name})…", partial(StudyDialog, self.workspace, study.name)
            )

    def _help(self, menu: QMenu) -> None:
        self.add(menu, "tour", "&Tour", "", self.files.open_tour, button="Take the tour")
        self.add(menu, "keys", "&Keyboard shortcuts", "?", partial(show_keys, self.window))
        self.add(menu, "about", "&About digitpad", "", partial(show_about, self.window))
