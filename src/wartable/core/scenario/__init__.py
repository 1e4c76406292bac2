"""A scenario as it is written, and the ways to read and walk it."""
