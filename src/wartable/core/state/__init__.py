"""A battle at one moment, in the terms that every ruleset shares."""
