"""A real kernel, spoken to as a browser would speak to it."""

import os
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import psutil
from jupyter_client import AsyncKernelManager

LESSONS = sorted((Path(__file__).parents[1] / "lessons/zh").glob("[0-9]*.ipynb"))


def code_cells(lesson):
    return [cell.source for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"]


def positions(control):
    """The states that a browser can send for a slider or a row of buttons."""
    if "_options_labels" in control:
        return [{"index": i} for i in range(len(control["_options_labels"]))]
    low, step = control["min"], control["step"]
    return [{"value": low + i * step} for i in range(round((control["max"] - low) / step) + 1)]


class Kernel:
    def __init__(self, client, process):
        self.client, self.process = client, process

    async def replies(self, request):
        """What the kernel publishes for a request, until it is idle again."""
        while True:
            message = await self.client.get_iopub_msg(timeout=170)
            content = message["content"]
            if message["parent_header"].get("msg_id") != request:
                continue
            if message["msg_type"] == "error":
                raise RuntimeError(f"{content['ename']}: {content['evalue']}")
            if content.get("execution_state") == "idle":
                return
            yield content

    async def run(self, code):
        """Run a cell. Returns the controls that it made, as comm id → state."""
        made = {
            content["comm_id"]: content["data"].get("state", {})
            async for content in self.replies(self.client.execute(code))
            if "target_name" in content
        }
        kinds = ("SliderModel", "ToggleButtonsModel")
        return {id_: s for id_, s in made.items() if s.get("_model_name", "").endswith(kinds)}

    async def move(self, comm_id, state):
        """Move a control and wait for the kernel. Returns whether a new picture came."""
        data = {"method": "update", "state": state, "buffer_paths": []}
        message = self.client.session.msg("comm_msg", {"comm_id": comm_id, "data": data})
        self.client.shell_channel.send(message)
        replies = [content async for content in self.replies(message["header"]["msg_id"])]
        return any("<svg" in str(content.get("data")) for content in replies)

    def cpu_seconds(self):
        return sum(self.process.cpu_times()[:2])


@asynccontextmanager
async def running_kernel():
    with TemporaryDirectory() as folder:
        manager = AsyncKernelManager(transport="ipc", ip=str(Path(folder, "kernel")))
        await manager.start_kernel(cwd=folder, env={**os.environ, "IPYTHONDIR": folder})
        client = manager.client()
        try:
            client.start_channels(stdin=False, hb=False)
            await client.wait_for_ready(timeout=170)
            yield Kernel(client, psutil.Process(manager.provisioner.pid))
        finally:
            client.stop_channels()
            await manager.shutdown_kernel(now=True)
