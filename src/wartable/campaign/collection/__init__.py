"""The GM's collection: units, characters, armies and homebrew that are saved to be used in any scenario or battle."""
