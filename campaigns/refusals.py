class Refusal(Exception):
    """An action declined. The message names the cause in the user's language, and nothing was changed."""

    status = 422

    def __init__(self, message: object, *, code: str = "") -> None:
        super().__init__(message)
        self.code = code


class Forbidden(Refusal):
    """The same, where someone else would have been allowed."""

    status = 403
