"""Finds the candidates for "it", "the second one" and "Ann". A failure here is logged, and the turn goes on."""

import logging

from gofer.dialogue.draft import Found
from gofer.dialogue.replies import say
from gofer.learning import assumptions
from gofer.logs import Name
from gofer.memory.preferences import name_relation
from gofer.services import Services
from nodes.state import State, saved, work_of

log = logging.getLogger(__name__)


def recall(state: State, services: Services) -> State:
    work = work_of(state)
    wanted = [(draft, lookup) for draft, lookup in work.lookups() if lookup.found is None]
    for draft, lookup in wanted:
        try:
            with services.context_of(work) as context:
                tool = services.tools[draft.job]
                if lookup.probe:
                    lookup.found = Found(promising=tool.would_find(draft, context))
                    is_found = any(one.found and one.found.promising for _, one in wanted)
                    lookup.found.guess = None if is_found or draft.problems else tool.would_guess(draft, context)
                else:
                    name_relation(lookup, draft, context)
                    lookup.found = assumptions.find(lookup, draft, work.dialogue.focus, context)
        except Exception:
            log.exception("A lookup for %s failed", Name(draft.job))
            lookup.found = Found(excuse=say("lookup_failed"))
    return saved(work) if wanted else {}
