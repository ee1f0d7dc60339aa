"""A stand-in for one view of a widget in a browser."""

import json
from types import SimpleNamespace

import ipywidgets
import traitlets

if ipywidgets.__version__.startswith("7."):  # As on Colab, and in CI's oldest environment.
    from ipykernel.comm import Comm

    COMM_FACTORY = "ipywidgets.widgets.widget.Comm"
    OPEN_WIDGETS = ipywidgets.Widget.widgets
    _NO_MANAGER = SimpleNamespace(register_comm=id, unregister_comm=id)

    class BaseComm(Comm):
        # Without a kernel, this version sends nothing.
        kernel = traitlets.Any(SimpleNamespace(comm_manager=_NO_MANAGER, shell=None))

        def _publish_msg(self, *arguments, **keys):
            self.publish_msg(*arguments, **keys)

else:
    from comm.base_comm import BaseComm

    COMM_FACTORY = "comm.create_comm"
    OPEN_WIDGETS = ipywidgets.widgets.widget._instances


class RecordingComm(BaseComm):
    """Keeps what Python sends, as the browser would get it."""

    def __init__(self, **options):
        self.sent = []
        super().__init__(**options)

    def publish_msg(self, msg_type, data=None, metadata=None, buffers=None, **keys):
        if msg_type == "comm_msg":
            self.sent.append(json.loads(json.dumps(data, allow_nan=False)))


def from_browser(widget, **data):
    widget.comm.handle_msg({"content": {"data": data}, "buffers": []})


def type_into(control, value):
    from_browser(control, method="update", state={"value": value})


def states(widget):
    """Every state that the browser has been sent."""
    updates = (message["state"] for message in widget.comm.sent if message["method"] == "update")
    return [update["_state"] for update in updates if "_state" in update]


def shown(widget):
    return states(widget)[-1]


class View:
    def __init__(self, widget, name="one"):
        self.widget, self.name, self.number = widget, name, 0

    def send(self, kind, seen=None, **details):
        """Send an intent, by default from an up-to-date view. Returns the state afterwards."""
        self.number += 1
        seen = shown(self.widget)["revision"] if seen is None else seen
        message = {"view": self.name, "number": self.number, "seen": seen, "kind": kind}
        from_browser(self.widget, method="custom", content=message | details)
        return shown(self.widget)

    def refusal(self, kind, **details):
        return self.send(kind, **details).get("refused", {}).get("reason")
