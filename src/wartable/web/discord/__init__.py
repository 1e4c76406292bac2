"""Posts what a spectator may see of a battle to a Discord channel."""
