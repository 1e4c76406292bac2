"""Unit-card warfare for 5th edition, with Heroic Forays."""
