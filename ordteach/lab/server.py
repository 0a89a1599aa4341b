"""Starting JupyterLab for a learner."""

import os
from pathlib import Path

from ordteach.errors import DataError
from ordteach.lab.course import start_page
from ordteach.text import say


def check_port(port: int | None) -> None:
    if port is not None and not 0 < port < 65536:
        raise DataError(say("端口应在 1 到 65535 之间。", "A port is a number from 1 to 65535."))


def prepare_kernels(language: str) -> None:
    # A "python3" kernel registered by another installation would not have ordteach.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.environ["ORDTEACH_LANG"] = language


def run_lab(folder: Path, language: str, browser: bool = True, port: int | None = None) -> None:
    """Serve `folder` on this computer only, behind Jupyter's token, until Ctrl-C."""
    check_port(port)
    prepare_kernels(language)
    from jupyterlab.labapp import LabApp

    options = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.root_dir": folder.resolve(),
        "ServerApp.kernel_websocket_connection_class": "ordteach.lab.connection.NoDelayConnection",
        # In a container root is often the only user.
        "ServerApp.allow_root": True,
        "ServerApp.open_browser": browser,
        "LabApp.open_browser": browser,
        "LabApp.default_url": f"/lab/tree/{start_page(language)}",
        "LabApp.app_settings_dir": Path(__file__).parent / language,
        # The default manager lists extensions from the internet.
        "LabApp.extension_manager": "readonly",
    }
    if port is not None:
        options["ServerApp.port"] = port
    LabApp.launch_instance([f"--{name}={value}" for name, value in options.items()])
