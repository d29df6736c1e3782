"""Under the view: the scene's words and the way on, or the tools to make a lesson."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLineEdit, QListWidget, QPlainTextEdit, QSizePolicy, QWidget

from digitpad.gui.kit.layout import ElidedLabel, action_button, column, label, named, row
from digitpad.gui.workspace import Workspace
from digitpad.state import presenting
from digitpad.state.shown import OpenLesson

# More would push the view out of the window.
LONGEST_TEXT = 1000
MOST_LINES = 6


class LessonBar(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.session = workspace.session
        self.setObjectName("panel")

        def buttons(*names: str) -> list[QWidget]:
            return [action_button(workspace.actions[name]) for name in names]

        self.title, self.place = ElidedLabel("title"), label(role="muted")
        self.text = label(role="large", wrap=True)
        self.scenes = named(QListWidget(), "The scenes")
        self.scenes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scenes.currentRowChanged.connect(partial(presenting.go_to, self.session))
        self.title_field = named(
            QLineEdit(placeholderText="The scene's title"), "The scene's title"
        )
        self.text_field = QPlainTextEdit(placeholderText="A few sentences", tabChangesFocus=True)
        named(self.text_field, "The scene's text")
        self.title_field.textEdited.connect(self._reword)
        self.text_field.textChanged.connect(self._reword)
        for field in (self.scenes, self.text_field):
            field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._editor = QWidget()
        words = row((self.title_field, 1), (self.text_field, 3), gap=4)
        words.setAlignment(self.title_field, Qt.AlignmentFlag.AlignTop)
        tools = column(
            row(*buttons("add_scene", "record_again", "save_lesson"), gap=4),
            row(*buttons("scene_earlier", "scene_later", "remove_scene", "undo_scene"), gap=4),
            gap=4,
        )
        self._editor.setLayout(row((self.scenes, 1), (words, 4), tools))
        top = row(
            (self.title, 1),
            self.place,
            *buttons("previous_scene", "next_scene", "edit_lesson", "close_lesson"),
            gap=4,
        )
        self.setLayout(box := column(top, self.text, self._editor, gap=2))
        box.setContentsMargins(12, 6, 10, 8)

    def refresh(self, lesson: OpenLesson) -> None:
        scene = lesson.scene
        unsaved = "" if lesson.is_saved else " (not saved)"
        self.title.show_text(
            scene.title if scene and not lesson.is_editing else lesson.name + unsaved
        )
        self.place.setText(
            f"{lesson.place + 1} of {len(lesson.scenes)}  "
            if scene
            else "Set the window up as you want it, then press Add scene.  "
        )
        self.text.setText(_shortened(scene.text) if scene else "")
        self.text.setVisible(bool(self.text.text()) and not lesson.is_editing)
        if scene and lesson.is_editing and _shortened(scene.text) != scene.text.strip():
            self.place.setText("The text is too long to be shown whole.  ")
        self._editor.setVisible(lesson.is_editing)
        if lesson.is_editing:
            self._refresh_editor(lesson)

    def _refresh_editor(self, lesson: OpenLesson) -> None:
        fields = self.scenes, self.title_field, self.text_field
        titles = [f"{n}  {scene.title}" for n, scene in enumerate(lesson.scenes, start=1)]
        title, text = (lesson.scene.title, lesson.scene.text) if lesson.scene else ("", "")
        for field in fields:
            field.blockSignals(True)
            field.setEnabled(lesson.scene is not None)
        if titles != [self.scenes.item(i).text() for i in range(self.scenes.count())]:
            self.scenes.clear()
            self.scenes.addItems(titles)
        self.scenes.setCurrentRow(lesson.place)
        if title != self.title_field.text():
            self.title_field.setText(title)
        if text != self.text_field.toPlainText():
            self.text_field.setPlainText(text)
        for field in fields:
            field.blockSignals(False)

    def start_typing(self) -> None:
        self.title_field.setFocus()
        self.title_field.selectAll()

    def _reword(self) -> None:
        presenting.reword(self.session, self.title_field.text(), self.text_field.toPlainText())


def _shortened(text: str) -> str:
    whole = text.strip()
    shown = "\n".join(whole[:LONGEST_TEXT].split("\n")[:MOST_LINES])
    return shown + "…" * (shown != whole)
