import runpy

import pytest


def test_every_folder_of_modules_is_a_package_and_so_reaches_the_wheel(pytestconfig):
    folders = {file.parent for file in (pytestconfig.rootpath / "vsvm_gui").rglob("*.py")}
    assert [folder for folder in folders if not (folder / "__init__.py").exists()] == []


@pytest.mark.parametrize(
    ("place", "is_kept"),
    [
        ("PySide6/Qt/lib/libQt6Core.so.6", True),
        ("PySide6/Qt6Widgets.dll", True),
        ("PySide6/QtCore.pyd", True),
        ("PySide6/Qt/lib/QtGui.framework/Versions/A/QtGui", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("matplotlib/mpl-data/fonts/ttf/DejaVuSans.ttf", True),
        ("vsvm_gui/resources/examples/iris.vsvm", True),
        ("PySide6/Qt6VirtualKeyboard.dll", False),
        ("PySide6/Qt/lib/libQt6WaylandCompositor.so.6", False),
        ("PySide6/Qt/lib/QtQml.framework/Resources/Info.plist", False),
        ("QtQml", False),
        ("PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so", False),
        ("pulp/solverdir/cbc/linux/i64/cbc", False),
        ("sklearn/datasets/tests/data/svmlight_invalid.txt", False),
        ("icuuc.dll", False),
        ("ucrtbase.dll", False),
    ],
)
def test_what_a_bundle_keeps(pytestconfig, place, is_kept):
    trimming = runpy.run_path(str(pytestconfig.rootpath / "packaging" / "recipe" / "trimming.py"))
    assert trimming["is_wanted"](place) == is_kept
