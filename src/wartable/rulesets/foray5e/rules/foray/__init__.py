"""The encounter between the party and an enemy unit's commander."""
