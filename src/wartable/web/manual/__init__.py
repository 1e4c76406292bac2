"""The manual, served by the table, and the links into it."""
