"""The side view of held-out and training errors: two curves over one parameter, or two tables over two."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from vsvm_gui.errors import InputError
from vsvm_gui.evaluation.folds import validation_input
from vsvm_gui.evaluation.tuning.grid import Cell, Grid, loss_text, search_grid
from vsvm_gui.evaluation.tuning.ladders import ladder, slider_ladder, tuned_parameters, usable_parameters
from vsvm_gui.evaluation.tuning.losses import LOSSES, usual_loss, with_rare_classes_weighed
from vsvm_gui.picture.theme import LIGHT, Theme
from vsvm_gui.picture.views.chart import Chart
from vsvm_gui.picture.views.errors import errors_chart
from vsvm_gui.scene import edits
from vsvm_gui.scene.automatic import Loss, Tuned
from vsvm_gui.scene.edits.automatic import remembered, with_axes_choices
from vsvm_gui.scene.model import Scene
from vsvm_gui.scene.parameters import PARAMETERS, ParameterName
from vsvm_gui.solution.model import Solution
from vsvm_gui.solution.problem import Problem
from vsvm_gui.solvers.monitor import Monitor, Progress
from vsvm_gui.solvers.time_left import TimeLeft
from vsvm_gui.ui.chart_view import ChartView
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.evaluation.loss_table import LossTable
from vsvm_gui.ui.importing.forms.menu import Menu
from vsvm_gui.ui.jobs import Job
from vsvm_gui.ui.text import describe, plain_label


@dataclass(frozen=True)
class _Request:
    scene: Scene  # with the two parameters at fixed values, so that moving their sliders changes nothing
    names: tuple[ParameterName, ...]
    needs_votes: bool

    def perform(self, monitor: Monitor) -> Grid:
        from vsvm_gui.evaluation.choosing.axes import search_folds

        problem, folds = Problem.of(self.scene), search_folds(self.scene, 0, monitor)
        ladders = {
            name: ladder(name, problem) if self.names[1:] else slider_ladder(name) for name in self.names
        }
        loss: Loss = "cost" if self.needs_votes else "error"
        return search_grid(folds, self.scene.model, ladders, monitor, loss=loss, with_training=True)


class ErrorsView(QWidget):
    opens_with_curves = False

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._theme = document, LIGHT
        self.grid: Grid | None = None  # for the present scene, and perhaps not complete
        self._request: _Request | None = None
        self._offered: object = None  # what the menus were filled for
        self._is_working, self._message, self._time_left = False, "", TimeLeft()
        self._job = Job()
        self._job.progressed.connect(self._show_progress)
        self._job.finished.connect(self._finish)
        self._job.failed.connect(self._fail)

        self.across = Menu("Across", "The parameter that rises to the right")
        self.up = Menu("Up", "The parameter that rises upwards")
        self.loss = Menu("Show", "What the cells count. Less is better.")
        self.held_out, self.training = (
            LossTable("Cross-validation", "held_out"),
            LossTable("Training", "training"),
        )
        self.curves, self._tables = ChartView("Training and held-out errors"), QWidget()
        self.tune_button, self.stop_button = QPushButton("Tune"), QPushButton("Cancel")
        describe(self.tune_button, "Tune", "Take the settings that have the star.")
        describe(self.stop_button, "Cancel or start again")
        self.status = plain_label(name="hint")
        self.status.setMinimumWidth(1)
        self._lay_out()
        for menu in (self.across, self.up):
            menu.activated.connect(self._part_menus)
        self.loss.activated.connect(self._ask)
        for table in (self.held_out, self.training):
            table.chosen.connect(self._take)
        self.tune_button.clicked.connect(self.tune)
        self.stop_button.clicked.connect(self._stop_or_start)

    def _lay_out(self) -> None:
        menus, buttons, column = QGridLayout(), QHBoxLayout(), QVBoxLayout(self)
        for title, menu, row, place, span in (
            ("Across", self.across, 0, 0, 1),
            ("Up", self.up, 0, 2, 1),
            ("Show", self.loss, 1, 0, 3),
        ):
            menus.addWidget(QLabel(title), row, place)
            menus.addWidget(menu, row, place + 1, 1, span)
            menus.setColumnStretch(place + 1, 1)
        column.setContentsMargins(0, 0, 4, 4)
        column.addLayout(menus)
        tables = QVBoxLayout(self._tables)
        tables.setContentsMargins(0, 0, 0, 0)
        for title, table in (("By cross-validation", self.held_out), ("Training", self.training)):
            tables.addWidget(QLabel(title))
            tables.addWidget(table, 1)
        tables.addStretch()
        column.addWidget(self._tables, 1)
        column.addWidget(self.curves, 1)
        buttons.addWidget(self.tune_button)
        buttons.addWidget(self.stop_button)
        buttons.addStretch()
        column.addLayout(buttons)
        column.addWidget(self.status)

    def refresh(self, theme: Theme, solution: Solution | None) -> None:
        self._theme = theme
        if self._request and self._request != self._wanted():
            self._forget()
        # The picture comes first, and a drag is left in peace.
        if solution and not self._document.in_gesture and self.isVisible():
            self._offer(solution.problem)
            self._ask()
        else:
            self._show()

    def chart(self) -> Chart:
        if self.grid is None or not self.grid.is_complete:
            raise InputError("The errors have not all been computed yet.")
        return errors_chart(self.grid, self.loss.value, self._best, self._document.scene.model)

    def tune(self) -> None:
        if (best := self._best) is not None:
            self._take(best)

    def hideEvent(self, event: QHideEvent) -> None:
        if self._is_working:
            self._forget()

    def showEvent(self, event: QShowEvent) -> None:
        if self._offered:
            self._ask()

    @property
    def _best(self) -> Cell | None:
        grid = self.grid
        return grid.chosen(self._tuning_loss) if grid and grid.is_complete and grid.cells else None

    @property
    def _tuning_loss(self) -> Loss:
        """The fewest wrong answers are had by giving none, so those are weighed against the unanswered."""
        return "error" if self.loss.value == "error" else "cost"

    def _offer(self, problem: Problem) -> None:
        model, names = problem.scene.model, usable_parameters(problem)
        has_boxes = bool((problem.sample_hi > problem.sample_lo).any())
        can_abstain = (model.abstains or has_boxes) and not problem.scene.is_regression
        if self._offered == (offered := (model.method, names, can_abstain)):
            return
        self._offered, entries = offered, [(PARAMETERS[name].symbol, name) for name in names]
        first, *second = tuned_parameters(model)
        self.across.offer(entries)
        self.across.choose(first)
        self.up.offer([*entries, ("Nothing: curves", None)])
        self.up.choose(next(iter([*second, *(name for name in names if name != first)]), None))
        if self.opens_with_curves:
            self.across.choose(tuned_parameters(model)[-1])
            self.up.choose(None)
        self.loss.offer((title, loss) for loss, title in LOSSES.items() if can_abstain or loss == "error")
        self.loss.choose(usual_loss(model))

    def _part_menus(self) -> None:
        """Choosing what the other menu has swaps the two."""
        if self.across.value == self.up.value:
            before = self._request.names if self._request else ()
            if len(before) == 2:
                self.across.choose(before[1])
                self.up.choose(before[0])
            else:
                self.up.choose(None)
        self._ask()

    def _wanted(self) -> _Request | None:
        scene = with_axes_choices(validation_input(with_rare_classes_weighed(self._document.scene)))
        names = tuple(name for name in (self.across.value, self.up.value) if name)
        if not names or not set(names) <= set(scene.model.parameters):
            return None
        highest: dict[str, Any] = {name: PARAMETERS[name].high for name in names}
        model = scene.model.changed(**highest)
        has_votes = self._request is not None and self._request.needs_votes
        request = _Request(replace(scene, model=model), names, True)
        # Votes that are there already serve the errors too.
        is_served = has_votes and request == self._request
        return _Request(request.scene, names, is_served or self.loss.value != "error")

    def _ask(self) -> None:
        if (request := self._wanted()) != self._request:
            self._forget()
            self._request = request
            self._start()
        self._show()

    def _start(self) -> None:
        if self._request:
            self._is_working, self._message, self._time_left = True, "Starting…", TimeLeft()
            self._job.start(self._request.perform)

    def _forget(self) -> None:
        self._job.cancel()
        self.grid, self._request, self._is_working, self._message = None, None, False, ""

    def _stop_or_start(self) -> None:
        if self._is_working:
            self._job.cancel()
            self._is_working, self._message = False, "Cancelled."
        else:
            self._start()
        self._show()

    def _show_progress(self, progress: Progress) -> None:
        if isinstance(progress.partial, Grid):
            self.grid = progress.partial
            parts = (f"{progress.done} of {progress.total} settings", self._time_left(progress))
            self._message = ", ".join(filter(None, parts))
            self._show()

    def _finish(self, grid: Grid) -> None:
        self.grid, self._is_working, self._message = grid, False, ""
        self._show()

    def _fail(self, error: Exception) -> None:
        self._is_working, self._message = False, str(error)
        self._show()

    def _take(self, cell: Cell) -> None:
        def taken(scene: Scene, grid: Grid) -> Scene:
            scene = edits.with_model(with_rare_classes_weighed(scene), **grid.settings(cell))
            return (
                remembered(scene, Tuned, grid.ladders, loss=self._tuning_loss)
                if cell == self._best
                else scene
            )

        if self.grid:
            self._document.edit(partial(taken, grid=self.grid))

    def _show(self) -> None:
        grid, best, model = self.grid, self._best, self._document.scene.model
        has_curves = self.up.value is None
        self.curves.setVisible(has_curves)
        self._tables.setHidden(has_curves)
        if has_curves:
            self.curves.show_theme(self._theme)
            self.curves.show_chart(errors_chart(grid, self.loss.value, best, model) if grid else Chart(()))
        for table in (self.held_out, self.training):
            if grid and not has_curves:
                table.show_grid(grid, self.loss.value, best, grid.cell_of(model), self._theme)
            else:
                table.clearContents()
        self.tune_button.setEnabled(best is not None)
        self.stop_button.setText("Cancel" if self._is_working else "Start again")
        self.stop_button.setVisible(self._is_working or self._message == "Cancelled.")
        self.status.setText(
            self._message or (_verdict(grid, self.loss.value, self._document.scene) if grid else "")
        )


class CurvesView(ErrorsView):
    """Opens on the parameter that sets the kernel's flexibility, where overfitting shows best."""

    opens_with_curves = True


def _verdict(grid: Grid, loss: Loss, scene: Scene) -> str:
    if not grid.cells:
        return f"No setting could be validated. {grid.failures[min(grid.failures)]}"
    constant = (
        loss_text(grid, loss, grid.constant_loss(loss)) + ", as the classes count equally" * grid.by_class
    )
    if not grid.beats_constant:
        may_shrink = "box_scale" not in grid.ladders and scene.trains_on_boxes
        return f"No setting errs clearly less than a constant ({constant}).{' Try Box size.' * may_shrink}"
    return (
        f"{'Click a cell' if len(grid.shape) > 1 else 'Move the slider'} to see a setting. "
        f"A constant would read {constant}. ★ is the smoothest of the best, and "
        "flatters itself: once you take it, the side panel gives a fair figure."
    )
