"""A battle as it is fought: the engine, the referee, the history and the log."""
