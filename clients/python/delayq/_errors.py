class DelayQError(Exception):
    """A call that failed. Branch on `code`, since the wording of the message may change."""

    def __init__(
        self, message: str, code: str = "unavailable", field: str | None = None, status: int | None = None
    ):
        super().__init__(message)
        self.code = code
        self.field = field
        """The field or parameter at fault, if there is one, as the HTTP API spells it."""
        self.status = status
        """The reply's status, if there was a reply."""


class RefusedError(DelayQError):
    """The call was wrong or not allowed. Sending it again will not help."""


class UnavailableError(DelayQError):
    """The server gave no answer, or failed. The call may have taken effect."""

    _never_sent = False


def invalid(field: str, problem: str) -> RefusedError:
    return RefusedError(f"{field} {problem}", "invalid_input", field)
