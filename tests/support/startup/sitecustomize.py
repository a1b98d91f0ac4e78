"""Runs as each interpreter that a test starts comes up. Collecting garbage would take a fifth of its imports' time."""

import gc

gc.set_threshold(1_000_000)
