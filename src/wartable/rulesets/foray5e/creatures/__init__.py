"""Stat blocks, read from the bestiary, from files and from pasted text."""
