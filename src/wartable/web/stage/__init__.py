"""The stage: the battle as a show, for a TV or a stream."""
