"""Forecasts that run beside the table."""


class Jobs:
    def of_battle(self, battle: str, revision: int) -> None:
        return None

    def drop(self, battle: str, unless_revision: int | None = None) -> None:
        return None

    def close(self) -> None:
        return None
