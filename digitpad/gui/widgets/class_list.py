"""Choosing a collection and one of its classes, and naming both in place."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QMenu,
    QToolButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from digitpad.data.collection import LONGEST_TITLE
from digitpad.data.store import MY_DIGITS
from digitpad.gui.kit.layout import (
    action_button,
    choice,
    column,
    named,
    offer,
    plain_tip,
    row,
    tool_button,
    yielding,
)
from digitpad.gui.kit.messages import complaints
from digitpad.gui.kit.theme import colours
from digitpad.gui.widgets.example_list import thumbnail
from digitpad.gui.workspace import Workspace
from digitpad.state import collecting

LABEL = Qt.ItemDataRole.UserRole


class ClassList(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.session, actions = workspace.session, workspace.actions
        self._listed: object = None
        self.collections = yielding(choice("The collection", ()))
        self.collections.activated.connect(self._pick_collection)
        self.title = yielding(named(QLineEdit(maxLength=LONGEST_TITLE), "The collection's name"))
        self.title.editingFinished.connect(self._take_title)
        self.title.hide()
        more = named(tool_button(), "Rename, delete, import or export the collection")
        more.setText("•••")
        more.setMenu(menu := QMenu(more))
        menu.addActions(
            [actions[n] for n in ("rename_collection", "delete_collection", "import", "export")]
        )

        self.tree = QTreeWidget(columnCount=2)
        self.tree.setHeaderHidden(True)
        self.tree.setRootIsDecorated(False)
        self.tree.setAccessibleName("The classes. Double-click one to rename it")
        self.tree.setUniformRowHeights(True)
        self.tree.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.tree.setEditTriggers(QTreeWidget.EditTrigger.NoEditTriggers)
        self.tree.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        header = self.tree.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.currentItemChanged.connect(self._pick_class)
        self.tree.itemDoubleClicked.connect(lambda *_: actions["rename_class"].trigger())
        # Queued, because renaming fills the list afresh, and its editor is still closing.
        self.tree.itemDelegate().closeEditor.connect(
            self._take_label, Qt.ConnectionType.QueuedConnection
        )
        self.tree.itemChanged.connect(self._note_label)
        self._typed: tuple[str, str] | None = None

        new, load, add, rename, merge, delete = (
            action_button(actions[name])
            for name in (
                *("add_collection", "import"),
                *("add_class", "rename_class", "merge_class", "delete_class"),
            )
        )
        for one in (more, merge):
            one.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._tools = QWidget()
        self._tools.setLayout(row(add, rename, merge, delete, None, gap=3))
        top = row((self.collections, 1), (self.title, 1), more, gap=3)
        self.setLayout(column(top, row(new, load, None, gap=3), (self.tree, 1), self._tools, gap=6))

    def rename_collection(self) -> None:
        self.title.setText(collecting.current(self.session).name)
        self.collections.hide()
        self.title.show()
        self.title.selectAll()
        self.title.setFocus()

    def rename_class(self) -> None:
        self.refresh()
        if item := self.tree.currentItem():
            self.tree.editItem(item, 0)

    def refresh(self) -> None:
        session, side = self.session, 2 * self.fontMetrics().height()
        shelf, name = session.taught.shelf, collecting.current(session).name
        titles = {one: "My digits" if one == MY_DIGITS else one for one in shelf.collections}
        offer(self.collections, titles, name)
        self._tools.setVisible(name != MY_DIGITS)
        self.tree.blockSignals(True)
        if self._listed != (shelf, name, colours(), side):
            self._listed = shelf, name, colours(), side
            self.tree.setIconSize(QSize(side, side))
            self.tree.setColumnWidth(1, self.fontMetrics().horizontalAdvance("10,000"))
            self._fill()
        labels, label = list(collecting.classes_of(session)), collecting.class_in_hand(session)
        if label is not None:
            self.tree.setCurrentItem(self.tree.topLevelItem(labels.index(label)))  # type: ignore[arg-type]
        self.tree.blockSignals(False)

    def _fill(self) -> None:
        """The rows are used again, so the list stays where it was scrolled to."""
        classes = collecting.classes_of(self.session)
        while self.tree.topLevelItemCount() > len(classes):
            self.tree.takeTopLevelItem(len(classes))
        for place, (label, examples) in enumerate(classes.items()):
            item = self.tree.topLevelItem(place) or QTreeWidgetItem(self.tree)
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            item.setData(0, LABEL, label)
            item.setText(0, label)
            item.setToolTip(0, plain_tip(label))
            item.setIcon(0, thumbnail(examples[-1].image if examples else None))
            item.setText(1, f"{len(examples):,}")
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)

    def _pick_collection(self) -> None:
        self.session.update(collection=self.collections.currentData(), practised="")

    def _pick_class(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self.session.update(practised=item.data(0, LABEL))

    def _note_label(self, item: QTreeWidgetItem) -> None:
        self._typed = item.data(0, LABEL), item.text(0)

    def _take_label(self) -> None:
        typed, self._typed, self._listed = self._typed, None, None
        if typed and typed[0] in collecting.classes_of(self.session):
            with complaints(self):
                collecting.rename_class(self.session, *typed)
        self.session.changed()

    def _take_title(self) -> None:
        if not self.collections.isHidden():  # hiding the field finishes its editing again
            return
        self.collections.show()
        self.title.hide()
        with complaints(self):
            collecting.rename_collection(self.session, self.title.text())
