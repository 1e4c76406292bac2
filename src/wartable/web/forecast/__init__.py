"""A forecast as it is shown, and the study of a scenario before it is fought."""
