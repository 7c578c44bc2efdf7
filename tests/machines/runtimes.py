"""Replaces the machine's OpenCL drivers with copies of the stand-in driver."""

import shutil
from pathlib import Path

from files import link, make_room, write

LIBDIR = Path("/usr/lib/x86_64-linux-gnu")
VENDORS = Path("/etc/OpenCL/vendors")
REAL_LIBRARIES = ["libMesaOpenCL.so*", "libRusticlOpenCL.so*", "libnvidia-*", "libamdocl*"]


def remove_real_drivers():
    for folder in VENDORS, LIBDIR / "intel-opencl":
        shutil.rmtree(folder, ignore_errors=True)
    VENDORS.mkdir(parents=True)
    write("/var/lib/dpkg/status", "")
    for pattern in REAL_LIBRARIES:
        for library in LIBDIR.glob(pattern):
            library.unlink()


def settings_of(runtime, cards):
    settings = {key: value for key, value in runtime.items()
                if key not in ("opt_in", "needs") and value is not False}
    served = [(index, card) for index, card in enumerate(cards)
              if card["driver"] in runtime["serves"]]
    for number, (index, card) in enumerate(served):
        device = {"name": card["name"], "pci": card["at"], "vendor_id": card["id"][:4],
                  "needs": runtime["needs"].format(render=f"/dev/dri/renderD{128 + index}")}
        if runtime.get("opt_in"):
            device["opt_in"] = runtime["opt_in"][card["driver"]]
        settings |= {f"{number}.{key}": value for key, value in device.items()}
    return settings


def stage_runtime(runtime, cards, standin):
    write(VENDORS / runtime["file"], runtime["library"] + "\n")
    if runtime.get("real"):
        return
    library = LIBDIR / runtime["library"]
    file = library.with_name(runtime.get("real_name", library.name))
    make_room(file).write_bytes(standin)
    if file != library:
        link(library, file)
    write(file.with_name(f"standin-{file.name}.conf"),
          "".join(f"{key}={value}\n" for key, value in settings_of(runtime, cards).items()))
