"""The scenario, the battle's state, the orders and the tables: what the rules work on."""
