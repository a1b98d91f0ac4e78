"""Every operation is sent what the schema allows, and what it does not. Schemathesis checks the answers."""

import re
from uuid import uuid4

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.specs.openapi import checks

from api.http import create_app
from tests.support.app_server import serving
from tests.support.http_scenes import furnish

CHECKS = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
QUICK = settings(
    max_examples=4, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
)
ODD, NESTED = "-1\x00\U0001f4a5", [[{}]]


@pytest.fixture
def operations(gofer, monkeypatch):
    """On a real server, since for an application Schemathesis would start an event loop at every request."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving(create_app(gofer)) as url:
        found = schemathesis.openapi.from_url(f"{url}/openapi.json", timeout=60).get_all_operations()
        # That one would contact whatever host was made up.
        yield [operation for one in found if (operation := one.ok()).label != "POST /v1/accounts"]


@pytest.mark.filterwarnings("ignore:Overriding standard format")  # as Schemathesis itself does
def test_every_answer_is_one_that_the_schema_describes(gofer, clock, operations):
    furnish(gofer, clock)
    headers, sent = {"Authorization": f"Bearer {gofer.issue_token()}"}, set()
    for operation in operations:
        fixed = {}
        if operation.label != "POST /v1/tasks":  # all read their headers alike, and making some up is slow
            fixed["headers"] = {one.name: uuid4().hex for one in operation.headers}

        @QUICK
        @given(operation.as_strategy(**fixed))
        def check(case):
            case.call_and_validate(headers=headers, checks=CHECKS)
            sent.add(case.operation.label)

        check()
    assert len(sent) > 30


def test_so_is_the_answer_to_a_wrong_value_in_any_field(gofer, clock, operations):
    ids, refused = furnish(gofer, clock), set()
    headers = {"Authorization": f"Bearer {gofer.issue_token()}"}
    for operation in operations:
        own = {one.name: ids.get(one.name, "1") for one in operation.path_parameters}
        for request in wrong_requests(operation):
            case = operation.Case(path_parameters=own, **request)
            if case.call_and_validate(headers=headers, checks=CHECKS).status_code == 422:
                refused.add(operation.label)
    assert len(refused) > 30


def wrong_requests(operation):
    """Every field of a body is wrong at once, since each is validated whatever the others hold."""
    yield from ({"query": {parameter.name: ODD}} for parameter in operation.query)
    if operation.body and operation.label != "POST /v1/import":  # which takes a file
        document = operation.schema.raw_schema
        body = document["paths"][operation.path][operation.method.lower()]["requestBody"]
        model = re.search(r"#/components/schemas/([\w-]+)", str(body))
        fields = document["components"]["schemas"][model[1]]["properties"] if model else ["any key"]
        for value in ([], dict.fromkeys(fields, ODD), dict.fromkeys(fields, NESTED)):
            yield {"body": value, "media_type": "application/json"}
