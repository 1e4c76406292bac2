"""Odds, forecasts and balance, worked out with the rules that the table runs."""
