"""Another program on the desktop. It offers a file or a text on the clipboard and for dragging."""

import sys

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402


def main(kind, value):
    media_type = "text/plain;charset=utf-8"
    if kind == "file":
        media_type, value = "text/uri-list", f"{Gio.File.new_for_path(value).get_uri()}\r\n"
    content = Gdk.ContentProvider.new_for_bytes(media_type, GLib.Bytes.new(value.encode()))
    label = Gtk.Label(label="Drag me")
    label.add_controller(Gtk.DragSource(content=content))
    window = Gtk.Window(child=label, title="Neighbour", decorated=False,
                        default_width=200, default_height=200)
    window.get_clipboard().set_content(content)
    window.present()
    GLib.MainLoop().run()


if __name__ == "__main__":
    main(*sys.argv[1:])
