"""A battle, an army or a party, from a GM's own words."""
