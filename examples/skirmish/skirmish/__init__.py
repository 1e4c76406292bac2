"""Skirmish: two warbands, a d20, and a choice between striking, charging and guarding."""
