"""The exceptions. Each but `LimitError` is also a `ValueError`."""


class DizhuError(Exception):
    """Anything that dizhu refuses."""

    message: str
    """The cause, in English."""
    field: str | None
    """The argument or the field of a query that is at fault, if it is known."""
    chinese: str | None
    """The cause in Chinese, for a refusal by `Hand`, `Rules` or `Game` that a player may see."""

    def __init__(self, message: str, field: str | None = None, chinese: str | None = None) -> None:
        super().__init__(message)
        self.message, self.field, self.chinese = message, field, chinese


class ArgumentError(DizhuError, ValueError):
    """An argument or a field is missing, unknown or out of range."""


class CardsError(DizhuError, ValueError):
    """Text or numbers are not cards of the game's deck."""


class AmbiguousCardsError(CardsError):
    """Text could be cards in more than one way."""


class IllegalPlayError(DizhuError, ValueError):
    """The rules refuse an action, or have no place for the decision asked."""


class ImpossiblePositionError(DizhuError, ValueError):
    """The hands, the kitty and the moves cannot come from one deal."""


class RecordError(DizhuError, ValueError):
    """Text is not the record of a legal game."""


class LimitError(DizhuError):
    """A search ran out of its budget or its time before it had an answer."""
