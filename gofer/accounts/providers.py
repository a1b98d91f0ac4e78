"""The providers that Gofer knows: those in providers.toml, with the additions and changes in the settings."""

import tomllib
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from gofer.accounts.errors import say
from gofer.settings import Provider, Settings

GOOGLE = "gmail"
MICROSOFT = ("outlook", "microsoft365")
OTHER = "other"
"""The provider of an account whose servers were typed by hand."""


def providers(settings: Settings) -> dict[str, Provider]:
    known = dict(_built_in())
    for key, given in settings.providers.items():
        known[key] = known.get(key, Provider(name=key)).model_copy(update=given.model_dump(exclude_unset=True))
    return known | {OTHER: Provider(name=say("other_provider"))}


def provider_of(key: str, settings: Settings) -> Provider:
    """A provider that is no longer in the settings is returned with only its name."""
    return providers(settings).get(key, Provider(name=key))


def for_address(address: str, settings: Settings) -> str:
    domain = address.rpartition("@")[2].lower()
    return next((key for key, one in providers(settings).items() if domain in one.domains), OTHER)


def for_smtp_url(url: str, settings: Settings) -> str:
    hosts = {urlsplit(one.smtp).hostname: key for key, one in providers(settings).items() if one.smtp}
    return hosts.get(urlsplit(url).hostname, OTHER)


@cache
def _built_in() -> dict[str, Provider]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {key: Provider.model_validate(fields) for key, fields in table.items()}
