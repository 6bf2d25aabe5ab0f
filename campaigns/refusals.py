class Refusal(Exception):
    """An action declined. The message names the cause in the user's language, and nothing was changed."""

    status = 422


class Forbidden(Refusal):
    """The same, where someone else would have been allowed."""

    status = 403
