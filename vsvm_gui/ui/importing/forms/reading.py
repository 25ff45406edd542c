"""How to read the table, and what part each column has."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QWidget

from vsvm_gui.data.tables.column import Column
from vsvm_gui.data.tables.formats.delimited import SEPARATORS
from vsvm_gui.data.tables.records import Part
from vsvm_gui.data.tables.table import MissingCode, ReadOptions, StatedPart, Table
from vsvm_gui.ui.importing.forms.menu import Form, Menu
from vsvm_gui.ui.text import describe, plain_label

PART_TITLES: dict[Part, str] = {
    "value": "value",
    "category": "category",
    "lower": "lower bound",
    "upper": "upper bound",
    "error": "± error",
    "above": "error above",
    "below": "error below",
    "label": "label",
    "id": "ID",
}
_ALONE = ("value", "category", "label", "id")
_ENCODINGS = {
    "utf-8": "Unicode",
    "utf-16": "Unicode",
    "cp1252": "Western",
    "mac_roman": "Western, Mac",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "koi8_r": "Cyrillic",
    "cp866": "Cyrillic, DOS",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
}


class _CodesEdit(QLineEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter ends the typing, and does not go on to press Import."""
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.accept()


class ReadForm(Form):
    codes_changed = Signal()  # unlike `changed`, it leaves the columns as they are

    def __init__(self, is_file: bool) -> None:
        super().__init__()
        self.sheet = self.added("Shee&t", Menu("Sheet", "The workbook's sheet."))
        self.separator = self.added(
            "&Separator", Menu("Separator", "What stands between two cells.", SEPARATORS.items(), "Guess")
        )
        marks, answers = [("point", "."), ("comma", ",")], [("yes", True), ("no", False)]
        self.decimal = self.added("&Decimal mark", Menu("Decimal mark", "As in 1.5 or 1,5.", marks, "Guess"))
        self.header = self.added(
            "&Header", Menu("Header", "Whether a row names the columns.", answers, "Guess")
        )
        encodings = [(f"{script} ({name})", name) for name, script in _ENCODINGS.items()]
        self.encoding = self.added(
            "E&ncoding", Menu("Encoding", "Choose another if letters look wrong.", encodings, "Guess")
        )
        self.missing = _CodesEdit(placeholderText="such as 999; unknown; glucose=0")
        describe(self.missing, "Missing values", "Codes that mark a gap, in all columns or as COLUMN=CODE.")
        self.missing.editingFinished.connect(self._take_codes)
        self.rows.addRow("Missing &values", self.missing)
        self._codes: tuple[MissingCode, ...] = ()
        self.rows.setRowVisible(self.sheet, False)
        self.rows.setRowVisible(self.encoding, is_file)

    def options(self, parts: tuple[StatedPart, ...]) -> ReadOptions:
        menus = (self.separator, self.decimal, self.header, self.sheet, self.encoding)
        separator, decimal, header, sheet, encoding = (menu.value for menu in menus)
        return ReadOptions(separator, decimal, header, sheet, encoding, parts, self._codes)

    def _take_codes(self) -> None:
        codes = tuple(MissingCode.of(text) for text in self.missing.text().split(";") if text.strip())
        if codes != self._codes:
            self._codes = codes
            self.codes_changed.emit()

    def show_sheets(self, sheets: tuple[str, ...], sheet: str | None) -> None:
        self.sheet.offer((name, name) for name in sheets)
        self.sheet.choose(sheet)
        self.rows.setRowVisible(self.sheet, bool(sheets))

    def show_table(self, table: Table) -> None:
        """Show what was guessed, and hide what the format has no use for."""
        found = table.read_as
        self.show_sheets(table.sheets, found.sheet)
        guessed = {
            self.separator: found.separator,
            self.decimal: found.decimal or ".",
            self.header: found.header,
            self.encoding: found.encoding,
        }
        for menu, value in guessed.items():
            self.rows.setRowVisible(menu, value is not None)
            menu.show_default(menu.title_of(value) or str(value))


class PartRow(QWidget):
    """Reads as a sentence: Column "a" is the lower bound, with "b"."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._table: Table | None = None
        self._stated: dict[str, StatedPart] = {}
        self.column = Menu("Column", "The column whose part is shown. A click in the table chooses it too.")
        self.part = Menu("Part", "What the column is for. An ID is never a feature.", default="Guess")
        self.partner = Menu("Partner", "The other bound, or the value of the error.", default="Guess")
        self._joint = plain_label("with", wrap=False)
        title = plain_label("&Column", wrap=False)
        title.setBuddy(self.column)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (
            title,
            self.column,
            plain_label("is", wrap=False),
            self.part,
            self._joint,
            self.partner,
        ):
            row.addWidget(widget, isinstance(widget, Menu))
        self.column.currentIndexChanged.connect(self._show_column)
        self.part.activated.connect(self._state)
        self.partner.activated.connect(self._state)

    @property
    def parts(self) -> tuple[StatedPart, ...]:
        return tuple(self._stated.values())

    def forget(self) -> None:
        """The table is read another way, and may have other columns."""
        self._stated = {}

    def show_table(self, table: Table) -> None:
        self._table = table
        self.partner.offer((column.name, column.name) for column in table.columns if column.is_numeric)
        self.column.offer((column.name, column.name) for column in table.columns)

    def _show_column(self, place: int) -> None:
        if self._table is None or place < 0:
            return
        column = self._table.columns[place]
        stated, part = self._stated.get(column.name), self._table.parts[column]
        may_join = column.is_numeric or part == "category"
        self.part.offer((title, each) for each, title in PART_TITLES.items() if may_join or each in _ALONE)
        self.part.choose(stated and stated.part)
        self.part.show_default(PART_TITLES[part])
        self.partner.choose(stated and stated.partner)
        self.partner.show_default(_partner_name(self._table, column))
        self._joint.setText("with" if part in ("lower", "upper") else "of")
        for widget in (self._joint, self.partner):
            widget.setVisible(part not in _ALONE)

    def _state(self) -> None:
        assert self._table is not None
        name, part, partner = self.column.value, self.part.value, self.partner.value
        if self.sender() is self.partner:
            part = self._table.parts[self._table.column(name)]
        self._stated.pop(name, None)
        if part:
            self._stated[name] = StatedPart(name, part, None if part in _ALONE else partner)
        self.changed.emit()


def _partner_name(table: Table, column: Column) -> str:
    columns = next((measure.columns for measure in table.measures if column in measure.columns), ())
    return next((other.name for other in columns if other is not column), "")
