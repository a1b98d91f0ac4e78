"""Loads the flows in a folder. An invalid flow is skipped, and the others work."""

import logging
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from gofer.actions.tool import Tools
from gofer.fields import cause
from gofer.flows.flow import Flow, FlowParser
from gofer.flows.schema import RESPONSES, Answer, Case, FlowFile, FlowSpec, Response, SlotSpec, Step, say
from gofer.flows.validation import Place, Problem, Source, UnreadableFileError, Validator, unknown

log = logging.getLogger(__name__)

STEP_TYPES: dict[str, type[BaseModel]] = {model.__name__.lower(): model for model in get_args(get_args(Step)[0])}
PARTS: dict[str, type[BaseModel]] = {"slots": SlotSpec, "answers": Answer, "when": Case, "flows": FlowSpec}


class Library:
    def __init__(self, folder: Path, tools: Tools, parser: FlowParser) -> None:
        self._folder, self._tools, self._parser = folder, tools, parser
        self._stamps: list[tuple[Path, int, int]] = []
        self.loaded: Mapping[str, Flow] = {}

    def refresh(self) -> None:
        """Reads the files again if any has changed, so that an edit needs no restart."""
        try:
            stamps = [(path, (stat := path.stat()).st_mtime_ns, stat.st_size) for path in flow_files(self._folder)]
        except OSError:  # an editor is replacing a file just now
            return
        if stamps != self._stamps:
            self.loaded, problems = load([path for path, _, _ in stamps], self._tools, self._parser)
            self._stamps = stamps
            for problem in problems:
                log.warning("A flow has a problem, which `gofer flows check` shows: %s", problem)


def flow_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*") if path.suffix in (".yaml", ".yml") and path.is_file())


def load(paths: Iterable[Path], tools: Tools, parser: FlowParser) -> tuple[dict[str, Flow], list[Problem]]:
    flows: dict[str, Flow] = {}
    problems = []
    for path in paths:
        try:
            source = Source(path)
        except UnreadableFileError as error:
            problems.append(error.problem)
            continue
        flows |= _flows_in(source, tools, parser, taken=[*tools, *parser.reserved_names, *flows])
        problems += sorted(source.problems, key=lambda problem: problem.line)
    for flow in flows.values():
        flow.scope.capabilities = ", ".join(other.purpose for other in flows.values())
    return flows, problems


def _flows_in(source: Source, tools: Tools, parser: FlowParser, taken: list[str]) -> dict[str, Flow]:
    data = source.data
    if not isinstance(data, dict) or not isinstance(data.get("flows", {}), dict):
        source.report((), say("no_flows"))
        return {}
    rest = _validated({key: value for key, value in data.items() if key != "flows"}, source) or FlowFile()
    responses = {key: words.default if isinstance(words, Response) else words for key, words in rest.responses.items()}
    for key in responses.keys() - set(RESPONSES):
        source.report(("responses", key), unknown("response", key, RESPONSES), fatal=False)
    flows = {}
    for name, raw in data.get("flows", {}).items():
        so_far = len(source.problems)
        if name in taken:
            source.report(("flows", name), say("flow_name_taken", name=name))
        elif file := _validated({"flows": {name: raw}}, source):
            (checks := Validator(name, file.flows[name], source, tools, parser)).run()
            if not any(problem.fatal for problem in source.problems[so_far:]):
                flows[name] = Flow(name, file.flows[name], responses, checks.defaults, parser)
    return flows


def _validated(data: dict[str, Any], source: Source) -> FlowFile | None:
    try:
        return FlowFile.model_validate(data)
    except ValidationError as error:
        for fault in error.errors():
            place = (*fault["loc"], "type") if fault["type"] == "union_tag_invalid" else fault["loc"]
            source.report(place, _complaint(fault, fault["loc"]))
        return None


def _complaint(fault: Any, place: Place) -> str:
    match fault["type"]:
        case "union_tag_invalid":
            return unknown("step_type", fault["ctx"]["tag"], list(STEP_TYPES))
        case "union_tag_not_found":
            return say("missing", name="type")
        case "missing":
            return say("missing", name=place[-1])
        case "extra_forbidden":
            known = [info.alias or name for name, info in _model_at(place).model_fields.items()]
            return unknown("key", place[-1], known)
    return say("wrong", name=next((part for part in reversed(place) if isinstance(part, str)), ""), cause=cause(fault))


def _model_at(place: Place) -> type[BaseModel]:
    """The model that holds a key. A step's type comes just before the key, and a list's name before its item."""
    *_, grandparent, parent, _key = map(str, ("", "", *place))
    return STEP_TYPES.get(parent) or PARTS.get(grandparent) or FlowFile
