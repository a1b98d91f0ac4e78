"""The errors of logging in to an account."""

from typing import Any

from gofer.catalogue import Catalogue, capitalised
from gofer.errors import Failure, ToolError

say = Catalogue(__file__)


class AccountError(ToolError):
    """A server could not be reached, or it refused."""

    def __init__(self, cause: str, kind: Failure = "connection", /, *, answer: str = "", **details: Any) -> None:
        self.summary = cause
        """The cause without the server's answer, which may differ each time."""
        self.cause = say("with_answer", cause=cause, answer=answer.rstrip(".")) if answer else cause
        """The message as it reads after a colon."""
        super().__init__(capitalised(self.cause), kind, **details)


class RevokedError(AccountError):
    """The provider no longer accepts the account's refresh token. Only connecting it again helps."""

    def __init__(self, address: str, provider: str) -> None:
        super().__init__(say("revoked", address=address, provider=provider), "permission")
