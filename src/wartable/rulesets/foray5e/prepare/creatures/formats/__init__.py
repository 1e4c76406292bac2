"""Each format that GMs keep creatures in, turned into a `Page` for the one reader."""
