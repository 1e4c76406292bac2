"""Each format that a creature comes in, turned into a page of words."""
