"""The only package that knows traitlets, anywidget and ipywidgets."""
