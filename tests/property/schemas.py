"""JSON Schema against a plain model of it, and specs against the schemas that enumq makes of them."""
import json
import operator
import re

from harness import main, output, run, write

DRAFTS = {7: "http://json-schema.org/draft-07/schema#", 2020: "https://json-schema.org/draft/2020-12/schema"}
KEYS = ["a", "b", "ab", "1", "x/~"]
SCALARS = [None, True, False, 0, 1, 1.0, 2.5, -3, 10**20, "", "a", "ab", "1", "é🚀"]
TYPES = ["null", "boolean", "integer", "number", "string", "array", "object"]


def value(rng, depth=2):
    if depth == 0 or rng.random() < 0.3:
        return rng.choice(SCALARS)
    if rng.random() < 0.4:
        return [value(rng, depth - 1) for _ in range(rng.randrange(4))]
    return {key: value(rng, depth - 1) for key in rng.sample(KEYS, rng.randrange(4))}


def schema(rng, draft, depth, references):
    if depth < 0 or rng.random() < 0.05:
        return rng.random() < 0.7

    def one():
        return schema(rng, draft, depth - 1, references)

    def some():
        return [one() for _ in range(rng.randint(1, 3))]

    def by_key(keys=KEYS):
        return {key: one() for key in rng.sample(keys, 2)}

    groups = [
        ("type", lambda: rng.sample(TYPES, rng.randint(1, 5))),
        ("enum", lambda: rng.sample(SCALARS[3:], 3)),
        ("minimum maximum exclusiveMinimum exclusiveMaximum", lambda: rng.choice([0, 1, 2.5])),
        ("minLength maxLength minItems maxItems minProperties maxProperties", lambda: rng.randrange(3)),
        ("pattern", lambda: rng.choice(["^a", "b$"])),
        ("required", lambda: rng.sample(KEYS, 1)),
        ("properties", by_key),
        ("patternProperties", lambda: by_key(["^a", "b", "[0-9]"])),
        ("items contains additionalProperties propertyNames not if then else", one),
        ("allOf anyOf oneOf", some),
    ] + [("$ref", lambda: rng.choice(references))] * bool(references) + {
        7: [("items", some), ("dependencies", by_key)],
        2020: [("prefixItems", some), ("dependentSchemas", by_key), ("unevaluatedItems unevaluatedProperties", one)],
    }[draft]
    return {rng.choice(names.split()): make() for names, make in rng.choices(groups, k=rng.randint(1, 3))}


def types_of(value):
    names = {type(None): "null", bool: "boolean", str: "string", list: "array", dict: "object"}
    return {names[type(value)]} if type(value) in names else {"number"} | ({"integer"} if value % 1 == 0 else set())


def passes_assertions(schema, value):
    types = types_of(value)
    size = {"string": "Length", "array": "Items", "object": "Properties"}.get(min(types))
    limits = {f"min{size}": operator.ge, f"max{size}": operator.le} if size else {} if "number" not in types else {
        "minimum": operator.ge, "maximum": operator.le, "exclusiveMinimum": operator.gt, "exclusiveMaximum": operator.lt}
    return (types & set(schema.get("type", TYPES))
            and any(option == value and types_of(option) == types for option in schema.get("enum", [value]))
            and all(holds(len(value) if size else value, schema[name]) for name, holds in limits.items() if name in schema)
            and ("string" not in types or re.search(schema.get("pattern", ""), value))
            and ("object" not in types or set(schema.get("required", [])) <= set(value)))


def schemas_of_child(schema, key):
    if isinstance(key, int):
        items = [schema["items"]] if "items" in schema else []
        first, others = (items[0], []) if items and isinstance(items[0], list) else (schema.get("prefixItems", []), items)
        return first[key:key + 1] or others
    named = [part for name, part in schema.get("properties", {}).items() if name == key]
    named += [part for pattern, part in schema.get("patternProperties", {}).items() if re.search(pattern, key)]
    return named or [schema[name] for name in ["additionalProperties"] if name in schema]


def evaluated(schema, value, whole):
    """The keys or indexes that the schema has evaluated, or None if it refuses the value."""
    if isinstance(schema, bool):
        return set() if schema else None
    if "$ref" in schema and whole["$schema"] == DRAFTS[7]:
        return evaluated(whole["definitions"]["d"], value, whole)

    def passes(part, subject=value):
        return evaluated(part, subject, whole) is not None

    children = value if isinstance(value, dict) else dict(enumerate(value)) if isinstance(value, list) else {}
    any_of, one_of = ([part for part in schema.get(name, [True]) if passes(part)] for name in ("anyOf", "oneOf"))
    parts = schema.get("allOf", []) + any_of + one_of + [whole["definitions"]["d"]] * ("$ref" in schema)
    if "if" in schema:
        parts += [schema["if"], schema.get("then", True)] if passes(schema["if"]) else [schema.get("else", True)]
    parts += [part for key, part in schema.get("dependencies", schema.get("dependentSchemas", {})).items() if key in children]
    results = [evaluated(part, value, whole) for part in parts]
    if None in results or not any_of or len(one_of) != 1 or passes(schema.get("not", False)):
        return None
    is_list = isinstance(value, list)
    matches = {key for key in children if is_list and passes(schema.get("contains", False), value[key])}
    done = matches.union(*results, (key for key in children if schemas_of_child(schema, key)))
    rest = [schema[name] for name in ["unevaluatedItems" if is_list else "unevaluatedProperties"] if name in schema]
    valid = (passes_assertions(schema, value) and (matches or not is_list or "contains" not in schema)
             and all(passes(schema.get("propertyNames", True), key) for key in children if not is_list)
             and all(passes(part, child) for key, child in children.items()
                     for part in (schemas_of_child(schema, key) if key in done else rest)))
    return None if not valid else set(children) if rest else done


def refused(*command, documents):
    """The indexes of the documents that have problems."""
    write("documents.jsonl", "".join(json.dumps(document) + "\n" for document in documents))
    status, _, problems = run("confcheck", "-q", *command, "documents.jsonl")
    assert status == int(problems != ""), problems
    return {int(line) - 1 for line in re.findall(r"^confcheck: documents.jsonl:(\d+):", problems, re.M)}


def verdicts(rng):
    """A document has problems exactly if the model finds it invalid."""
    draft = rng.choice(list(DRAFTS))
    whole = {"$schema": DRAFTS[draft], "definitions": {"d": schema(rng, draft, 1, [])},
             "allOf": [schema(rng, draft, 3, ["#/definitions/d"])]}
    documents = [value(rng) for _ in range(60)]
    write("schema.json", json.dumps(whole))
    assert refused("schema.json", documents=documents) == {
        index for index, document in enumerate(documents) if evaluated(whole, document, whole) is None}


GOOD = {"str": ["a", "b"], "int": [1, 7], "float": [2.5, 7], "boolean": [True], "null": [None], "map": [{}, {"k": 1}]}


def parameter(rng, name):
    """JSON Schema cannot say that a default makes a mapping in which a wildcard then requires a key."""
    types = rng.sample(list(GOOD), rng.randint(1, 2))
    values = [value for name in types for value in GOOD[name]]
    fields = rng.choice([{}, {"required": True}, {"options": values[:2]}] + [{"default": values[0]}] * (name != "w/k/o"))
    return fields | rng.choice([{"type": types}] * 3 + [{"type": "any"}]), values


def published(rng):
    """A spec and the JSON Schema that enumq makes of it accept the same configs."""
    names = rng.sample(["a", "b", "d/x", "d/e/y", "w/*/m", "w/*/n", "w/k/o"], 4)
    parameters = {name: parameter(rng, name) for name in names}
    documents = [{} for _ in range(60)]
    for document in documents:
        for name in rng.sample(names, rng.randint(0, 4)):
            *parents, last = name.replace("*", rng.choice("jk")).split("/")
            place = document
            for parent in parents:
                place = place.setdefault(parent, {})
            place[last if rng.random() < 0.95 else "z"] = rng.choice(parameters[name][1] * 4 + [2.5, "c", []])
    write("spec.json", json.dumps({"arguments": {name: fields for name, (fields, _) in parameters.items()}}))
    write("schema.json", output("enumq", "-f", "spec.json", "schema"))
    documents.append({"unknown": 1})
    by_spec = refused("spec.json", documents=documents)
    assert len(documents) - 1 in by_spec
    assert by_spec == refused("schema.json", documents=documents)


main({"verdicts": (verdicts, 100), "published": (published, 60)})
