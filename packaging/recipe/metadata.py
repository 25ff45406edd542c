"""What Windows and macOS are told about the app."""

from vsvm_gui import __version__

MACOS_IDENTIFIER = "vsvm-lab.app"
_SCENE_TYPE = "vsvm-lab.scene"

# A double-clicked scene then arrives as a QFileOpenEvent, which ui/application.py handles.
MACOS_PROPERTIES = {
    "CFBundleVersion": __version__,
    "LSMinimumSystemVersion": "14.0",  # that of PySide6
    "LSApplicationCategoryType": "public.app-category.education",
    "NSHighResolutionCapable": True,
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "VSVM Lab scene",
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_SCENE_TYPE],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _SCENE_TYPE,
            "UTTypeDescription": "VSVM Lab scene",
            "UTTypeConformsTo": ["public.json"],
            "UTTypeTagSpecification": {
                "public.filename-extension": ["vsvm"],
                "public.mime-type": "application/x-vsvm-scene",
            },
        }
    ],
}


def windows_version(name: str) -> object:
    """The Details tab of an executable's properties."""
    from PyInstaller.utils.win32 import versioninfo as info  # imports only on Windows

    numbers = (*map(int, __version__.split(".")[:3]), 0)
    fields = {
        "ProductName": "VSVM Lab",
        "FileDescription": "VSVM Lab",
        "ProductVersion": __version__,
        "FileVersion": __version__,
        "OriginalFilename": f"{name}.exe",
    }
    english, unicode = 0x0409, 0x04B0
    table = info.StringTable(
        f"{english:04X}{unicode:04X}", [info.StringStruct(*field) for field in fields.items()]
    )
    return info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[
            info.StringFileInfo([table]),
            info.VarFileInfo([info.VarStruct("Translation", [english, unicode])]),
        ],
    )
