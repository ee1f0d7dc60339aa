"""`coinrush site`: the games as a folder of static files, run by JupyterLite."""


class SiteError(Exception):
    """The site can't be built. The target folder is left unchanged."""
