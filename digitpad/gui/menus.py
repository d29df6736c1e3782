"""Every action, with its menu and its shortcut. The views' buttons are these same actions."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from digitpad.base.labels import DIGIT_NAMES
from digitpad.gui.actions import Actions
from digitpad.gui.charts.chart_menu import fill_chart_menu
from digitpad.gui.dialogs.help import show_about, show_keys
from digitpad.gui.files import LESSONS, MODELS
from digitpad.gui.kit.layout import plain_caption
from digitpad.gui.kit.theme import THEMES
from digitpad.models.registry import METHODS
from digitpad.state import presenting
from digitpad.state.cards import CloseCard
from digitpad.state.shown import VIEWS, Card

Key = QKeySequence.StandardKey


class Menus(Actions):
    def __init__(self, window: Any) -> None:
        super().__init__(window.workspace)
        self.window, self.files = window, window.files
        for title, fill in (
            ("&File", self._file),
            ("&Edit", self._edit),
            ("&View", self._view),
            ("&Class", self._class),
            ("&Model", self._model),
            ("My &digits", self._my_digits),
            ("&Lab", self._lab),
            ("Le&sson", self._lesson),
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
        add("copy", "&Copy the text", Key.Copy, self.window.copy_text)
        paste = lambda: self.files.accept(QGuiApplication.clipboard().mimeData())  # noqa: E731
        add("paste", "P&aste a picture", Key.Paste, paste, button="Paste")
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

    def _class(self, menu: QMenu) -> None:
        session, add = self.session, partial(self.add, menu)
        add("previous_class", "&Previous class", "B", partial(session.step_class, -1))
        add("next_class", "&Next class", "N", partial(session.step_class, 1))
        follows = lambda: session.state.pinned is None  # noqa: E731
        add(
            "follow",
            "The class &follows the answer",
            "F",
            session.toggle_following,
            is_on=follows,
            button="Follow",
        )
        has_shared = lambda: session.opened and session.opened.has_shared_components  # noqa: E731
        title = "Show the components that &all classes share"
        self.switch(menu, "shared", title, "A", "shared", when=has_shared, button="Shared")
        self.switch(menu, "log", "&Logarithmic singular values", "L", "log_scale", button="Log")
        for title, field, keys in (
            ("Show a &digit", "pinned", "{}"),
            ("Explain against a &rival", "rival", "V, {}"),
        ):
            digits = menu.addMenu(title)
            for digit in DIGIT_NAMES:
                self.add(
                    digits,
                    f"{field} {digit}",
                    f"&{digit}",
                    keys.format(digit),
                    partial(session.update, **{field: digit}),
                )

    def _model(self, menu: QMenu) -> None:
        session, add, files = self.session, partial(self.add, menu), self.files
        for number, (name, method) in enumerate(METHODS.items(), start=1):
            is_on = partial(lambda name: session.card.id == name, name)
            add(
                name,
                f"&{number} {method.title} ({name})",
                f"F{number}",
                partial(session.show_card, Card(name)),
                is_on=is_on,
            )
        add("next_model", "&Next open model", "M", session.choose_next)
        close = lambda: session.history.perform(CloseCard(session.card.id))  # noqa: E731
        add(
            "close_model",
            "&Close this model",
            "Ctrl+W",
            close,
            when=lambda: len(session.state.cards) > 1,
        )
        menu.addSeparator()
        add("lower", "&Lower k or c", "-", lambda: session.set_step(session.step - 1))
        add("higher", "&Higher k or c", ["+", "="], lambda: session.set_step(session.step + 1))
        title = "E&xperiment with the training"
        shows = lambda: session.state.experimenting and not session.state.enlarged  # noqa: E731
        toggle = lambda: session.update(experimenting=not shows(), enlarged="")  # noqa: E731
        add("experiment", title, "X", toggle, is_on=shows, button="Experiment")
        menu.addSeparator()
        add("train", "&Train…", "Ctrl+T", self.window.ask_to_train)
        add("library", "&Your models…", "Ctrl+L", self._show_library)
        add("open_model", "&Open a file…", "Ctrl+Shift+O", partial(files.ask_and_open, MODELS))
        add("save_model", "&Save a copy…", "Ctrl+Shift+S", files.save_model)
        add("export_model", "&Export bases and weights…", "Ctrl+E", files.export_model)

    def _show_library(self) -> None:
        from digitpad.gui.dialogs.library_dialog import LibraryDialog  # not needed to launch

        LibraryDialog(self.workspace)

    def _my_digits(self, menu: QMenu) -> None:
        add, view = partial(self.add, menu), partial(self.window.go_to, "My digits")
        session, practising = self.session, self._is_in("My digits")

        def can_teach() -> bool:
            has_digits = session.model is not None and session.model.record.has_digits
            return has_digits and self._is_drawn() and session.state.view in ("Draw", "Atlas")

        teach = menu.addMenu("&That was a")
        self.register(teach.menuAction(), "teach", can_teach, "That was a…")
        for digit in DIGIT_NAMES:
            do = partial(self.workspace.teach, int(digit), session.sketch)
            self.add(teach, f"teach {digit}", f"&{digit}", f"T, {digit}", do, when=can_teach)
        menu.addSeparator()
        can_keep = lambda: practising() and self._is_drawn()  # noqa: E731
        keep = lambda: view().practice.keep()  # noqa: E731
        add(
            "keep",
            "&Keep this practice digit",
            ["K", "Ctrl+Return"],
            keep,
            when=can_keep,
            button="Keep",
        )
        add(
            "skip",
            "&Skip this practice digit",
            "S",
            lambda: view().practice.skip(),
            when=practising,
            button="Skip",
        )
        has_selection = lambda: practising() and self.window.current_view.selection()  # noqa: E731
        add(
            "delete",
            "&Delete the selected",
            Key.Delete,
            lambda: view().delete(),
            when=has_selection,
            button="Delete",
        )
        menu.addSeparator()
        add("import", "&Import…", "", lambda: view().import_drawings())
        add("export", "&Export…", "", lambda: view().export_drawings())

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

    def _lesson(self, menu: QMenu) -> None:
        session, files, add = self.session, self.files, partial(self.add, menu)

        def is_open() -> bool:
            return session.state.lesson is not None

        def has_scene(offset: int) -> Callable[[], bool]:
            return lambda: (
                (one := session.state.lesson) is not None
                and 0 <= one.place + offset < len(one.scenes)
            )

        def is_editing() -> bool:
            return bool(session.state.lesson and session.state.lesson.is_editing)

        add("new_lesson", "&New lesson", "Ctrl+N", files.new_lesson)
        add("open_lesson", "&Open…", "", partial(files.ask_and_open, LESSONS))
        add("save_lesson", "&Save…", "Ctrl+Alt+S", files.save_lesson, when=has_scene(0))
        add(
            "close_lesson",
            "&Close the lesson",
            "",
            files.close_lesson,
            when=is_open,
            button="Close",
        )
        menu.addSeparator()
        for name, text, keys, by, sign in (
            ("next_scene", "Ne&xt scene", "PgDown", 1, "Next"),
            ("previous_scene", "&Previous scene", "PgUp", -1, "Back"),
        ):
            add(
                name,
                text,
                keys,
                partial(presenting.turn, session, by),
                when=has_scene(by),
                button=sign,
            )
        menu.addSeparator()
        edit = lambda: presenting.set_editing(session, not is_editing())  # noqa: E731
        add(
            "edit_lesson",
            "&Edit the lesson",
            "",
            edit,
            is_on=is_editing,
            when=is_open,
            button="Edit",
        )
        add(
            "add_scene",
            "&Add the window as a scene",
            "Ctrl+M",
            self.window.add_scene,
            button="Add scene",
        )
        for name, text, step, offset, sign in (
            (
                "record_again",
                "&Record this scene again",
                presenting.record_again,
                0,
                "Record again",
            ),
            ("scene_earlier", "Move it &up", partial(presenting.move_scene, by=-1), -1, "Up"),
            ("scene_later", "Move it &down", partial(presenting.move_scene, by=1), 1, "Down"),
            ("remove_scene", "Re&move it", presenting.remove_scene, 0, "Remove"),
        ):
            add(name, text, "", partial(step, session), when=has_scene(offset), button=sign)
        undo = lambda: session.scene_history.undo()  # noqa: E731
        add(
            "undo_scene",
            "Undo the &last of these",
            "",
            undo,
            when=lambda: session.scene_history.past,
            button="Undo",
        )

    def _help(self, menu: QMenu) -> None:
        self.add(menu, "tour", "&Tour", "", self.files.open_tour, button="Take the tour")
        self.add(menu, "keys", "&Keyboard shortcuts", "?", partial(show_keys, self.window))
        self.add(menu, "about", "&About digitpad", "", partial(show_about, self.window))
