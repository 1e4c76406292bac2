"""A war, and what happens between one battle and the next."""
