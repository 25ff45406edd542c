"""The words of a lesson or an exercise, with their formulas."""

import math
import re
from dataclasses import replace

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFontInfo,
    QImage,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from vsvm_gui.errors import InputError
from vsvm_gui.scene.formulas import Formula, as_typed
from vsvm_gui.scene.lessons.markup import FORMULA_MARK, split_formulas
from vsvm_gui.ui.lettering import rings_path

_Feature = QTextDocument.MarkdownFeature
_Alignment = QTextCharFormat.VerticalAlignment
_RESTYLING = (QEvent.Type.FontChange, QEvent.Type.PaletteChange, QEvent.Type.DevicePixelRatioChange)
_UNBROKEN = re.compile(r" (?== )|(?<= =) |(?<=\(\d,) ")  # "C = 3" and "(2, 3)" stay on one line


def formula_path(formula: Formula) -> QPainterPath:
    """In font sizes, from its baseline. A bad formula raises InputError."""
    from vsvm_gui.export.text.outline import text_outline

    return rings_path(text_outline(rf"\({formula.latex}\)").rings)


def _set_apart(text: str, formulas: list[Formula], line_break: str) -> tuple[str, list[Formula]]:
    """A displayed formula stands alone. Each takes in its full stop, or a line could break before that."""
    placed: list[Formula] = []

    def place(mark: re.Match[str]) -> str:
        before, stop, after = mark.groups()
        formula = formulas[len(placed)]
        placed.append(replace(formula, latex=formula.latex + (stop and rf"\text{{{stop}}}")))
        return (
            (line_break + FORMULA_MARK + line_break) if formula.is_display else before + FORMULA_MARK + after
        )

    return re.sub(rf"(\s*){FORMULA_MARK}([.,;:?]?)(\s*)", place, text).strip("\n"), placed


class RichText(QWidget):
    """Shows no HTML, link or image of the author's, so a lesson can reach neither a file nor the network."""

    def __init__(self, *, is_bold: bool = False) -> None:
        super().__init__()
        self._is_bold = is_bold
        self.source, self._markdown = "", False
        self.problems: list[str] = []  # one for each formula that is shown as its source
        self.document = QTextDocument(self, documentMargin=0, undoRedoEnabled=False)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.hide()

    def show_text(self, text: str, markdown: bool) -> None:
        """Without `markdown` every character is shown as it is."""
        self._show(text if markdown else as_typed(text), markdown)

    def show_typed(self, text: str) -> None:
        """With formulas, but no Markdown."""
        self._show(text, markdown=False)

    def _show(self, text: str, markdown: bool) -> None:
        """Without any text it takes no room."""
        if (text, markdown) != (self.source, self._markdown):
            self.source, self._markdown = text, markdown
            self._build()
        self.setVisible(bool(text))

    def heightForWidth(self, width: int) -> int:
        self.document.setTextWidth(width)
        return math.ceil(self.document.size().height())

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def event(self, event: QEvent) -> bool:
        if event.type() in _RESTYLING and self.source:
            self._build()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.document.setTextWidth(self.width())
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette = self.palette()
        with QPainter(self) as painter:
            self.document.documentLayout().draw(painter, context)

    def _build(self) -> None:
        document, self.problems = self.document, []
        document.clear()
        font = self.font()
        font.setBold(self._is_bold)
        document.setDefaultFont(font)
        document.setIndentWidth(1.3 * self.fontMetrics().height())
        marked = split_formulas(self.source, is_markdown=self._markdown)
        text, formulas = _set_apart(*marked, "\n\n" if self._markdown else "\n")
        if self._markdown:
            features = _Feature.MarkdownDialectCommonMark | _Feature.MarkdownNoHTML
            document.setMarkdown(_UNBROKEN.sub("\xa0", text), features)
            self._drop_images_and_links()
        else:
            document.setPlainText(text)
        for number, formula in enumerate(formulas):
            if not (cursor := document.find(FORMULA_MARK)).isNull():
                self._insert_formula(cursor, formula, f"formula:{number}")
        self.setAccessibleName(self.source)
        self.updateGeometry()
        self.update()

    def _drop_images_and_links(self) -> None:
        while not (cursor := self.document.find("\ufffc")).isNull():
            cursor.removeSelectedText()
        cursor, unlinked = QTextCursor(self.document), QTextCharFormat()
        unlinked.setAnchor(False)
        unlinked.setFontUnderline(False)
        unlinked.setForeground(self.palette().text())
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.mergeCharFormat(unlinked)

    def _insert_formula(self, cursor: QTextCursor, formula: Formula, name: str) -> None:
        try:
            image, alignment = self._formula_image(formula)
        except InputError as error:
            self.problems.append(str(error))
            cursor.insertText(re.sub(r"(?:\\text\{([.,;:?])\})?$", r"$\1", f"${formula.latex}", count=1))
            return
        self.document.addResource(QTextDocument.ResourceType.ImageResource.value, QUrl(name), image)
        shown, size = QTextImageFormat(), image.deviceIndependentSize()
        shown.setName(name)
        shown.setWidth(size.width())
        shown.setHeight(size.height())
        shown.setFont(self.font())
        shown.setVerticalAlignment(alignment)
        cursor.insertImage(shown)
        if formula.is_display:
            centred = QTextBlockFormat()
            centred.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            cursor.mergeBlockFormat(centred)

    def _formula_image(self, formula: Formula) -> tuple[QImage, _Alignment]:
        """Qt stands an image on the font's descent, or centres it. A deep formula is padded to be centred."""
        path, size = formula_path(formula), QFontInfo(self.font()).pixelSize()
        bounds = path.boundingRect()
        top = min(-1, math.floor(bounds.top() * size))
        bottom = max(self.fontMetrics().descent(), math.ceil(bounds.bottom() * size))
        is_deep = not formula.is_display and bottom > 1.5 * self.fontMetrics().descent()
        if is_deep:
            rise = self.fontMetrics().xHeight() // 2
            top, bottom = min(top, -bottom - rise), max(bottom, -top - rise)
        area = QRectF(bounds.left() * size - 1, top, math.ceil(bounds.width() * size) + 2, bottom - top)
        ratio = self.devicePixelRatioF()
        image = QImage((area.size() * ratio).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(ratio)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-area.topLeft())
            painter.scale(size, size)
            painter.fillPath(path, self.palette().text())
        return image, _Alignment.AlignMiddle if is_deep else _Alignment.AlignBaseline
