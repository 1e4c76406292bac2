"""Armies in plain words: New battle, and the box that adds troops to a battle, a war or a scenario."""
