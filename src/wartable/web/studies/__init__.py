"""A scenario's forecast and balance, before it is fought."""
