"""What we need of ipywidgets 8, traitlets 5.10 and anywidget 0.11, for Colab's older versions.

Colab's kernel has loaded those before a notebook can install anything. Its widget manager is a
preview of ipywidgets 8, so the page already understands what these functions send.
"""

from typing import TYPE_CHECKING, Any, Generic, TypeVar

import ipywidgets
import traitlets

Value = TypeVar("Value")

if TYPE_CHECKING:

    class Trait(traitlets.TraitType[Value, Any]): ...

else:

    class Trait(traitlets.TraitType, Generic[Value]):
        """A trait that takes its value's type as a subscript."""


def reference_to(widget: ipywidgets.Widget) -> str:
    """Return the name by which a view finds another widget."""
    return f"anywidget:{widget.model_id}"


def widget_trait() -> Any:
    """Return a synced trait that holds a widget, and sends the reference to that widget."""
    return traitlets.Instance(ipywidgets.Widget, allow_none=True).tag(
        sync=True, to_json=lambda widget, _owner: widget and reference_to(widget)
    )


def set_newer_trait(widget: ipywidgets.Widget, name: str, value: object) -> None:
    """Set a trait that came with ipywidgets 8, such as `tooltip` or `titles`."""
    if not widget.has_trait(name):
        widget.add_traits(**{name: traitlets.Any().tag(sync=True)})
    setattr(widget, name, value)


def focus(widget: ipywidgets.Widget) -> None:
    """Give the keyboard's focus to a control."""
    widget.send({"do": "focus"})


class Displayed(traitlets.HasTraits):
    """Gives a widget ipywidgets 8's `tabbable`, `tooltip` and display by `_repr_mimebundle_`."""

    if hasattr(ipywidgets.Widget, "_ipython_display_"):
        _ipython_display_ = None  # IPython would prefer it, and leave out our still picture.
        tabbable = traitlets.Bool(None, allow_none=True).tag(sync=True)
        tooltip = traitlets.Unicode(None, allow_none=True).tag(sync=True)
