"""`coinrush site`: the games as a folder of static files, run by JupyterLite."""


class SiteError(Exception):
    """The site can't be built. Its folder is as it was."""
