"""What a ruleset gives the rest of Wartable."""
