"""Rosters in spreadsheets."""
