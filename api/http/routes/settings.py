"""Routes for preferences and integrations."""

from api.http.access import Gofer, User, guarded_router
from api.http.pagination import Page
from api.http.parameters import Body, Key
from gofer import Integration, Preferences
from gofer.schemas import Autonomy, Category

router = guarded_router("settings")


class Asking(Body):
    category: Category
    asks: bool


class IntegrationName(Body):
    name: str


class RuleLimit(Body):
    category: Category
    level: Autonomy | None


@router.get("/settings")
def get_settings(gofer: Gofer, user: User) -> Preferences:
    return gofer.preferences(user=user)


@router.patch("/settings")
def change_settings(changes: Preferences, gofer: Gofer, user: User) -> Preferences:
    """What is left out stays. A user can be stricter than the home's settings, and not looser."""
    return gofer.change_preferences(changes.model_dump(exclude_unset=True), user=user)


@router.patch("/settings/require_approval_for")
def change_asking(change: Asking, gofer: Gofer, user: User) -> Preferences:
    """Changes one category, so that it cannot undo what another device did to the others."""
    return gofer.ask_before(change.category, change.asks, user=user)


@router.patch("/settings/autonomy")
def change_rule_limit(change: RuleLimit, gofer: Gofer, user: User) -> Preferences:
    """Changes one category. A null level removes its limit."""
    return gofer.limit_rules(change.category, change.level, user=user)


@router.get("/integrations")
def list_integrations(gofer: Gofer, user: User) -> Page[Integration]:
    return Page(items=gofer.integrations(user=user), next=None)


@router.post("/integrations/trial")
def try_integration(trial: IntegrationName, gofer: Gofer, user: User, key: Key = None) -> Integration:
    """Contacts the service, and sends nothing to anyone. A failure is in the answer's `state` and `trouble`."""
    tried = gofer.once(key, dict(trial), lambda: gofer.try_integration(trial.name, user=user), user=user)
    return Integration.model_validate(tried)
