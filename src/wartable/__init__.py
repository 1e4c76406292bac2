"""Wartable prepares, balances and runs mass battles. The names here are its whole Python interface."""

from wartable.analysis.calls import balance, forecast, odds
from wartable.core.battle.battle import Battle, Scenario
from wartable.core.faults import BadInput, Forbidden
from wartable.exchange.scenarios import load
from wartable.exchange.words.battles import quick

__all__ = ["BadInput", "Battle", "Forbidden", "Scenario", "balance", "forecast", "load", "odds", "quick"]
