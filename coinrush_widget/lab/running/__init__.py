"""Playing the games of experiments: in batches, on either engine, on threads or an executor."""
