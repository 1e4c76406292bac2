"""Troops as a GM speaks of them, in terms that every ruleset shares."""
