"""Reads the environment variables and finds the home, without loading anything slow."""

import os
from pathlib import Path

from dotenv import dotenv_values

CONFIG = "config.toml"


def variables() -> dict[str, str]:
    """The GOFER_* variables that are not empty, from the environment or else from `.env`."""
    found = {**dotenv_values(".env"), **os.environ}
    return {name: value for name, value in found.items() if name.startswith("GOFER_") and value}


def home_at(given: str | Path | None) -> Path:
    return Path("~/.gofer" if given is None else given).expanduser().absolute()
