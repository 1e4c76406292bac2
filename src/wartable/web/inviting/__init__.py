"""Bringing players to the table: the ways in, the invitation, and knocks."""
