"""The network as PyTorch trains it: the first layers of all-MiniLM-L6-v2, the conversation's state, and four heads."""

import json
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import onnx
import torch
from huggingface_hub import hf_hub_download
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from gofer.encoder.model import WIDTH
from gofer.nlu.embedded.features import AWAITING, MARKS
from gofer.nlu.embedded.network import Boundary, Labels

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
LAYERS, HEADS, INNER, POSITIONS = 4, 12, 1536, 512
CONTEXT_SCALE = 4.0
"""Makes the new embeddings, which start at zero, move faster than the pretrained weights."""


class Logits(NamedTuple):
    intents: Tensor
    tags: Tensor
    boundaries: Tensor
    consent: Tensor


class Layer(nn.Module):
    """One layer of BERT."""

    def __init__(self) -> None:
        super().__init__()
        self.projections, self.attended = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.widen, self.narrow = nn.Linear(WIDTH, INNER), nn.Linear(INNER, WIDTH)
        self.first_norm, self.second_norm = nn.LayerNorm(WIDTH, eps=1e-12), nn.LayerNorm(WIDTH, eps=1e-12)

    def forward(self, states: Tensor) -> Tensor:
        size, length, _ = states.shape
        query, key, value = self.projections(states).view(size, length, 3, HEADS, -1).permute(2, 0, 3, 1, 4).unbind()
        heads = (query @ key.transpose(2, 3) * (WIDTH // HEADS) ** -0.5).softmax(dim=3) @ value
        states = self.first_norm(states + self.attended(heads.transpose(1, 2).reshape(size, length, WIDTH)))
        return self.second_norm(states + self.narrow(functional.gelu(self.widen(states))))


class Network(nn.Module):
    """Takes batches of texts with the same number of pieces, so nothing is padded.

    `vectors` are rows of the downloaded encoder's word table, a byte a number. The table is not trained or shipped.
    """

    def __init__(self, labels: Labels, table: Tensor) -> None:
        super().__init__()
        self.labels = labels
        self.positions, self.norm = nn.Parameter(torch.zeros(POSITIONS, WIDTH)), nn.LayerNorm(WIDTH, eps=1e-12)
        self.marks = nn.Embedding(MARKS, WIDTH, _weight=torch.zeros(MARKS, WIDTH))
        contexts = len(AWAITING) + len(labels.topics)
        self.contexts = nn.Embedding(contexts, WIDTH, _weight=torch.zeros(contexts, WIDTH))
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.summary = nn.Linear(3 * WIDTH, WIDTH)
        self.intents, self.consent = nn.Linear(WIDTH, len(labels.intents)), nn.Linear(WIDTH, 1)
        self.tags, self.boundaries = nn.Linear(WIDTH, labels.tag_count), nn.Linear(WIDTH, len(Boundary))
        self._take_pretrained(load_file(hf_hub_download(PRETRAINED, "model.safetensors")), table)

    def forward(self, vectors: Tensor, marks: Tensor, context: Tensor) -> Logits:
        words = (vectors.float() - self._zero) * self._step
        situation = self.contexts(context).sum(dim=1) * CONTEXT_SCALE
        states = self.norm(words + self.positions[: marks.shape[1]]) + self.marks(marks) * CONTEXT_SCALE
        states = states + situation[:, None]
        for layer in self.layers:
            states = layer(states)
        summary = functional.gelu(self.summary(torch.cat([states[:, 0], states.mean(dim=1), situation], dim=1)))
        return Logits(self.intents(summary), self.tags(states), self.boundaries(states), self.consent(summary)[:, 0])

    def _take_pretrained(self, bert: dict[str, Tensor], table: Tensor) -> None:
        exact, quantised = bert["embeddings.word_embeddings.weight"], table.float()
        self._step = float((exact.max() - exact.min()) / (quantised.max() - quantised.min()))
        self._zero = round(float((quantised - exact / self._step).mean()))
        positions = bert["embeddings.position_embeddings.weight"] + bert["embeddings.token_type_embeddings.weight"][0]
        weights = {"positions": positions}
        renamed = {"attended": "attention.output.dense", "first_norm": "attention.output.LayerNorm"}
        renamed |= {"widen": "intermediate.dense", "narrow": "output.dense", "second_norm": "output.LayerNorm"}
        for part in ("weight", "bias"):
            weights[f"norm.{part}"] = bert[f"embeddings.LayerNorm.{part}"]
            for number in range(LAYERS):
                ours, theirs = f"layers.{number}", f"encoder.layer.{number}"
                weights |= {f"{ours}.{new}.{part}": bert[f"{theirs}.{old}.{part}"] for new, old in renamed.items()}
                projections = [bert[f"{theirs}.attention.self.{name}.{part}"] for name in ("query", "key", "value")]
                weights[f"{ours}.projections.{part}"] = torch.cat(projections)
        self.load_state_dict(weights, strict=False)

    def checkpoint(self) -> dict[str, Any]:
        return {"labels": asdict(self.labels), "weights": self.state_dict()}

    def resume(self, checkpoint: dict[str, Any]) -> None:
        """An intent or a role that the checkpoint lacks keeps its fresh row."""
        fresh, weights = self.state_dict(), dict(checkpoint["weights"])
        before, now = _row_names(Labels(**checkpoint["labels"])), _row_names(self.labels)
        for name in [name for name in weights if name.partition(".")[0] in now]:
            head = name.partition(".")[0]
            rows = dict(zip(before[head], weights[name], strict=True))
            weights[name] = torch.stack(
                [rows.get(label, row) for label, row in zip(now[head], fresh[name], strict=True)]
            )
        self.load_state_dict(weights)

    def export(self, path: Path, temperature: float) -> None:
        """Writes an 8-bit ONNX model that outputs probabilities and has its labels as metadata."""
        example = (torch.zeros(1, 5, WIDTH, dtype=torch.uint8), torch.zeros(1, 5).long(), torch.zeros(1, 2).long())
        with tempfile.TemporaryDirectory() as folder:
            exact, small = Path(folder, "exact.onnx"), Path(folder, "small.onnx")
            torch.onnx.export(
                _Probabilities(self, temperature),
                example,
                exact,
                input_names=["vectors", "marks", "context"],
                dynamic_axes={"vectors": {1: "pieces"}, "marks": {1: "pieces"}},
                dynamo=False,
            )
            quantize_dynamic(exact, small, ["MatMul"], per_channel=True, weight_type=QuantType.QUInt8)
            model = onnx.load(small)
        onnx.helper.set_model_props(model, {"labels": json.dumps(asdict(self.labels))})
        onnx.save(model, unfinished := path.with_suffix(".part"))
        unfinished.replace(path)


class _Probabilities(nn.Module):
    def __init__(self, network: Network, temperature: float) -> None:
        super().__init__()
        self.network, self._temperature = network, temperature

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        intents, tags, boundaries, consent = self.network(*inputs)
        return (intents / self._temperature).softmax(1), tags.softmax(2), boundaries.softmax(2), consent.sigmoid()


def _row_names(labels: Labels) -> dict[str, list[str]]:
    return {
        "intents": labels.intents,
        "tags": ["outside", *(f"{place} {span}" for span in labels.spans for place in ("begins", "continues"))],
        "contexts": [*AWAITING, *(f"about {topic}" for topic in labels.topics)],
    }
