"""The Qt application around the window: opening the library, and going on after an unexpected error."""

import gc
import os
import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QMessageLogContext, QObject, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from swdesk.core.error_log import log_error
from swdesk.core.errors import UserError
from swdesk.library import Library, library_path
from swdesk.library.lookup import find_sheet
from swdesk.store.errors import DamagedLibraryError, read_only_fault
from swdesk_ui.launch import no_window
from swdesk_ui.safety.automatic_backups import AutomaticBackups
from swdesk_ui.themes import QT_ARGUMENTS, apply_theme
from swdesk_ui.widgets.basics import label
from swdesk_ui.widgets.dialogs import Dialog
from swdesk_ui.window.main_window import MainWindow

_OBJECTS_BETWEEN_COLLECTIONS = 2000


class Application(QObject):
    """Shows the window, or else a dialog that says why the library cannot be opened."""

    def __init__(self) -> None:
        super().__init__()
        self.window: MainWindow | None = None
        self.dialog: Dialog | None = None
        self.backups: AutomaticBackups | None = None
        self._error_on_show = False

    def open(self, sheet_id: str = "", library: Library | None = None) -> None:
        try:
            # SQLite would open it, but that connection could never save an edit, even once the file was put right.
            if fault := read_only_fault(library_path()):
                raise fault
            self.window = open_window(library or Library(), sheet_id)
        except DamagedLibraryError as error:
            self.offer_recovery(str(error))
        except UserError as error:
            apply_theme("system")
            self.dialog = Dialog(None, "The library cannot be opened", label(str(error), wrap=True))
            self.dialog.show()
        else:
            self.backups = AutomaticBackups(self.window.desk)
            self.backups.damage_found.connect(self.offer_recovery)

    def close(self) -> None:
        if self.backups:
            self.backups.finish()
        if self.window:
            self.window.shut()
        self.window = self.backups = None

    def offer_recovery(self, cause: str) -> None:
        from swdesk_ui.safety.recovery import recovery_dialog

        apply_theme("system")
        self.dialog = recovery_dialog(library_path(), cause, self.open)
        self.dialog.show()
        self.close()

    def report(self, _kind: type[BaseException], error: BaseException, _trace: TracebackType | None) -> None:
        """For `sys.excepthook`."""
        if isinstance(error, UserError) and self.window:
            self.window.desk.warned.emit(str(error))
            return
        log = log_error(error, library_path())
        # An error in a paint or a timer would otherwise open dialogs without end.
        if not self._error_on_show:
            self._error_on_show = True
            words = f"swdesk goes on, and your earlier edits are saved.\n\n{error!r:.300}\n\nDetails are in {log}"
            self.dialog = Dialog(self.window, "Something went wrong", label(words, wrap=True))
            self.dialog.finished.connect(self._error_seen)
            self.dialog.show()

    def _error_seen(self) -> None:
        self._error_on_show = False


def open_window(library: Library, sheet_id: str) -> MainWindow:
    try:
        window = MainWindow(library, sheet_id=sheet_id)
    except BaseException:
        library.close()
        raise
    window.show()
    return window


def run(name: str | None, screenshot: Path | None) -> int:
    library, sheet_id = _find(name) if name else (None, "")
    qt = QApplication.instance() or _start_qt()
    if screenshot:
        window = open_window(library or Library(), sheet_id)
        qt.processEvents()
        saved = window.grab().save(str(screenshot), "PNG")
        window.shut()
        if not saved:
            raise UserError(f"Cannot write {screenshot}.")
        return 0
    application = Application()
    application.open(sheet_id, library)
    resume_collecting()
    sys.excepthook = application.report
    # Every edit is already saved, so Ctrl+C in the terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    qt.exec()
    opened = application.window is not None
    application.close()
    return 0 if opened else 1


def resume_collecting() -> None:
    """The command line put garbage collection off for start-up. Closed tabs should be freed promptly, and what
    start-up made need never be searched."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def _find(name: str) -> tuple[Library, str]:
    library = Library()
    try:
        return library, find_sheet(library, name)
    except UserError:
        library.close()
        raise


def _start_qt() -> QApplication:
    def leave_before_qt_aborts(kind: QtMsgType, _context: QMessageLogContext, _message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            cause = "The display cannot be reached, or a system library that the README lists is missing."
            print(f"swdesk: {no_window(cause)}", file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(leave_before_qt_aborts)
    application = QApplication(QT_ARGUMENTS)
    qInstallMessageHandler(None)
    application.setDesktopFileName("swdesk")
    return application
