"""Python data, and the rows that describe it. PyYAML says what a text means."""
import json

import yaml
from harness import row

REMOVED = object()


def unshared(value):
    if isinstance(value, dict):
        return {key: unshared(child) for key, child in value.items() if child is not REMOVED}
    return [unshared(item) for item in value if item is not REMOVED] if isinstance(value, list) else value


def load(text):
    return unshared(list(yaml.load_all(text.encode(), yaml.CSafeLoader)))


def typed(value):
    """Tells 1 from True, which == does not."""
    if isinstance(value, dict):
        return {key: typed(child) for key, child in value.items()}
    return [typed(item) for item in value] if isinstance(value, list) else repr(value)


def segment(key, parent):
    if not isinstance(key, str):
        return f"/{key}" if isinstance(parent, list) else f"/~={key}"
    return "/" + "~:" * key.isdigit() + key.replace("~", "~0").replace("/", "~1")


def children(value):
    return list(value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else [])


def rows_of(value, path, doc):
    kind = {dict: "map", list: "seq", str: "str", int: "int", float: "float", bool: "bool"}.get(type(value), "null")
    text = "" if kind in ("map", "seq") else value if kind == "str" else json.dumps(value)
    return row(path, kind, text, doc=doc) + "".join(
        rows_of(child, path + segment(key, value), doc) for key, child in children(value))
