"""A private Jupyter kernel of the running interpreter, and the extension that it loads."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import run_sync

from dicebook.errors import DicebookError

_LONGEST_SOCKET_PATH = 100  # bytes that every Unix allows
_OPTIONS = (
    # Without this and -P, a user's own random.py would be imported for Python's.
    "--InteractiveShellApp.ignore_cwd=True",
    # Progress bars go round the notebook, to the terminal.
    "--IPKernelApp.capture_fd_output=False",
    "--HistoryManager.enabled=False",
    f"--InteractiveShellApp.extra_extensions={__name__}",
)


class _Client(AsyncKernelClient):
    """Jupyter idles for 0.2 s after a kernel's first reply. We load Matplotlib meanwhile."""

    async def wait_for_ready(self, timeout: float | None = None) -> None:
        self.kernel_info()
        self.execute("import dicebook.plots", silent=True)
        try:
            await super().wait_for_ready(timeout)
        except RuntimeError as error:
            raise DicebookError(f"Python could not be started for the notebook. {error}.") from None


class _ThisPython(AsyncKernelManager):
    """Starts this interpreter, whatever kernels and profiles the user has set up."""

    caller: AsyncKernelClient | None = None
    environment: Mapping[str, str] = {}

    @property
    def kernel_spec(self) -> KernelSpec:
        launch = [sys.executable, "-P", "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return KernelSpec(
            argv=[*launch, *_OPTIONS],
            language="python",
            env={**self.environment, "IPYTHONDIR": str(Path(self.connection_file).parent)},
            metadata={"supported_encryption": ["curve"]},
        )

    def client(self, **options: Any) -> Any:
        self.caller = super().client(**options)
        return self.caller

    async def _async_wait(self, pollinterval: float = 0.005) -> None:
        """Look for the kernel's end more often than Jupyter's ten times a second."""
        await super()._async_wait(pollinterval)


@contextmanager
def running_kernel(environment: Mapping[str, str]) -> Iterator[AsyncKernelManager]:
    """Start a kernel, without waiting for it, and end it with the block."""
    with TemporaryDirectory() as scratch:
        kernel = _ThisPython(connection_file=str(Path(scratch, "k.json")), client_factory=_Client)
        kernel.environment = environment
        # Local sockets are private, and kernels that start together cannot race for a port.
        if os.name == "posix" and len(os.fsencode(scratch)) + len("/k-1") <= _LONGEST_SOCKET_PATH:
            kernel.transport, kernel.ip = "ipc", str(Path(scratch, "k"))
        else:
            kernel.transport_encryption = "required"
        try:
            run_sync(kernel.start_kernel)()
            yield kernel
        finally:  # papermill leaves this to the manager's maker.
            if kernel.has_kernel:
                run_sync(kernel.shutdown_kernel)(now=True)
            if kernel.caller:
                kernel.caller.stop_channels()


def load_ipython_extension(shell: Any) -> None:
    """Report every kind of `DicebookError` under that name: a kernel passes on only the name."""

    def report(shell: Any, _: type, error: Exception, traceback: Any, **options: Any) -> None:
        shell.showtraceback((DicebookError, error, traceback), **options)

    shell.set_custom_exc((DicebookError,), report)
