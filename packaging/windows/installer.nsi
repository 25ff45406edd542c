; Installs for the current user alone, so it needs no administrator. /S is silent; /D=FOLDER must come last.
Unicode true
; Debian's NSIS can make a 64-bit installer, which is all that a 64-bit Wine runs.
!if /FileExists "${NSISDIR}\Stubs\zlib-amd64-unicode"
    Target amd64-unicode
!endif
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor zlib

!include MUI2.nsh
!include LogicLib.nsh
!include WinVer.nsh
!include x64.nsh

!define NAME "VSVM Lab"
!define PROGRAM "$INSTDIR\${NAME}.exe"
!define CLASSES "Software\Classes"
!define APP_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\VSVMLab"

Name "${NAME}"
OutFile "dist\vsvm-lab-${VERSION}-windows-x64-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${APP_KEY}" InstallLocation
BrandingText "${NAME} ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileDescription "${NAME} installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON "build\windows\freeze\vsvm\vsvm.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Refuse reason
    MessageBox MB_ICONSTOP "${reason}" /SD IDOK
    SetErrorLevel 2
    Quit
!macroend

; Windows lets nobody write to a program that is running.
!macro RefuseIfRunning file
    ${If} ${FileExists} "${file}"
        ClearErrors
        FileOpen $0 "${file}" a
        ${If} ${Errors}
            !insertmacro Refuse "Close ${NAME}, and try again."
        ${EndIf}
        FileClose $0
    ${EndIf}
!macroend

; By name, because the user may keep scenes in the same folder.
!macro RemoveProgram
    !insertmacro RefuseIfRunning "${PROGRAM}"
    !insertmacro RefuseIfRunning "$INSTDIR\vsvm.exe"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    Delete "${PROGRAM}"
    Delete "$INSTDIR\vsvm.exe"
    RMDir /r "$LOCALAPPDATA\vsvm-lab\Cache"
!macroend

!macro Associate SUFFIX TYPE KIND
    WriteRegStr HKCU "${CLASSES}\.${SUFFIX}" "" "${TYPE}"
    WriteRegStr HKCU "${CLASSES}\${TYPE}" "" "${NAME} ${KIND}"
    WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

!macro Dissociate SUFFIX TYPE
    ReadRegStr $0 HKCU "${CLASSES}\.${SUFFIX}" ""
    ${If} $0 == "${TYPE}"
        DeleteRegKey HKCU "${CLASSES}\.${SUFFIX}"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${TYPE}"
!macroend

!macro AnnounceAssociations
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
    ${OrIfNot} ${RunningX64}
        !insertmacro Refuse "${NAME} needs 64-bit Windows 10 or later."
    ${EndIf}
FunctionEnd

Section
    ${If} ${FileExists} "$INSTDIR\_internal\vsvm_gui\*.*"
        !insertmacro RemoveProgram
    ${ElseIf} ${FileExists} "$INSTDIR\_internal\*.*"
    ${OrIf} ${FileExists} "$INSTDIR\licences\*.*"
        ; Uninstalling would take these with it.
        !insertmacro Refuse "$INSTDIR holds the files of another program. Choose another folder."
    ${EndIf}
    SetOutPath "$INSTDIR"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    File /r "build\windows\dist\vsvm-lab\*"

    ; The shortcut starts in this folder, so scenes are first offered a place there.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"
    !insertmacro Associate "vsvm" "VSVMLab.Scene" "scene"
    !insertmacro Associate "vsvmlesson" "VSVMLab.Lesson" "lesson"
    !insertmacro AnnounceAssociations

    WriteRegStr HKCU "${APP_KEY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${APP_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${APP_KEY}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${APP_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${APP_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegStr HKCU "${APP_KEY}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
    WriteRegDWORD HKCU "${APP_KEY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${APP_KEY}" NoModify 1
    WriteRegDWORD HKCU "${APP_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\${NAME}.lnk"

    !insertmacro Dissociate "vsvm" "VSVMLab.Scene"
    !insertmacro Dissociate "vsvmlesson" "VSVMLab.Lesson"
    DeleteRegKey HKCU "${APP_KEY}"
    !insertmacro AnnounceAssociations

    ; An unsaved scene is the user's work, and keeps this folder alive.
    Delete "$LOCALAPPDATA\vsvm-lab\preferences.ini"
    Delete "$LOCALAPPDATA\vsvm-lab\vsvm.log*"
    RMDir "$LOCALAPPDATA\vsvm-lab\autosave"
    RMDir "$LOCALAPPDATA\vsvm-lab"
SectionEnd
