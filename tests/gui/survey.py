"""Reads a program's whole accessibility tree, a level at a time.

pyatspi waits for each answer before it asks the next question, which takes seconds for one page.
"""

from collections import namedtuple

from gi.repository import Atspi, Gio, GLib

ACCESSIBLE = "org.a11y.atspi.Accessible"
QUESTIONS = [(ACCESSIBLE, "GetRole", None), (ACCESSIBLE, "GetChildren", None),
             ("org.freedesktop.DBus.Properties", "Get", GLib.Variant("(ss)", (ACCESSIBLE, "Name")))]

# `place` is the index and the path of each child on the way down from the program.
Entry = namedtuple("Entry", "place role name")


def ask_all(owner, paths):
    """The answers to QUESTIONS for each path. Raises GLib.Error if a widget has gone."""
    bus, results = Gio.bus_get_sync(Gio.BusType.SESSION), {}
    for path in paths:
        for question in QUESTIONS:
            bus.call(owner, path, *question, None, 0, -1, None,
                     lambda _, result, key: results.update({key: result}), (path, question[1]))
    while len(results) < len(paths) * len(QUESTIONS):
        GLib.MainContext.default().iteration(True)
    return [[bus.call_finish(results[path, method]).unpack()[0] for _, method, _ in QUESTIONS]
            for path in paths]


def entries(application):
    """Every widget, in reading order."""
    found, level = [], {application.path: ()}
    while level:
        answers, below = ask_all(application.app.bus_name, level), {}
        for place, (role, children, name) in zip(level.values(), answers):
            found.append(Entry(place, Atspi.role_get_name(role), name))
            below |= {path: (*place, (index, path)) for index, (_, path) in enumerate(children)}
        level = below
    return sorted(found)


def node_at(application, place):
    node = application
    for index, path in place:
        node = node.get_child_at_index(index)
        # GTK 4.8 leaves a stack's pages out of GetChildren, but not out of GetChildAtIndex.
        if node is not None and node.path != path:
            node = node.get_child_at_index(0)
        if node is None or node.path != path:
            raise GLib.Error("the widget has gone")
    return node
