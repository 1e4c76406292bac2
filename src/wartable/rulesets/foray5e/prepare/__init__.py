"""The scenario and its faults, costs, cards, recruiting, the builder's layout and the examples."""
