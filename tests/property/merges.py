"""confmerge3 on random files, of which each side has made random edits."""
import copy
import dataclasses
import itertools
import json
import re
import tomllib

import yaml
from harness import main, run, write

CONFLICT = re.compile(r"(?ms)^<{7} ours\r?\n(.*?)^={7}\r?\n(.*?)^>{7} theirs\r?\n")


@dataclasses.dataclass(eq=False)
class Entry:
    """`kind` is scalar, map, words (a list of scalars) or records (a list of named maps)."""
    number: int
    key: str
    kind: str
    value: str = ""
    children: list = dataclasses.field(default_factory=list)
    above: list = dataclasses.field(default_factory=list)
    after: str = ""


class Maker:
    """No text is used twice, so the data shows which edits have arrived."""

    def __init__(self, rng, has_comments):
        self.rng, self.has_comments, self.numbers = rng, has_comments, itertools.count()

    def word(self, letter):
        return f"{letter}{next(self.numbers)}"

    def entry(self, kind, depth, key=None):
        entry = Entry(next(self.numbers), key or self.word("k"), kind, self.word("v"))
        if kind != "scalar":
            entry.children = [self.child(kind, depth - 1) for _ in range(self.rng.randint(3, 4))]
        if self.has_comments and self.rng.random() < 0.3:
            entry.above = self.rng.choice([[self.word("c")], ["", self.word("c")], ["", self.word("c"), ""], [""]])
        if self.has_comments and kind == "scalar" and self.rng.random() < 0.2:
            entry.after = self.word("c")
        return entry

    def child(self, kind, depth):
        if kind == "records":
            record = self.entry("map", depth)
            record.children.insert(0, Entry(next(self.numbers), "name", "scalar", self.word("n")))
            return record
        kinds = ["scalar"] * 3 + ["map", "words", "records"] * (kind == "map" and depth > 0)
        return self.entry(self.rng.choice(kinds), depth)


def walk(parent):
    for entry in parent.children:
        if entry.key != "name":
            yield parent, entry
            yield from walk(entry)


def data_of(entry):
    if entry.kind == "map":
        return {child.key: data_of(child) for child in entry.children}
    return entry.value if entry.kind == "scalar" else [data_of(child) for child in entry.children]


def lines_above(entry, margin, mark):
    return [f"{margin}{mark} {text}" if text else "" for text in entry.above]


def ending(entry, mark):
    return f"  {mark} {entry.after}" if entry.after else ""


def yaml_lines(parent, margin, step):
    for entry in parent.children:
        yield from lines_above(entry, margin, "#")
        lead = f"{margin}{entry.key}:" if parent.kind == "map" else f"{margin}-"
        if entry.kind == "scalar":
            yield f"{lead} {entry.value}{ending(entry, '#')}"
        elif parent.kind == "records":
            first, *rest = yaml_lines(entry, margin + "  ", step)
            yield from (f"{lead} {first.lstrip()}", *rest)
        else:
            yield from (lead, *yaml_lines(entry, margin + step, step))


def json_lines(parent, margin, step):
    for entry in parent.children:
        yield from lines_above(entry, margin, "//")
        lead = margin + (f'"{entry.key}": ' if parent.kind == "map" else "")
        comma = "," * (entry is not parent.children[-1])
        if entry.kind == "scalar":
            yield f'{lead}"{entry.value}"{comma}{ending(entry, "//")}'
        else:
            opening, closing = "{}" if entry.kind == "map" else "[]"
            yield from (lead + opening, *json_lines(entry, margin + step, step), margin + closing + comma)


def toml_lines(table, path, step):
    for entry in sorted(table.children, key=lambda entry: entry.kind in ("map", "records")):
        name = path + entry.key
        yield from lines_above(entry, "", "#")
        if entry.kind == "scalar":
            yield f'{entry.key} = "{entry.value}"{ending(entry, "#")}'
        elif entry.kind == "words":
            yield f"{entry.key} = ["
            for item in entry.children:
                yield from (*lines_above(item, step, "#"), f'{step}"{item.value}",{ending(item, "#")}')
            yield "]"
        elif entry.kind == "map":
            yield from (f"[{name}]", *toml_lines(entry, name + ".", step))
        else:
            for record in entry.children:
                yield from (*lines_above(record, "", "#"), f"[[{name}]]", *toml_lines(record, name + ".", step))


def stream_lines(root, step):
    for document in root.children:
        yield from ("---", *lines_above(document, "", "#"), *yaml_lines(document, "", step))


# The suffix, the kind of the root, the lines of a tree, and the data of a text.
FORMATS = [
    ("yaml", "map", lambda root, step: yaml_lines(root, "", step), yaml.safe_load),
    ("yaml", "records", stream_lines, lambda text: list(yaml.safe_load_all(text))),
    ("toml", "map", lambda root, step: toml_lines(root, "", step), tomllib.loads),
    ("json", "map", lambda root, step: ["{", *json_lines(root, step, step), "}"],
     lambda text: json.loads(re.sub("//.*", "", text))),
]


def make_edit(rng, maker, parent, entry):
    """Returns what the edit does to the entry, and its parent, in any version of the tree."""
    text, comment, new = maker.word("v"), maker.word("c"), maker.child(parent.kind, 1)
    edits = [lambda parent, entry: parent.children.insert(parent.children.index(entry) + 1, copy.deepcopy(new))]
    if parent.kind != "words" and entry is not parent.children[-1] and entry is not parent.children[0]:
        edits.append(lambda parent, entry: parent.children.remove(entry))
    if entry.kind == "scalar":
        edits += [lambda parent, entry: setattr(entry, "value", text)] * 2 * (parent.kind == "map")
        edits += [lambda parent, entry: setattr(entry, "after", comment)] * maker.has_comments
    edits += [lambda parent, entry: setattr(entry, "above", entry.above[:-1] + [comment])] * maker.has_comments
    return rng.choice(edits)


def apply(root, edits):
    root = copy.deepcopy(root)
    for number, edit in edits:
        for parent, entry in [pair for pair in walk(root) if pair[1].number == number]:
            edit(parent, entry)
    return root


def overlaps(a, b):
    return a is b or any(entry is b for _, entry in walk(a)) or any(entry is a for _, entry in walk(b))


class Case:
    def __init__(self, rng, apart):
        self.suffix, kind, lines, self.load = rng.choice(FORMATS)
        maker = Maker(rng, rng.random() < 0.8)
        base = maker.entry(kind, 2)
        places, chosen = list(walk(base)), []
        for parent, entry in rng.choices(places if apart else rng.sample(places, 3), k=rng.randint(2, 8)):
            if not apart or not any(overlaps(entry, other) for _, other in chosen):
                chosen.append((parent, entry))
        edits = [(entry.number, make_edit(rng, maker, parent, entry)) for parent, entry in chosen]
        self.expected = data_of(apply(base, edits))
        newline, step = rng.choice(["\n", "\n", "\r\n"]), rng.choice(["  ", "    "])
        steps = [step if rng.random() < 0.8 else "   ", step, step]
        self.texts = ["".join(line + newline for line in lines(tree, step))
                      for tree, step in zip((apply(base, edits[::2]), base, apply(base, edits[1::2])), steps)]

    def merge(self, *order):
        names = [f"{number}.{self.suffix}" for number in range(3)]
        for name, number in zip(names, order):
            write(name, self.texts[number])
        status, text, messages = run("confmerge3", "--stdout", *names)
        self.story = "\n=====\n".join([*(self.texts[number] for number in order), text, messages])
        assert status in (0, 1) and (status == 1) == bool(messages) == bool(CONFLICT.search(text)), self.story
        return status, text

    def check_comments(self, text):
        ours, base, theirs = (set(re.findall(r"\bc\d+", side)) for side in self.texts)
        found = re.findall(r"\bc\d+", text)
        assert (ours | theirs) - base <= set(found), self.story
        return found, (ours & theirs) | ((ours | theirs) - base)


def unordered(data):
    if isinstance(data, dict):
        return {key: unordered(value) for key, value in data.items()}
    return sorted(map(unordered, data), key=lambda item: json.dumps(item, sort_keys=True)) if isinstance(data, list) else data


def unchanged_side(rng):
    case = Case(rng, apart=False)
    assert case.merge(0, 1, 1) == (0, case.texts[0]), case.story
    assert case.merge(1, 1, 2) == (0, case.texts[2]), case.story


def different_keys(rng):
    case = Case(rng, apart=True)
    status, text = case.merge(0, 1, 2)
    assert status == 0 and case.load(text) == case.expected, case.story
    found, wanted = case.check_comments(text)
    assert sorted(found) == sorted(wanted), case.story


def swapped_sides(rng):
    case = Case(rng, apart=False)
    results = []
    for order in (0, 1, 2), (2, 1, 0):
        status, text = case.merge(*order)
        case.check_comments(text)
        results.append((status, unordered(case.load(CONFLICT.sub(r"\1" if order[0] == 0 else r"\2", text)))))
        for _ in range(4 * status):
            case.load(CONFLICT.sub(lambda conflict: conflict[rng.randint(1, 2)], text))
    assert results[0] == results[1], case.story


main({"unchanged": (unchanged_side, 20), "different-keys": (different_keys, 150), "swapped": (swapped_sides, 100)})
