"""Generated inputs. Each shape is a head and a piece that repeats, with a number, up to a size."""
import json
from pathlib import Path

DEEP = "".join(f"{' ' * level}level{level}:\n" for level in range(1, 100)) + " " * 100 + "leaf: old\n"
PROSE = "Größere Änderungen, 設定の説明, изменения и 🚀 " * 40


def kubernetes(i):
    return f"""---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: service-{i}
  labels: {{app: service-{i}, tier: old}}
spec:
  replicas: {i % 7}  # at peak
  template:
    spec:
      containers:
        - name: main
          image: "shop/service-{i}:1.{i % 90}"
          args: [--port, "8080"]
          env:
            - name: MODE
              value: old
"""


def equation(i, aggregate):
    return f"{aggregate}((((HITS_{i} + MISSES_{i % 97}) * {i % 13 + 2}) / $cycles) if ($cycles != 0) else None)"


def metric(i):
    return f"        Metric {i}:\n" + "".join(f"          {key}: {equation(i, key.upper())}\n" for key in ("avg", "min", "max"))


def panel(i, metrics=4):
    numbers = range(i * metrics, (i + 1) * metrics)
    return ("---\nPanel Config:\n  metrics_description:\n"
            + "".join(f"    Metric {n}: How often unit {n} was asked for a tile, in each cycle.\n" for n in numbers)
            + f"  data source:\n  - metric_table:\n      title: Table {i}\n      metric:\n" + "".join(map(metric, numbers)))


def record(i):
    return {"id": i, "name": f"layer.{i // 50}.part{i % 1000}.weight", "tags": ["old", f"t{i % 9}"]}


SHAPES = {
    "stream": ("", kubernetes),
    "huge": ("items:\n", lambda i: f"- id: {i}\n  name: layer.{i // 50}.part{i % 1000}.weight\n  tags: [old, t{i % 9}]\n"),
    "wide": ("", lambda i: f"key_number_{i}: {'old' if i % 10 == 0 else i}\n"),
    "deep": ("", lambda i: f"branch{i}:\n{DEEP if i else ' leaf: old' + chr(10)}"),
    "aliases": ("base: &base {zone: north, size: 4}\n",
                lambda i: f"host{i}:\n  <<: *base\n  role: old\n  note: a host that takes its zone and size from the base\n"),
    "unicode": ("state: old\n", lambda i: f"text{i}: {PROSE[:len(PROSE) if i else 400]}{i}\n"),
    "equations": ("", panel),
    "toml": ("", lambda i: f'[[package]]\nname = "crate-{i}"\nstate = "old"\nsize = {i * 37}\nratio = 0.{i}\nuses = ["a", "b{i}"]\n\n'),
    "json": ('{"items": [', lambda i: "," * (i > 0) + "\n" + json.dumps(record(i), indent=2)),
    "lines": ("", lambda i: json.dumps(record(i)) + "\n"),
}
SUFFIXES = {"toml": "toml", "json": "json", "lines": "jsonl"}

SCHEMA = {"$schema": "http://json-schema.org/draft-07/schema#", "properties": {"items": {"items": {
    "required": ["id", "name"], "additionalProperties": False,
    "properties": {"id": {"type": "integer", "minimum": 0}, "name": {"pattern": "^layer"},
                   "tags": {"items": {"type": "string"}, "uniqueItems": True}}}}}}

SPEC = """arguments:
  package/*/name: {required: true, match: ^crate-}
  package/*/state: {options: [old, new]}
  package/*/size: {type: int, min: 0}
  package/*/ratio: {type: float, below: 1}
  package/*/uses: {type: list, items: str}
  package/*/licence: {default: MIT}
checks: [{assert: len(package) > 0}]
"""


def write_shape(name, shape, size):
    head, piece = SHAPES[shape]
    with open(name, "wb") as file:
        file.write(head.encode())
        count = 0
        while count == 0 or file.tell() < size * 0.9:
            file.write(piece(count).encode())
            count += 1
        file.write(b"\n]}\n" * (shape == "json"))


def write_spec(name, size):
    pieces = (f"  option_{i}: {{options: [a, b, c{i}], default: b}}\n" for i in range(size // 54))
    Path(name).write_text("arguments:\n" + "".join(pieces))


def write_rules(name, count):
    rules = [{"match": rf"\.part{i}\.(weight|bias)", "dims": f"b s h{i}"} for i in range(count)]
    Path(name).write_text(json.dumps({"overrides": rules}))


def write_files(directory, count, text, groups=50):
    for i in range(count):
        path = Path(directory, f"gfx{i % groups}", f"{i}.yaml")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text(i))
