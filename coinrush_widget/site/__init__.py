"""`coinrush site`: the games as a folder of static files, run by JupyterLite."""
