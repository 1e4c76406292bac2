"""Creatures in and out: the reader of stat blocks, the bestiary and spells, and stat blocks as text."""
