"""The games that come with Wartable. Nothing imports them: each is found through its entry point, like a plug-in."""
