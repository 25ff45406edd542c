"""Saving the students' copy of an exercise."""

from PySide6.QtWidgets import QMessageBox, QWidget

from vsvm_gui.errors import InputError
from vsvm_gui.files import is_same_file
from vsvm_gui.scene.file import SUFFIX, save_scene
from vsvm_gui.scene.sharing import shared, unseen_columns
from vsvm_gui.ui.document import Document
from vsvm_gui.ui.file_dialogs import ask_save_path
from vsvm_gui.ui.saving.scene_files import SceneFiles
from vsvm_gui.ui.teaching.consent import may_share
from vsvm_gui.ui.text import message_box

Button = QMessageBox.StandardButton


def hand_out(parent: QWidget, document: Document, files: SceneFiles, is_solved: bool) -> None:
    if is_solved:
        text = "The scene meets all its goals already, so the students would get your solution. Hand it out?"
        box = message_box(parent, text, QMessageBox.Icon.Question)
        box.setStandardButtons(Button.Yes | Button.Cancel)
        box.setDefaultButton(Button.Cancel)
        if box.exec() != Button.Yes:
            return
    if not may_share(parent, unseen_columns([document.scene])):
        return
    if path := ask_save_path(parent, "Hand Out", files.beside(f"-hand-out{SUFFIX}"), f"Scenes (*{SUFFIX})"):
        try:
            if document.path and is_same_file(path, document.path):
                raise InputError(f"{path.name} is your own copy. Give the students' copy another name.")
            save_scene(shared(files.framed_scene()), path)
        except InputError as error:
            files.complain(error)
        else:
            files.written.emit(path)
