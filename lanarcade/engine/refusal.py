"""The two ways in which a request is not carried out."""


class Refusal(Exception):
    """A request that was understood and turned down: a stable code, and a sentence for the player."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason


class TooSoon(Exception):
    """A good move that must wait. Offer it again at `until`, before the seat's later moves."""

    def __init__(self, until: float) -> None:
        super().__init__(until)
        self.until = until
