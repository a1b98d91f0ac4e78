"""Schemathesis sends what the schema allows, and what it does not, to every operation."""

from uuid import uuid4

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.specs.openapi import checks

from api.http import create_app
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


@pytest.mark.filterwarnings("ignore:Overriding standard format")  # as Schemathesis itself does
@pytest.mark.parametrize("mode", schemathesis.GenerationMode)
def test_every_answer_is_one_that_the_schema_describes(gofer, clock, mode):
    ids = furnish(gofer, clock)
    headers, sent = {"Authorization": f"Bearer {gofer.issue_token()}"}, set()
    for found in schemathesis.openapi.from_asgi("/openapi.json", create_app(gofer)).get_all_operations():
        operation = found.ok()
        if operation.label == "POST /v1/accounts":  # it would contact whatever host was made up
            continue
        if mode.is_negative and not (operation.body or operation.query):
            continue
        fixed = {}
        if mode.is_negative:  # a wrong id or header would be refused before the body or the query was looked at
            own = {one.name: ids.get(one.name, "1") for one in operation.path_parameters}
            fixed = {"path_parameters": own, "headers": {one.name: uuid4().hex for one in operation.headers}}

        @QUICK
        @given(operation.as_strategy(generation_mode=mode, **fixed))
        def check(case):
            case.call_and_validate(headers=headers, checks=CHECKS)
            sent.add(case.operation.label)

        check()
    assert len(sent) > 30
