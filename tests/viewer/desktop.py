"""An X server of a test's own, with a mouse, a keyboard, and something to drag files from."""

import os
import subprocess
import time

from Xlib import X, Xatom, display, error
from Xlib.protocol import event

PATIENCE = 120


def wait_for(condition, describe):
    """Gives the first true value of `condition`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(describe())
        time.sleep(0.02)
    return value


class Desktop:
    """It has no window manager, so the one program's window lies at the top left corner."""

    def __init__(self, width, height):
        command = ["Xvfb", "-noreset", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{width}x{height}x24"]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        name = ":" + self.server.stdout.readline().strip()
        self.environment = os.environ | {"DISPLAY": name}
        self.display = display.Display(name)
        self.atom = self.display.get_atom
        self.program = self.window = None

    def close(self):
        self.display.close()
        for process in filter(None, [self.program, self.server]):
            process.terminate()
            process.communicate()

    def launch(self, *command):
        self.program = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, env=self.environment)
        self.window = wait_for(self.find_window, lambda: "no window opened")
        self.window.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
        self.display.sync()

    def find_window(self):
        assert self.program.poll() is None, "the program has ended"
        try:
            windows = self.display.screen().root.query_tree().children
            return next((window for window in windows if window.get_attributes().map_state == X.IsViewable), None)
        except error.BadWindow:
            return None

    def title(self):
        return self.window.get_full_text_property(self.atom("_NET_WM_NAME"))

    def wait_for_title(self, words):
        wait_for(lambda: words in self.title(), lambda: f"the title is {self.title()!r}, without {words!r}")

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True)

    def tell_window(self, kind, *data):
        data = [*data, 0, 0, 0, 0][:5]
        self.window.send_event(event.ClientMessage(window=self.window, client_type=self.atom(kind), data=(32, data)))
        self.display.sync()

    def press_close_button(self):
        self.tell_window("WM_PROTOCOLS", self.atom("WM_DELETE_WINDOW"))

    def receive(self, is_wanted):
        def next_wanted():
            while self.display.pending_events():
                if is_wanted(received := self.display.next_event()):
                    return received

        return wait_for(next_wanted, lambda: "the window did not answer the drop")

    def drop(self, path, x, y):
        """As a file manager does it, by version 5 of freedesktop.org's XDND protocol."""

        def answer(kind):
            return self.receive(lambda one: one.type == X.ClientMessage and one.client_type == self.atom(kind)).data[1]

        source = self.display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        source.set_selection_owner(self.atom("XdndSelection"), X.CurrentTime)
        assert self.window.get_full_property(self.atom("XdndAware"), Xatom.ATOM), "the window takes no drops"
        self.tell_window("XdndEnter", source.id, 5 << 24, self.atom("text/uri-list"))
        self.tell_window("XdndPosition", source.id, 0, x << 16 | y, X.CurrentTime, self.atom("XdndActionCopy"))
        assert answer("XdndStatus")[1] & 1, "the window refuses the drop"
        self.tell_window("XdndDrop", source.id, 0, X.CurrentTime)

        asked = self.receive(lambda one: one.type == X.SelectionRequest)
        asked.requestor.change_property(asked.property, asked.target, 8, f"{path.as_uri()}\r\n".encode())
        fields = {name: getattr(asked, name) for name in ["time", "requestor", "selection", "target", "property"]}
        asked.requestor.send_event(event.SelectionNotify(**fields))
        self.display.flush()
        answer("XdndFinished")
