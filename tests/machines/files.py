"""Small steps that staging is made of."""

import os
import stat
import subprocess
from pathlib import Path

USER, UID = "tester", 1000
GROUPS = {"root": 0, "video": 44, "render": 105, "boinc": 120, USER: UID}


def run(*words):
    subprocess.run([str(word) for word in words], check=True)


def make_room(path):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    return path


def write(path, text):
    make_room(path).write_text(text)


def attributes(folder, **values):
    for name, value in values.items():
        write(Path(folder) / name, f"{value}\n")


def link(path, target):
    make_room(path).symlink_to(os.path.relpath(target, Path(path).parent))


def node(path, minor=3, group="root", mode=0o666):
    """Nodes carry the numbers of /dev/null and its kin: they open, and reach no hardware."""
    os.mknod(make_room(path), stat.S_IFCHR, os.makedev(1, minor))
    os.chown(path, 0, GROUPS[group])
    os.chmod(path, mode)
