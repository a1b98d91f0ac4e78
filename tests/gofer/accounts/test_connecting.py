import logging
import socket
import stat
from email.message import EmailMessage
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest

from gofer import GoferError, LogFormatter, NotFoundError
from gofer.accounts import access_token, google_account, mail_account
from tests.support.accounts import add_account
from tests.support.http_scenes import MAIL
from tests.support.imap_server import PASSWORD
from tests.support.mail_server import free_port
from tests.support.oauth_server import ADDRESS, CLIENT, allow

CALENDAR = "https://www.googleapis.com/auth/calendar"


@pytest.fixture
def gofer(open_gofer, provider):
    return open_gofer(**provider.settings)


def sign_in(gofer, address=ADDRESS, user="me", **given):
    url = gofer.accounts.start_sign_in(address, user=user, **{"uses": ["mail"]} | CLIENT | given).url
    return gofer.accounts.finish_sign_in(allow(url), user=user)


def send(gofer, user="me"):
    turn = gofer.call("send_email", MAIL, user=user)
    return gofer.decide(turn.approval.id, "approve", user=user) if turn.approval else turn


def deliver(provider, subject):
    message = EmailMessage()
    message["From"], message["Subject"], message["Importance"] = "ann@example.com", subject, "high"
    message.set_content("Hello")
    with provider.dovecot.client() as client:
        client.append("INBOX", None, None, message.as_bytes())


@pytest.mark.parametrize(
    ("address", "key", "ways"),
    [
        ("Me@GoogleMail.com", "gmail", {"password": "myaccount.google.com/apppasswords", "oauth": "Desktop app"}),
        ("me@hotmail.co.uk", "outlook", {"oauth": "entra.microsoft.com"}),
        ("me@me.com", "icloud", {"password": "app-specific password"}),
        ("me@fastmail.fm", "fastmail", {"password": "app password"}),
        ("me@example.org", "other", {"password": "IMAP and SMTP servers"}),
    ],
)
def test_an_address_gives_its_provider_and_where_to_get_what_it_needs(open_gofer, address, key, ways):
    guide = open_gofer().accounts.guide(address)
    assert (guide.provider, [way.method for way in guide.ways]) == (key, list(ways))
    assert all(ways[way.method] in " ".join(way.steps) for way in guide.ways)


@pytest.mark.databases("sqlite", "postgres")
def test_an_account_works_at_once_in_every_process_and_for_its_user_alone(gofer, open_gofer, provider):
    other = open_gofer(**provider.settings)
    assert "gofer connect" in send(other, "ann").response
    gofer.accounts.connect("ann@gmail.com", user="ann", password=" ".join(PASSWORD))

    assert send(other, "ann").actions[0].status == "completed"
    assert (provider.smtp.mails[0]["message"]["From"], provider.smtp.greetings[-1]) == ("ann@gmail.com", "gmail.com")
    assert send(other).actions[0].error_type == "not_set_up"
    assert [other.integrations(user=user)[0].ready for user in ("ann", "me")] == [True, False]
    assert other.accounts.all() == []
    with pytest.raises(NotFoundError):
        other.accounts.disconnect("ann@gmail.com")


def test_the_homes_settings_serve_whoever_has_no_account(open_gofer, provider, mailbox):
    gofer = open_gofer(**provider.settings | {"smtp_url": mailbox.url, "email_from": "home@example.com"})
    gofer.accounts.connect(ADDRESS, password=PASSWORD)
    send(gofer), send(gofer, "ann")
    gofer.accounts.disconnect(ADDRESS.upper())
    send(gofer)
    assert [mail["message"]["From"] for mail in provider.smtp.mails] == [ADDRESS]
    assert [mail["message"]["From"] for mail in mailbox.mails] == ["home@example.com"] * 2


def test_the_account_connected_last_is_in_use(gofer):
    for address in (ADDRESS, "me@icloud.com"):
        gofer.accounts.connect(address, password=PASSWORD)
    assert [(one.address, one.in_use) for one in gofer.accounts.all()] == [("me@icloud.com", ["mail"]), (ADDRESS, [])]
    with gofer._context("me") as context:
        assert (mail_account(context).address, mail_account(context).files_sent) == ("me@icloud.com", False)


def test_a_refused_login_gives_the_servers_reason_and_leaves_the_old_account(gofer, provider):
    gofer.accounts.connect(ADDRESS, password=PASSWORD)
    with pytest.raises(GoferError, match=r"not connected.*IMAP server refused.*Authentication failed"):
        gofer.accounts.connect(ADDRESS, password="wrong")
    with pytest.raises(GoferError, match=r"An app password is required, not \[hidden\]"):
        gofer.accounts.connect("me@example.org", password="wrong", smtp=provider.smtp.url)
    assert [one.address for one in gofer.accounts.all()] == [ADDRESS]
    assert send(gofer).actions[0].status == "completed"


def test_servers_can_be_typed_by_hand(gofer, provider):
    typed = {"imap": f"imap://127.0.0.1:{provider.dovecot.plain}", "smtp": f"127.0.0.1:{provider.smtp.port}"}
    gofer.accounts.connect("me@example.org", username="me", password=PASSWORD, **typed)
    assert [(one.server, one.trouble) for one in gofer.accounts.try_out("me@example.org")] == [
        ("IMAP", None),
        ("SMTP", None),
    ]


@pytest.mark.parametrize(
    ("address", "given", "complaint"),
    [
        ("me", {}, "address is wrong"),
        ("me@outlook.com", {}, "Outlook takes no password"),
        (ADDRESS, {"password": ""}, "Give the password"),
        (ADDRESS, {"uses": ["calendar"]}, "can't reach a calendar"),
        (ADDRESS, {"provider": "aol"}, "no provider called 'aol'"),
        (ADDRESS, {"smtp": "127.0.0.1"}, "knows the servers of Gmail"),
        ("me@example.org", {}, "incoming server"),
        ("me@example.org", {"imap": "imaps://me:hunter2@127.0.0.1"}, "without a login"),
        ("me@example.org", {"smtp": "127.0.0.1:port"}, "Write the SMTP server"),
        ("me@example.org", {"smtp": "http://127.0.0.1"}, "Write the SMTP server"),
        ("me@icloud.com", {"password": "hunter2\r\nLOGOUT"}, "on one line"),
    ],
)
def test_a_wrong_request_is_explained_without_its_password(gofer, address, given, complaint):
    with pytest.raises(GoferError, match=complaint) as caught:
        gofer.accounts.connect(address, **{"password": "hunter2"} | given)
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize("protocol", ["imap", "smtp"])
@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_only_the_owner_can_name_a_server_on_a_private_network(gofer, protocol, host):
    with socket.create_server(("127.0.0.1", 0)) as server:
        typed = {protocol: f"{host}:{server.getsockname()[1]}"}
        with pytest.raises(GoferError, match="private network"):
            gofer.accounts.connect("ann@example.org", user="ann", password="x", **typed)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_members_server_is_checked_on_every_use_and_by_its_name(gofer, provider, monkeypatch):
    add_account(gofer, "ann@example.org", user="ann", servers=provider.servers, password=PASSWORD)
    assert "private network" in send(gofer, "ann").response

    monkeypatch.setattr("gofer.http.client.is_public", lambda address: True)
    assert [one.trouble for one in gofer.accounts.try_out("ann@example.org", user="ann")] == [None, None]
    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest, **options: look_up("127.0.0.1", *rest, **options))
    with pytest.raises(GoferError, match="certificate"):  # it is for 127.0.0.1, which is where this connects
        gofer.accounts.connect("a@example.org", user="ann", password="x", imap=f"localhost:{provider.dovecot.secure}")


def test_attempts_are_limited(gofer):
    closed = {"password": "x", "smtp": f"127.0.0.1:{free_port()}"}
    for _ in range(30):
        with pytest.raises(GoferError, match="couldn't talk"):
            gofer.accounts.connect("me@example.org", **closed)
    with pytest.raises(GoferError, match="30 logins within an hour"):
        gofer.accounts.connect("me@example.org", **closed)


@pytest.mark.parametrize(("address", "host"), [(ADDRESS, "127.0.0.1"), ("me@outlook.com", "localhost")])
def test_the_browsers_redirect_ends_the_sign_in(gofer, provider, address, host):
    redirect = allow(gofer.accounts.start_sign_in(address, uses=["mail"], **CLIENT).url)
    assert urlsplit(redirect).hostname == host
    redirect = redirect.replace("localhost", "127.0.0.1")
    assert httpx.get(redirect.replace("state=", "state=x"), trust_env=False).status_code == 400
    assert f"{address} is connected" in httpx.get(redirect, trust_env=False).text
    assert gofer.accounts.wait_for_sign_in().method == "oauth"
    assert send(gofer).actions[0].status == "completed"


@pytest.mark.databases("sqlite", "postgres")
def test_a_redirect_works_once_in_time_and_for_its_own_user_in_any_process(gofer, open_gofer, provider, clock):
    start = {"uses": ["mail"], **CLIENT}
    late = allow(gofer.accounts.start_sign_in(ADDRESS, **start).url)
    clock.advance(minutes=15)
    with pytest.raises(GoferError, match="expired"):
        gofer.accounts.finish_sign_in(late)
    redirect = allow(gofer.accounts.start_sign_in(ADDRESS, **start).url)
    gofer.accounts.start_sign_in("ann@gmail.com", user="ann", **start)
    for wrong, user in ((late, "me"), ("", "me"), ("é\ud800", "me"), (redirect, "ann")):
        with pytest.raises(GoferError, match="not from this sign-in"):
            gofer.accounts.finish_sign_in(wrong, user=user)
    assert open_gofer(**provider.settings).accounts.finish_sign_in(f" {redirect}\n").in_use == ["mail"]
    with pytest.raises(GoferError, match="No sign-in is under way"):
        gofer.accounts.finish_sign_in(redirect)
    assert provider.oauth.grants == ["authorization_code"]


def test_a_code_from_another_sign_in_is_useless(gofer):
    first, second = (allow(gofer.accounts.start_sign_in(ADDRESS, **CLIENT).url) for _ in range(2))
    with pytest.raises(GoferError, match="sign-in was refused by Gmail"):
        gofer.accounts.finish_sign_in(f"{first.partition('&')[0]}&{second.partition('&')[2]}")


def test_google_is_asked_for_lasting_access_and_only_what_was_allowed_is_used(gofer, provider):
    provider.oauth.withheld = {CALENDAR}
    url = gofer.accounts.start_sign_in(ADDRESS, **CLIENT).url
    asked = parse_qs(urlsplit(url).query)
    assert (asked["scope"], asked["access_type"]) == ([f"https://mail.google.com/ {CALENDAR}"], ["offline"])
    assert gofer.accounts.finish_sign_in(allow(url)).uses == ["mail"]
    with gofer._context("me") as context:
        assert google_account(context) is None
    with pytest.raises(GoferError, match="did not allow access to your calendar"):
        sign_in(gofer, uses=["calendar"])


@pytest.mark.parametrize(
    ("fault", "given", "complaint"),
    [
        ({"denies": True}, {}, "access_denied"),
        ({"signs_in": "else@gmail.com"}, {}, "IMAP server refused the sign-in"),
        ({"is_down": True}, {}, "couldn't reach the sign-in service"),
        ({}, {"client_secret": "mistyped"}, r"client was refused.*invalid_client: Not \[hidden\]"),
    ],
)
def test_a_failed_sign_in_says_why_and_stores_nothing(gofer, provider, fault, given, complaint):
    vars(provider.oauth).update(fault)
    with pytest.raises(GoferError, match=complaint):
        sign_in(gofer, **given)
    assert gofer.accounts.all() == []


@pytest.mark.databases("sqlite", "postgres")
def test_a_token_is_kept_until_it_expires_or_a_server_refuses_it(gofer, provider, clock):
    provider.oauth.rotates = True
    sign_in(gofer)
    send(gofer)
    assert provider.oauth.grants.count("refresh_token") == 0
    clock.advance(hours=1)
    send(gofer)
    provider.oauth.expire_access_tokens()
    send(gofer)
    provider.oauth.expire_access_tokens()
    assert [one.trouble for one in gofer.accounts.try_out(ADDRESS)] == [None, None]
    assert (provider.oauth.grants.count("refresh_token"), len(provider.smtp.mails)) == (3, 3)


def test_losing_a_race_to_refresh_is_not_taken_for_revocation(gofer, provider):
    provider.oauth.rotates = True
    sign_in(gofer)
    answer = provider.oauth.token

    def after_a_rival(form):
        del provider.oauth.token
        with gofer._context("me") as rival:
            access_token(rival.records.accounts.used_for("mail"), rival, refresh=True)
        return answer(form)

    provider.oauth.token = after_a_rival
    with gofer._context("me") as context:
        assert access_token(context.records.accounts.used_for("mail"), context, refresh=True) in provider.oauth.access
    assert gofer.accounts.all()[0].trouble is None


def test_revoked_access_is_named_once_and_an_outage_is_not_taken_for_it(gofer, provider, clock):
    sign_in(gofer)
    provider.oauth.expire_access_tokens()
    provider.oauth.is_down = True
    assert "couldn't reach the sign-in service" in send(gofer).response
    assert gofer.accounts.all()[0].trouble is None

    provider.oauth.is_down = False
    provider.oauth.revoke()
    assert f"access to {ADDRESS} was revoked" in send(gofer).response
    assert f"gofer connect {ADDRESS}" in gofer.accounts.all()[0].trouble
    asked, notices = len(provider.oauth.grants), []
    for _ in range(3):
        clock.advance(minutes=2)
        notices += [notice for notice in gofer.tick() if "revoked" in notice.text]
    assert (len(notices), len(provider.oauth.grants)) == (1, asked)

    assert gofer.accounts.guide(ADDRESS).ways[0].wants == []
    sign_in(gofer, client_id=None, client_secret=None)
    assert send(gofer).actions[0].status == "completed"


def test_a_member_is_told_of_important_mail_in_their_own_mailbox(gofer, provider, clock):
    gofer.call("add_task", {"title": "begin"}, user="ann")
    gofer.tick()
    sign_in(gofer, "ann@gmail.com", "ann")
    gofer.tick()
    for subject in ("The lease", "The keys"):
        deliver(provider, subject)
        provider.oauth.expire_access_tokens()
        clock.advance(minutes=1)
        assert [(one.user, subject in one.text) for one in gofer.tick() if one.rule == "important_email"] == [
            ("ann", True)
        ]


def test_secrets_are_in_one_private_file_until_the_account_is_disconnected(gofer, provider, home, caplog, clock):
    caplog.set_level(logging.DEBUG)
    for name in ("httpx", "httpcore", "mail.log"):  # the test's browser and server
        caplog.set_level(logging.CRITICAL, name)
    caplog.handler.setLevel(logging.DEBUG)
    caplog.handler.setFormatter(LogFormatter(text=True))
    shown = [gofer.accounts.connect("me@icloud.com", password=PASSWORD), send(gofer), gofer.tick(), sign_in(gofer)]
    provider.oauth.expire_access_tokens()
    clock.advance(minutes=5)
    shown += [gofer.tick(), send(gofer), gofer.accounts.start_sign_in(ADDRESS), gofer.accounts.guide(ADDRESS)]
    provider.oauth.revoke()
    shown += [send(gofer), gofer.accounts.try_out(ADDRESS), gofer.accounts.all(), gofer.integrations(), gofer.audit()]
    shown += ["".join(gofer.export()), [gofer.state(thread.id) for thread in gofer.threads()], caplog.text]
    secrets = [PASSWORD, CLIENT["client_secret"], *provider.oauth.issued]
    assert [secret for secret in secrets if secret in repr(shown)] == []

    def holders():
        files = [path for path in home.rglob("*") if path.is_file()]
        return [path for path in files if any(secret.encode() in path.read_bytes() for secret in secrets)]

    assert {(path.name[:8], stat.S_IMODE(path.stat().st_mode)) for path in holders()} == {("gofer.db", 0o600)}
    for account in gofer.accounts.all():
        gofer.accounts.disconnect(account.address)
    assert holders() == []
