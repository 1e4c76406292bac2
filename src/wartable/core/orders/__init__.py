"""The orders that every ruleset shares, most of which are the GM's."""
