"""The builder: the library of scenarios, and the forms that are made from each ruleset's models."""
