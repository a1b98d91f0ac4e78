"""The models of connecting an account, for the Python API and the HTTP API."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, SecretStr, StringConstraints

from gofer.fields import Address, Line
from gofer.schemas import AccountUse

LoginMethod = Literal["password", "oauth"]


class ConnectedAccount(BaseModel):
    id: int
    """A new one with each connection."""
    address: str
    provider: str
    provider_name: str
    method: LoginMethod
    uses: list[AccountUse]
    in_use: list[AccountUse]
    """Those for which no other account was connected later."""
    connected_at: datetime
    trouble: str | None = None
    """Set once the provider has revoked the access."""


class LoginWay(BaseModel):
    method: LoginMethod
    title: str
    steps: list[str]
    """What to do at the provider first."""
    uses: list[AccountUse]
    wants: list[str] = []
    """What Gofer still needs of an OAuth client: `client_id`, and perhaps `client_secret`."""


class AccountGuide(BaseModel):
    address: str
    provider: str
    needs_servers: bool
    ways: list[LoginWay]
    providers: dict[str, str]
    """The names of all providers, by key."""


_Setting = Annotated[Line, StringConstraints(max_length=300)]
_Secret = Annotated[SecretStr, Field(max_length=1000)]


class AccountRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True, use_attribute_docstrings=True)

    address: Address
    provider: _Setting | None = None
    """By default, the one that has the address."""
    uses: Annotated[list[AccountUse], Field(max_length=2)] | None = None
    """By default, all that the way of logging in allows."""
    imap: _Setting | None = None
    """For the provider `other`: a host, a host and a port, or a URL without a login."""
    smtp: _Setting | None = None
    username: _Setting | None = None
    """By default, the address."""
    password: _Secret | None = None
    client_id: _Setting | None = None
    client_secret: _Secret | None = None


class SignIn(BaseModel):
    url: str
    """The provider's page, to open in a browser."""
    expires_at: datetime


class ConnectionCheck(BaseModel):
    server: str
    trouble: str | None = None
