"""Units: their traits, their command, and how they grow, shrink and break."""
