"""The Gymnasium environments. Make them by their id: the modules here are internal."""
