import ifaddr
import pytest

from api.http.addresses import for_phone
from tests.support.http_scenes import failure, items

HERE = "http://127.0.0.1:8123/"
ADAPTERS = {"lo": "127.0.0.1", "docker0": "192.168.200.1", "tun0": "10.8.0.2", "wlan0": "192.168.1.20"}


@pytest.mark.parametrize(
    ("page", "public_url", "listening", "reached", "url", "obstacle"),
    [
        (HERE, "https://gofer.example", "127.0.0.1", "127.0.0.1", "https://gofer.example", None),
        ("https://home.example/gofer/", None, "127.0.0.1", "127.0.0.1", "https://home.example/gofer/", None),
        (HERE, None, "0.0.0.0", "127.0.0.1", "http://192.168.1.20:8123", None),
        ("http://0.0.0.0:8123/", None, "0.0.0.0", "127.0.0.1", "http://192.168.1.20:8123", None),
        (HERE, None, "127.0.0.1", "127.0.0.1", HERE, "--host 0.0.0.0"),
        ("http://localhost:8123/", None, "::1", "::1", "http://localhost:8123/", "--host 0.0.0.0"),
        (HERE, None, "0.0.0.0", "172.17.0.2", HERE, "can't tell its address"),
        (HERE, None, "::", "::1", HERE, "can't tell its address"),
        (HERE, None, None, "127.0.0.1", HERE, "can't tell its address"),
    ],
)
def test_a_link_is_one_that_a_phone_can_reach_or_says_why_not(
    monkeypatch, page, public_url, listening, reached, url, obstacle
):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in ADAPTERS.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    found = for_phone(page, public_url, listening and (listening, 8123), reached)
    assert found.url == url
    assert obstacle in found.obstacle if obstacle else found.obstacle is None


def test_a_retried_addition_gives_one_member_and_one_working_link(client, gofer):
    body, key = {"name": "Sam", "page": "https://gofer.example/#/settings"}, {"Idempotency-Key": "once"}
    links = [client.post("/v1/members", json=body, headers=key).json()["url"] for _ in range(2)]
    secrets = [link.removeprefix("https://gofer.example/#token=") for link in links]
    assert [gofer.user_of(secret) for secret in secrets] == [None, "Sam"]
    assert [member["user"] for member in items(client, "/v1/members")] == ["me", "Sam"]
    assert failure(client.post("/v1/members", json={"name": "sam"})) == (422, "invalid")


def test_a_member_is_forbidden_the_household(client, gofer):
    sam = {"Authorization": f"Bearer {gofer.issue_token(user='Sam')}"}
    for method, path in [("GET", "members"), ("POST", "members"), ("POST", "members/links")]:
        assert failure(client.request(method, f"/v1/{path}", json={"name": "me"}, headers=sam)) == (403, "forbidden")
    assert len(gofer.tokens()) == 1
