"""Lists a home's users, resolves a typed user name, and issues the owner's invitation links."""

from datetime import timedelta

from gofer.catalogue import Catalogue, series
from gofer.errors import ForbiddenError, GoferError, NotFoundError
from gofer.schemas import Invitation, Member
from gofer.services import Services
from gofer.store import users
from graph.arguments import checked
from graph.tokens import Tokens

say = Catalogue(__file__)

LINK_LIFETIME = timedelta(days=1)
LONGEST_NAME = 40


class Members:
    def __init__(self, services: Services, tokens: Tokens) -> None:
        self._services, self._settings, self._tokens = services, services.settings, tokens

    def named(self, name: str) -> str:
        """Resolves a typed name in any letter case. An exact match wins, since stored names may differ only in case."""
        alike = self._alike(checked("user", name))
        if name in alike or not alike:
            return name
        if len(alike) > 1:
            raise GoferError(say("which_user", name=name, names=series([repr(one) for one in alike])))
        return alike[0]

    def members(self, user: str) -> list[Member]:
        self._require_owner(user)
        return [self._member(name) for name in self._names()]

    def add(self, name: str, user: str) -> Invitation:
        """Refuses a name that is taken, since the link would open the existing user's data."""
        self._require_owner(user)
        name = " ".join(name.split()) if isinstance(name, str) else ""
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
            raise GoferError(say("bad_member_name", limit=LONGEST_NAME))
        with self._services.locks.hold("members"):
            if alike := self._alike(name):
                raise GoferError(say("member_exists", name=alike[0]))
            return self._invite(name)

    def invite(self, name: str, user: str) -> Invitation:
        self._require_owner(user)
        if (member := self.named(name)) not in self._names():
            raise NotFoundError(say("no_member", name=name))
        return self._invite(member)

    def _invite(self, member: str) -> Invitation:
        with self._services.database.open(member) as records, records.transaction():
            for token in self._tokens.valid(member):
                if token.link and token.name == say("invitation"):
                    records.tokens.revoke(token.id)
            secret = self._tokens.issue(member, say("invitation"), LINK_LIFETIME, None, link=True)
        return Invitation(user=member, token=secret, expires_at=self._services.now() + LINK_LIFETIME)

    def _member(self, name: str) -> Member:
        tokens = self._tokens.valid(name)
        links = sum(token.link for token in tokens)
        return Member(user=name, owner=name == self._settings.owner, tokens=len(tokens) - links, invited=links > 0)

    def _names(self) -> list[str]:
        with self._services.database.connect() as connection:
            names = users.names(connection, self._services.now()) | self._settings.users.keys()
        owner = self._settings.owner
        return [owner, *sorted(names - {owner}, key=lambda name: (name.casefold(), name))]

    def _alike(self, name: str) -> list[str]:
        return [one for one in self._names() if one.casefold() == name.casefold()]

    def _require_owner(self, user: str) -> None:
        if user != self._settings.owner:
            raise ForbiddenError(say("owner_only"))
