class SiteError(Exception):
    """The site can't be built. Its folder is as it was."""
