; Installs for one user, and so needs no administrator. Define VERSION, STAGE (the folder to install) and OUTPUT.
Target amd64-unicode
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Tabwarden"
!define MUI_ICON tabwarden.ico
!define MUI_UNICON tabwarden.ico
!define MUI_FINISHPAGE_RUN "$INSTDIR\bin\tabwarden.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Your profiles, caches and journals stay on this computer."
!include MUI2.nsh

Name Tabwarden
OutFile "${OUTPUT}"
; There is no page to choose another, so that the uninstaller's folders hold nothing of anybody else's.
InstallDir "$LOCALAPPDATA\Programs\Tabwarden"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Tabwarden
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey FileDescription "Installs Tabwarden"
VIAddVersionKey LegalCopyright "The Tabwarden maintainers"

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be deleted, and its libraries must not be replaced under it.
!macro RemovePrograms
    retry:
    ClearErrors
    Delete "$INSTDIR\bin\tabwarden.exe"
    Delete "$INSTDIR\bin\tabwarden-cli.exe"
    IfErrors 0 removed
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Tabwarden is running. Close it, and try again." /SD IDCANCEL IDRETRY retry
    Abort
    removed:
    RMDir /r "$INSTDIR\bin"
    RMDir /r "$INSTDIR\docs"
    RMDir /r "$INSTDIR\licences"
!macroend

Section
    IfFileExists "$INSTDIR\uninstall.exe" 0 fresh
    !insertmacro RemovePrograms
    fresh:
    SetOutPath "$INSTDIR"
    File /r "${STAGE}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Tabwarden.lnk" "$INSTDIR\bin\tabwarden.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Tabwarden
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\bin\tabwarden.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The Tabwarden maintainers"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemovePrograms
    Delete "$INSTDIR\NOTICES"
    Delete "$INSTDIR\README.md"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Tabwarden.lnk"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
