"""IPython runs this file when a visitor's kernel starts. It leaves no name behind."""

# Jedi is as large as all the other packages together, and IPython completes names without it.
get_ipython().Completer.use_jedi = False  # type: ignore[name-defined]  # noqa: F821
