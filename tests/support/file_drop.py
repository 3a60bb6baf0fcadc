"""Drops files on a window as a file manager does, by the XDND protocol."""

import time

import pytest


def drop_files(window_id, *paths):
    xlib = pytest.importorskip("Xlib.display")
    from Xlib import X
    from Xlib.protocol import event

    display = xlib.Display()
    atom = display.intern_atom
    target = display.create_resource_object("window", window_id)
    source = display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
    source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)

    def tell(message, *values):
        target.send_event(
            event.ClientMessage(window=target, client_type=atom(message), data=(32, [source.id, *values]))
        )
        display.flush()

    def await_event(kind):
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            if not display.pending_events():
                time.sleep(0.01)
            elif (received := display.next_event()).type == kind:
                return received
        raise TimeoutError("the window did not answer the drop")

    tell("XdndEnter", 5 << 24, atom("text/uri-list"), 0, 0)
    tell("XdndPosition", 0, 500 << 16 | 300, X.CurrentTime, atom("XdndActionCopy"))
    tell("XdndDrop", 0, X.CurrentTime, 0, 0)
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
