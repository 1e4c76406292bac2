"""A scenario while it is being prepared: plain data, which may have faults, and the edits made to it."""
