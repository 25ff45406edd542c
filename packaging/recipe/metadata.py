"""What Windows and macOS are told about the app."""

from vsvm_gui import __version__

MACOS_IDENTIFIER = "vsvm-lab.app"
# Each kind of file, with its suffix and the type that it conforms to.
_FILE_TYPES = {"scene": ("vsvm", "public.json"), "lesson": ("vsvmlesson", "public.plain-text")}

# A double-clicked file then arrives as a QFileOpenEvent, which ui/application.py handles.
MACOS_PROPERTIES = {
    "CFBundleVersion": __version__,
    "LSMinimumSystemVersion": "14.0",  # that of PySide6
    "LSApplicationCategoryType": "public.app-category.education",
    "NSHighResolutionCapable": True,
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": f"VSVM Lab {kind}",
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [f"vsvm-lab.{kind}"],
        }
        for kind in _FILE_TYPES
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": f"vsvm-lab.{kind}",
            "UTTypeDescription": f"VSVM Lab {kind}",
            "UTTypeConformsTo": [parent],
            "UTTypeTagSpecification": {
                "public.filename-extension": [suffix],
                "public.mime-type": f"application/x-vsvm-{kind}",
            },
        }
        for kind, (suffix, parent) in _FILE_TYPES.items()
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
