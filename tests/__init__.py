"""A regular package, or the `tests` that IPython 7 puts on the path would shadow this one."""
