"""A private X server and message bus, which last as long as this process."""

import atexit
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

# It serves as the accessibility bus too, and admits the user of a staged machine. With no service
# folder it can start nothing. survey.py asks far more at once than the default of 128 questions.
BUS = """<busconfig>
  <type>session</type>
  <listen>unix:path={socket}</listen>
  <limit name="max_replies_per_connection">1000000</limit>
  <policy context="default">
    <allow user="*"/><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
  </policy>
</busconfig>
"""
TOOLS = ["Xvfb", "dbus-daemon", "xdotool", "import"]
REGISTRY_FOLDERS = "/usr/libexec:/usr/lib/at-spi2-core:/usr/libexec/at-spi2:/usr/lib"


def missing_tools():
    names = [name for name in TOOLS if not shutil.which(name)]
    return names + ([] if registry() else ["at-spi2-registryd"])


def registry():
    return shutil.which("at-spi2-registryd", path=REGISTRY_FOLDERS)


def serve(*command):
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    atexit.register(server.communicate)
    atexit.register(server.terminate)
    return server


def start():
    """Gives a scratch folder, and the variables that lead a program to this desktop."""
    folder = Path(tempfile.mkdtemp(prefix="gpu-clinic-gui-"))
    folder.chmod(0o755)
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    (folder / "bus.conf").write_text(BUS.format(socket=folder / "bus"))
    server = serve("Xvfb", "-displayfd", "1", "-noreset", "-dpi", "96",
                   "-screen", "0", "1600x2400x24")
    bus = serve("dbus-daemon", f"--config-file={folder}/bus.conf", "--nofork", "--print-address")
    address = bus.stdout.readline().strip()
    variables = {
        "DISPLAY": f":{server.stdout.readline().strip()}",
        "DBUS_SESSION_BUS_ADDRESS": address,
        "AT_SPI_BUS_ADDRESS": address,
        "GDK_BACKEND": "x11",
        "GSETTINGS_BACKEND": "memory",
        "GIO_USE_VFS": "local",
        "GTK_USE_PORTAL": "0",
        "ADW_DISABLE_PORTAL": "1",
    }
    os.environ.update(variables)
    os.environ.pop("WAYLAND_DISPLAY", None)
    # It prints a line once it is ready.
    serve(registry()).stdout.readline()
    return folder, variables
