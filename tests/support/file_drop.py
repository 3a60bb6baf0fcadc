"""Drops files on a window as a file manager does, by the XDND protocol."""

import time

import pytest


def tell(display, source, window_id, message, *values):
    from Xlib.protocol import event

    target = display.create_resource_object("window", window_id)
    kind = display.intern_atom(message)
    target.send_event(event.ClientMessage(window=target, client_type=kind, data=(32, [source.id, *values])))
    display.flush()


def drag_over(display, source, window_id):
    from Xlib import X

    atom = display.intern_atom
    tell(display, source, window_id, "XdndEnter", 5 << 24, atom("text/uri-list"), 0, 0)
    place = 500 << 16 | 300
    tell(display, source, window_id, "XdndPosition", 0, place, X.CurrentTime, atom("XdndActionCopy"))


def drop_files(window_id, *paths):
    xlib = pytest.importorskip("Xlib.display")
    from Xlib import X
    from Xlib.protocol import event

    display = xlib.Display()
    source = display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
    source.set_selection_owner(display.intern_atom("XdndSelection"), X.CurrentTime)

    def await_event(kind):
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            if not display.pending_events():
                time.sleep(0.01)
            elif (received := display.next_event()).type == kind:
                return received
        raise TimeoutError("the window did not answer the drop")

    drag_over(display, source, window_id)
    tell(display, source, window_id, "XdndDrop", 0, X.CurrentTime, 0, 0)
    request = await_event(X.SelectionRequest)
    uris = "".join(f"{path.as_uri()}\r\n" for path in paths)
    request.requestor.change_property(request.property, request.target, 8, uris.encode())
    fields = {
        name: getattr(request, name) for name in ("time", "requestor", "selection", "target", "property")
    }
    request.requestor.send_event(event.SelectionNotify(**fields))
    display.flush()
    await_event(X.ClientMessage)
    display.close()
