"""Dice, and the Fates through which a rule asks for chance and choice."""
