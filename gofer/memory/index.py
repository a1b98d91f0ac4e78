"""One workspace's memories as arrays, ranked by BM25 and by meaning. It holds numbers only, and no words."""

import threading
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple, get_args

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from gofer.actions.tool import Context
from gofer.encoder.model import WIDTH, Vectors
from gofer.schemas import MemoryType
from gofer.store.memories import Memories, Shortlist, Shortlister

SATURATION, LENGTH_PENALTY = 1.2, 0.5
"""BM25's k1 and b."""
NEIGHBOURS = (0.4, 0.2)
"""The share of an episode's score that goes to those one and two places from it."""
SESSION_GAP = timedelta(hours=1).total_seconds()
HALF_LIFE = timedelta(days=30).total_seconds()
SALIENCE, RECENCY = 0.5, 0.25
"""In standard deviations of the match: enough to order near equals, and no more."""
CHUNK = 256
"""Vectors widened at once, so that they stay in the processor's cache."""

MOST_CACHED = 64
_cache_lock = threading.Lock()

TYPES = get_args(MemoryType)
COLUMNS = np.dtype(
    [
        ("id", "i4"), ("alive", "?"), ("type", "i1"), ("salience", "f4"), ("time", "f8"),
        ("first_term", "i8"), ("length", "i4"), ("scale", "f4"),
    ]
)  # fmt: skip
"""`scale` makes a stored vector a unit vector again, and is 0 where there is none yet."""

Scores = NDArray[np.float32]


class Hit(NamedTuple):
    id: int
    score: float
    cosine: float | None
    """None unless both the query and the memory have a vector."""


class IndexTotals(NamedTuple):
    """What an index of only some memories must be told about all of them."""

    total: int
    holders: Mapping[int, int]
    weights: NDArray[np.float64]
    """How many memories each row stands for."""
    places: NDArray[np.int64]
    """Of the episodes. Two differ by 1 only if no other lies between them."""


def quantised(vector: Vectors) -> bytes:
    return bytes(np.round(vector * (127 / np.abs(vector).max())).astype(np.int8).tobytes())


def index_of(context: Context, workspace: str) -> "Index | Shortlisted":
    """Returns an up-to-date index, which is cached unless the database can search by itself."""
    records, cache = context.records, context.indexes
    if shortlister := records.shortlister(workspace):
        return Shortlisted(shortlister)
    key = (records.user, workspace)
    with _cache_lock:
        index: Index = cache.pop(key) if key in cache else Index(workspace)
        cache[key] = index
        if len(cache) > MOST_CACHED:
            del cache[next(iter(cache))]
    index.follow(records.memories)
    return index


class Index:
    def __init__(self, workspace: str) -> None:
        self._workspace, self._revision = workspace, 0
        self._lock = threading.Lock()
        self._places: dict[int, int] = {}
        self._rows: NDArray[Any] = np.zeros(0, COLUMNS)
        self._vectors: NDArray[np.int8] = np.zeros((0, WIDTH), np.int8)
        self._terms: NDArray[np.uint32] = np.zeros(0, np.uint32)
        self._owners: NDArray[np.int32] = np.zeros(0, np.int32)
        self._term_count = 0

    def follow(self, memories: Memories) -> None:
        """Loads the memories that any process has changed since the last call."""
        with self._lock:
            latest = self._revision
            for batch in memories.changed_since(self._workspace, self._revision):
                self.take(batch)
                latest = max(latest, *(row.revision for row in batch))
            self._revision = latest

    def without_vectors(self, limit: int) -> list[int]:
        with self._lock:
            rows = self._rows[: len(self._places)]
            return list(rows["id"][rows["alive"] & (rows["scale"] == 0)][-limit:].tolist())

    def search(
        self,
        terms: Sequence[int],
        vector: Vectors | None,
        now: datetime,
        limit: int,
        kind: MemoryType | None = None,
        totals: IndexTotals | None = None,
    ) -> list[Hit]:
        with self._lock:
            rows = self._rows[: len(self._places)]
            if not (alive := rows["alive"].copy()).any():
                return []
            encoded = alive & (rows["scale"] > 0) & (vector is not None)
            cosines = self._cosines(vector, rows)
            by_words = self._bm25(terms, rows, alive, totals)
            match = _z_scores(by_words, alive, totals) + _z_scores(cosines, encoded, totals)
            age = np.maximum(now.timestamp() - rows["time"], 0).astype(np.float32)
            scores = _with_neighbours(match, rows, alive, totals) + SALIENCE * rows["salience"]
            scores += RECENCY * np.exp2(-age / np.float32(HALF_LIFE))
            best = np.flatnonzero(alive & (rows["type"] == TYPES.index(kind)) if kind else alive)
            if len(best) > limit:
                best = best[np.argpartition(scores[best], -limit)[-limit:]]
            hits = [Hit(int(rows["id"][n]), float(scores[n]), float(cosines[n]) if encoded[n] else None) for n in best]
        return sorted(hits, key=lambda hit: (-hit.score, -hit.id))

    def take(self, batch: Sequence[sa.Row[Any]]) -> None:
        for place in [self._places[row.id] for row in batch if row.id in self._places]:
            old = self._rows[place]
            self._terms[old["first_term"] : old["first_term"] + old["length"]] = 0
            self._vectors[place], old["alive"] = 0, False
        if not (batch := [row for row in batch if row.standing == "current"]):
            return
        places = [self._places.setdefault(row.id, len(self._places)) for row in batch]
        terms = np.frombuffer(b"".join(row.terms for row in batch), "<u4")
        vectors = np.frombuffer(b"".join(row.vector or bytes(WIDTH) for row in batch), np.int8).reshape(-1, WIDTH)
        start, end = self._term_count, self._term_count + len(terms)

        new = np.zeros(len(batch), COLUMNS)
        new["id"], new["alive"] = [row.id for row in batch], True
        new["type"], new["salience"] = [TYPES.index(row.type) for row in batch], [row.salience for row in batch]
        new["time"], new["length"] = (
            [row.created_at.timestamp() for row in batch],
            [len(row.terms) // 4 for row in batch],
        )
        new["first_term"] = start + new["length"].cumsum() - new["length"]
        norms = np.linalg.norm(vectors.astype(np.float32), axis=1)
        new["scale"] = (norms > 0) / np.maximum(norms, 1)

        self._rows = _with_capacity(self._rows, len(self._places))
        self._vectors = _with_capacity(self._vectors, len(self._places))
        self._terms, self._owners = _with_capacity(self._terms, end), _with_capacity(self._owners, end)
        self._rows[places], self._vectors[places] = new, vectors
        self._terms[start:end], self._owners[start:end] = terms, np.repeat(places, new["length"])
        self._term_count = end

    def _bm25(
        self, terms: Sequence[int], rows: NDArray[Any], alive: NDArray[np.bool_], totals: IndexTotals | None
    ) -> Scores:
        scores, total = np.zeros(len(rows), np.float32), totals.total if totals else int(alive.sum())
        usual_length = max(_mean(rows["length"][alive], alive, totals), 1)
        for term in set(terms):
            holders = self._owners[np.flatnonzero(self._terms[: self._term_count] == term)]
            places, counts = np.unique(holders, return_counts=True)
            held = totals.holders[term] if totals else len(places)
            rarity = np.log(1 + (total - held + 0.5) / (held + 0.5))
            damping = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * rows["length"][places] / usual_length)
            scores[places] += rarity * counts / (counts + damping)
        return scores

    def _cosines(self, vector: Vectors | None, rows: NDArray[Any]) -> Scores:
        products = np.zeros(len(rows), np.float32)
        if vector is not None:
            stored = self._vectors[: len(rows)]
            for start in range(0, len(rows), CHUNK):
                np.dot(stored[start : start + CHUNK].astype(np.float32), vector, out=products[start : start + CHUNK])
        products *= rows["scale"]
        return products


def _mean(values: NDArray[Any], among: NDArray[np.bool_], totals: IndexTotals | None) -> float:
    return float(np.average(values, weights=totals.weights[among] if totals else None)) if len(values) else 0.0


def _z_scores(scores: Scores, among: NDArray[np.bool_], totals: IndexTotals | None) -> Scores:
    """Z-scores, so that two measures can be added. The others get 0, which says nothing for or against them."""
    known = scores[among]
    mean = _mean(known, among, totals)
    spread = _mean(np.square(known - mean), among, totals) ** 0.5
    return np.where(among, (scores - mean) / spread, np.float32(0)) if spread > 1e-6 else np.zeros_like(scores)


def _with_neighbours(match: Scores, rows: NDArray[Any], alive: NDArray[np.bool_], totals: IndexTotals | None) -> Scores:
    """What happened just before or after a match is often what is asked about, in words that it does not hold."""
    episodes = np.flatnonzero(alive & (rows["type"] == TYPES.index("episodic")))
    episodes = episodes[np.argsort(rows["id"][episodes], kind="stable")]  # rows come by revision, so nearly in order
    own, times = np.maximum(match[episodes], 0), rows["time"][episodes]
    shared = np.zeros_like(own)
    for distance, share in enumerate(NEIGHBOURS, 1):
        weight = np.float32(share) * (np.abs(times[distance:] - times[:-distance]) < SESSION_GAP)
        if totals:
            weight *= totals.places[distance:] - totals.places[:-distance] == distance
        shared[distance:] += weight * own[:-distance]
        shared[:-distance] += weight * own[distance:]
    # A fact has no neighbours and stands in for them itself, or a run of like episodes would always outrank it.
    scores: Scores = match.copy()
    scores += np.float32(2 * sum(NEIGHBOURS)) * np.maximum(match, 0)
    scores[episodes] = match[episodes] + shared
    return scores


def _with_capacity(array: NDArray[Any], size: int) -> NDArray[Any]:
    if size <= len(array):
        return array
    larger = np.zeros((size + size // 4, *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger


class Shortlisted:
    def __init__(self, database: Shortlister) -> None:
        self._database = database

    def without_vectors(self, limit: int) -> list[int]:
        return self._database.without_vectors(limit)

    def search(
        self, terms: Sequence[int], vector: Vectors | None, now: datetime, limit: int, kind: MemoryType | None = None
    ) -> list[Hit]:
        shortlist = self._database.shortlist(terms, None if vector is None else vector.tolist(), limit, kind)
        index = Index("")
        index.take(shortlist.rows)
        return index.search(terms, vector, now, limit, kind, _totals(shortlist))


def _totals(shortlist: Shortlist) -> IndexTotals:
    picked = np.array([row.picked for row in shortlist.rows], np.bool_)
    each_of_the_sample = (shortlist.total - picked.sum()) / max(1, (~picked).sum())
    episodes = [row for row in shortlist.rows if row.type == "episodic"]
    follows = np.array([row.previous for row in episodes[1:]]) == np.array([row.id for row in episodes[:-1]])
    places = np.cumsum([0, *np.where(follows, 1, len(NEIGHBOURS) + 1)])[: len(episodes)]
    return IndexTotals(shortlist.total, shortlist.holders, np.where(picked, 1, max(1, each_of_the_sample)), places)
