"""Voilà, set up for one teacher's computer."""

import logging
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

import nbformat
from tornado.ioloop import PeriodicCallback
from traitlets.config import Config
from voila.app import Voila

from ordteach.lab.connection import NoDelayConnection
from ordteach.lab.server import check_port, prepare_kernels
from ordteach.projector.deck import deck
from ordteach.text import say


class Projector(Voila):
    show_in_browser = True

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths.insert(0, str(Path(__file__).parent / "page"))

    def listen(self) -> None:
        # On Windows an idle loop notices Ctrl-C only when something wakes it.
        PeriodicCallback(lambda: None, 1000).start()
        super().listen()

    def launch_browser(self) -> None:
        """Called once the port is known. Voilà's own leaves the token out of the address."""
        address = f"{self.connection_url}?token={self.identity_provider.token}"
        print(
            say(
                f"放映地址（按 Ctrl-C 结束）：\n{address}",
                f"The slides are at this address until you press Ctrl-C:\n{address}",
            ),
            flush=True,
        )
        if self.show_in_browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()


def _set_xsrf_cookie(request: Any, **_: Any) -> None:
    """Without it, a closing page's request to stop its kernel is refused."""
    request.xsrf_token  # noqa: B018, reading it sets the cookie


def serve(lesson: Path, browser: bool, port: int | None) -> None:
    """Serve the slides on this computer only, behind a token, until Ctrl-C."""
    check_port(port)
    notebook = deck(lesson)
    prepare_kernels(notebook.metadata.deck.language)
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    config = Config()
    config.VoilaExecutor.allow_errors = True
    config.VoilaConfiguration.prelaunch_hook = _set_xsrf_cookie
    # For the kernel of a page that is closed before it has loaded.
    config.MappingKernelManager.cull_idle_timeout = 60
    config.MappingKernelManager.cull_interval = 10
    config.VoilaConfiguration.allow_template_override = "NO"
    config.VoilaConfiguration.extension_allowlist = [
        "@jupyter-widgets/jupyterlab-manager",
        "@voila-dashboards/widgets-manager8",
    ]
    # Windows cannot remove the folder while a kernel that is still stopping stands in it.
    with TemporaryDirectory(prefix="ordteach-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "slides.ipynb")
        nbformat.write(notebook, path)
        app = Projector(
            config=config,
            ip="127.0.0.1",
            port=port or 8866,
            auto_token=True,
            kernel_websocket_connection_class=NoDelayConnection,
            # Voilà would run a voila.py that it found in the current folder.
            config_file_paths=[],
            connection_dir_root=folder,
            log_level="ERROR",
        )
        app.show_in_browser = browser
        app.initialize([str(path)])
        app.start()
