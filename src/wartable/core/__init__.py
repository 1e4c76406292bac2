"""What every ruleset stands on: dice, events, the ruleset protocol, and a battle with its history."""
