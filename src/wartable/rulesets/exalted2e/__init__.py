"""Mass combat for Exalted Second Edition: a commander wears a unit, with heroes, sorcerers and relays in it."""
