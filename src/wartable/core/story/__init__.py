"""Places, objectives and events, for every ruleset."""
