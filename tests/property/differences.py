"""Properties of tsvdiff with tsvpatch. PyYAML, json and tomllib say what a text means."""
import copy
import json
import re
import tomllib
from dataclasses import dataclass, field

import yaml
from generate import yaml_text
from harness import main, output, read, run, write


def parse(name):
    """The documents of a file, with their keys in order, and with 1 different from True."""
    text = read(name)
    if name.endswith(".toml"):
        return in_order([tomllib.loads(text)])
    if name.endswith(".json"):
        return in_order([json.loads(re.sub("// note.*", "", text))])
    return in_order(list(yaml.load_all(text.encode(), yaml.CSafeLoader)))


def in_order(value):
    if isinstance(value, dict):
        return tuple((key, in_order(child)) for key, child in value.items())
    return [in_order(item) for item in value] if isinstance(value, list) else repr(value)


def replay(old, new, *options):
    """Patches the old file with its difference. Returns tsvpatch's status, and all that happened."""
    before = read(old)
    status, rows, message = run("tsvdiff", *options, old, new)
    assert (status, message) == (int(rows != ""), ""), message
    write("saved.tsv", rows)
    status, _, message = run("tsvpatch", "saved.tsv")
    return status, "\n=====\n".join(["", before, read(new), rows, read(old), message])


def apply_again(name, story):
    after = read(name)
    run("tsvpatch", "saved.tsv")
    assert read(name) == after, story + "\n===== and the second time:\n" + read(name)


@dataclass
class Entry:
    key: str | None
    value: "str | list[Entry]"
    is_mapping: bool = False
    has_header: bool = False  # in TOML, a [table] or an [[array]]
    above: str = ""
    beside: str = ""
    keys: set = field(default_factory=set)  # that its children have or had

    def children(self):
        return [] if isinstance(self.value, str) else self.value

    def walk(self):
        yield self
        for child in self.children():
            yield from child.walk()

    def first_scalar(self):
        return next(entry.value for entry in self.walk() if isinstance(entry.value, str))


class Author:
    """Makes and edits trees in which every scalar is unique, so that it is clear what survives."""

    KEYS = "host port user mode size path env args tags limits retry zone plan role".split()

    def __init__(self, rng, suffix):
        self.rng, self.suffix, self.count = rng, suffix, 0

    def word(self):
        self.count += 1
        return f"v{self.count}" + "".join(self.rng.choices("abcdefgh", k=5))

    def note(self):
        return f"note {self.word()[1:]};" if self.rng.random() < 0.4 else ""

    def entry(self, key, depth, in_header, is_record=False):
        kind = "mapping" if is_record else self.rng.choice(["scalar"] * 3 + ["mapping", "list", "records"] * bool(depth))
        entry = Entry(key, self.word() if kind == "scalar" else [], kind == "mapping", above=self.note(), beside=self.note())
        entry.has_header = in_header and kind in ("mapping", "records") and (is_record or self.rng.random() < 0.7)
        if is_record:
            entry.value.append(Entry("name", self.word()))
        if kind == "records":
            entry.value.append(self.entry(None, depth - 1, entry.has_header, True))
        for _ in range(self.rng.randint(1, 4) * (kind != "scalar")):
            self.add_child(entry, depth - 1)
        return entry

    def free_key(self, parent):
        free = [key for key in self.KEYS if key not in parent.keys]
        parent.keys.add(key := self.rng.choice(free))
        return key

    def add_child(self, parent, depth):
        if parent.is_mapping:
            child = self.entry(self.free_key(parent), max(depth, 0), parent.has_header)
        else:
            is_record = any(item.is_mapping for item in parent.value)
            child = self.entry(None, max(depth, 0) * is_record, parent.has_header, is_record)
        self.insert(parent, child)

    def insert(self, parent, child):
        parent.value.insert(self.rng.randint(0, len(parent.value)), child)
        parent.value.sort(key=lambda entry: entry.has_header)

    def document(self):
        return self.entry(None, 3, self.suffix == "toml", True)

    def edit(self, parent, fresh):
        """A renamed value and a record's name stay as they are. `fresh` adds a child."""
        for child in list(parent.value):
            choice = self.rng.randrange(12)
            if choice == 0:
                parent.value.remove(child)
                self.insert(parent, child)
            elif child.key == "name":
                continue
            elif choice == 1 and len(parent.value) > 1:
                parent.value.remove(child)
            elif choice == 2 and child.key:
                child.key = self.free_key(parent)
            elif choice == 3 and child.key and not child.children():
                child.value = self.word()
            elif child.children():
                self.edit(child, lambda entry: self.add_child(entry, 1))
        for _ in range(self.rng.choice([0, 0, 0, 1, 2])):
            fresh(parent)


def noted(lines, entry, margin, mark):
    """Puts the entry's comments above its lines and beside the first."""
    beside = f"  {mark} {entry.beside}" * bool(entry.beside)
    return [f"{margin}{mark} {entry.above}"] * bool(entry.above) + [lines[0] + beside] + lines[1:]


def yaml_lines(parent, margin):
    for place, entry in enumerate(parent.value):
        lead = f"{margin}{entry.key}:" if entry.key else f"{margin}-"
        # Above a first key, a comment would be the file's or the item's.
        entry.above *= place > 0 or not parent.is_mapping or parent.key is not None
        below = list(yaml_lines(entry, margin + "  ")) if entry.children() else []
        if below and not entry.key:
            entry.beside = ""
            yield from noted([f"{lead} {below[0].lstrip()}", *below[1:]], entry, margin, "#")
        else:
            yield from noted([lead, *below] if below else [f"{lead} {entry.value}"], entry, margin, "#")


def json_lines(entry, margin, comma=""):
    lead = margin + (f'"{entry.key}": ' if entry.key else "")
    if not entry.children():
        return [f'{lead}"{entry.value}"{comma}']
    opening, closing = "{}" if entry.is_mapping else "[]"
    inner = [line for child in entry.value for line in noted(
        json_lines(child, margin + "  ", "," * (child is not entry.value[-1])), child, margin + "  ", "//")]
    return [lead + opening, *inner, margin + closing + comma]


def toml_inline(entry):
    parts = [f"{child.key} = " * entry.is_mapping + toml_inline(child) for child in entry.children()]
    if not parts:
        return f'"{entry.value}"'
    return "{ " + ", ".join(parts) + " }" if entry.is_mapping else "[" + ", ".join(parts) + "]"


def toml_lines(table, path):
    for entry in table.value:
        name = ".".join([*path, entry.key])
        entry.above *= bool(path) or entry is not table.value[0]
        if entry.has_header:
            for part in [entry] if entry.is_mapping else entry.value:
                yield ""
                yield from noted([f"[{name}]" if entry.is_mapping else f"[[{name}]]"], part, "", "#")
                yield from toml_lines(part, [*path, entry.key])
        elif entry.children() and not entry.is_mapping:
            items = [line for item in entry.value for line in noted([f"  {toml_inline(item)},"], item, "  ", "#")]
            yield from noted([f"{entry.key} = [", *items, "]"], entry, "", "#")
        else:
            yield from noted([f"{entry.key} = {toml_inline(entry)}"], entry, "", "#")


def spell(documents, suffix):
    spellers = {"yaml": lambda root: yaml_lines(root, ""), "json": lambda root: json_lines(root, ""),
                "toml": lambda root: toml_lines(root, [])}
    return "---\n".join("".join(line + "\n" for line in spellers[suffix](root)) for root in documents)


def is_on(entry, note, text):
    """Whether the note is on or right above the entry's first line, going by its key and first scalar."""
    lines = text.split("\n")
    number = next((i for i, line in enumerate(lines) if note in line), None)
    if number is None:
        return False
    rest = [re.sub("(#|//) note.*", "", line) for line in lines[number + (note == entry.above):]]
    scalar = re.search(r"v\d+[a-h]{5}", "\n".join(rest))
    return bool(rest[0].strip() and scalar) and scalar[0] == entry.first_scalar() and (entry.key or "") in rest[0]


def comments_survive(rng, suffix):
    author = Author(rng, suffix)
    old = Entry(None, [author.document() for _ in range(rng.choice([1, 1, 3]) if suffix == "yaml" else 1)])
    write(f"a.{suffix}", before := spell(old.value, suffix))
    new = copy.deepcopy(old)
    author.edit(new, lambda stream: suffix == "yaml" and author.insert(stream, author.document()))
    write(f"b.{suffix}", spell(copy.deepcopy(new.value), suffix))
    status, story = replay(f"a.{suffix}", f"b.{suffix}", "--ordered")
    assert status == 0 and parse(f"a.{suffix}") == parse(f"b.{suffix}"), story
    for entry in new.walk():
        for note in (entry.above, entry.beside):
            assert not note or note not in before or is_on(entry, note, read(f"a.{suffix}")), note + story
    apply_again(f"a.{suffix}", story)


def repetitive(rng, depth, scalars):
    """Data in which much is equal, so that an alignment has many choices."""
    kind = rng.randrange(4 if depth else 1)
    if kind == 1:
        keys = rng.sample(["a", "b", "name", "-", "7", "x/y", "~", ""], rng.randrange(5))
        return {key: repetitive(rng, depth - 1, scalars) for key in keys}
    return [repetitive(rng, depth - 1, scalars) for _ in range(rng.randrange(6))] if kind else rng.choice(scalars)


def stirred(rng, value, scalars):
    if not isinstance(value, (dict, list)) or rng.random() < 0.05:
        return value if rng.random() < 0.8 else repetitive(rng, 1, scalars)
    entries = value.items() if isinstance(value, dict) else enumerate(value)
    entries = [(key if rng.random() < 0.9 else rng.choice("bc-"), stirred(rng, child, scalars))
               for key, child in entries if rng.random() < 0.9]
    for _ in range(rng.randrange(3)):
        entry = entries.pop() if entries and rng.random() < 0.6 else (rng.choice("cd-"), repetitive(rng, 1, scalars))
        entries.insert(rng.randint(0, len(entries)), entry)
    return dict(entries) if isinstance(value, dict) else [child for _, child in entries]


def any_data(rng):
    scalars, suffix = [0, 1, "a", "a b", True, None], rng.choice(["yaml", "json"])
    old = [{"r": repetitive(rng, 3, scalars)} for _ in range(rng.randint(1, 4) if suffix == "yaml" else 1)]
    new = stirred(rng, old, scalars) if suffix == "yaml" else [stirred(rng, old[0], scalars)]
    style = rng.choice([False, None])
    for name, documents in (("a", old), ("b", new if isinstance(new, list) and new else [{}])):
        write(f"{name}.{suffix}", yaml.dump_all(documents, sort_keys=False, default_flow_style=style)
              if suffix == "yaml" else json.dumps(documents[0], indent=rng.choice([None, 2])))
    status, story = replay(f"a.{suffix}", f"b.{suffix}", "--ordered")
    assert status == 0 and parse(f"a.{suffix}") == parse(f"b.{suffix}"), story
    apply_again(f"a.{suffix}", story)


def any_yaml(rng):
    """All the ways to write YAML. Only what anchors and merge keys rule out may be refused."""
    anchors = rng.random() < 0.3
    write("a.yaml", before := yaml_text(rng, anchors, most_documents=3))
    new = [stirred(rng, root, [1, "word"]) for root in yaml.load_all(before.encode(), yaml.CSafeLoader)]
    write("b.yaml", yaml_text(rng, most_documents=3) if rng.random() < 0.3 else yaml.dump_all(new, sort_keys=False))
    status, story = replay("a.yaml", "b.yaml", *["--ordered"] * ("<<:" not in before))
    if status:
        assert anchors and re.search("anchor|alias|merge", story.split("=====")[-1]) and read("a.yaml") == before, story
        return
    assert run("tsvdiff", "a.yaml", "b.yaml") == (0, "", ""), story
    assert "<<:" in before or parse("a.yaml") == parse("b.yaml"), story


def long_lists(rng):
    """With few changes, and with more than the exact search can follow."""
    values = rng.choice([1, 2, 10, 1000, 10**9])
    old = [rng.randrange(values) for _ in range(rng.choice([30, 700, 3000]))]
    new = list(old)
    for _ in range(rng.choice([1, 5, 400])):
        start, length = rng.randint(0, len(new)), rng.choice([1, 1, 1, 3, rng.randrange(300)])
        cut, new[start:start + length] = new[start:start + length], []
        place = rng.choice([start, rng.randint(0, len(new))])
        new[place:place] = rng.choice([cut, cut, [], [rng.randrange(values + 2) for _ in range(length * 2)]])
    write("a.json", json.dumps(old))
    write("b.json", json.dumps(new))
    status, story = replay("a.json", "b.json")
    assert status == 0 and json.loads(read("a.json")) == new, story


def twice(rng):
    """A list that keeps its length and repeats its values gives the stamps least to go by."""
    length, values = rng.randint(4, 9), rng.randint(2, 4)
    for name in ("a.json", "b.json"):
        write(name, json.dumps([rng.randrange(values) for _ in range(length)]))
    status, story = replay("a.json", "b.json")
    assert status == 0 and read("a.json") == read("b.json"), story
    apply_again("a.json", story)


def some_rows(rng):
    """What a filter has hidden on the old side is never lost."""
    author = Author(rng, "yaml")
    old = Entry(None, [author.document() for _ in range(rng.randint(1, 3))])
    write("a.yaml", before := spell(old.value, "yaml"))
    author.edit(old, lambda stream: author.insert(stream, author.document()))
    write("b.yaml", spell(old.value, "yaml"))
    pattern = rng.choice([*Author.KEYS, "name", "/1", "/0", "a$", "[abc]$"])
    keeps, stamp = rng.random() < 0.3, rng.choice([r"\1", ""])
    for side in "ab":
        rows = [row for row in output("yaml2tsv", f"{side}.yaml").splitlines() if bool(re.search(pattern, row)) == keeps]
        write(f"{side}.tsv", "".join(re.sub(r"(:[a-zA-Z]{6,10})(?=\t)", stamp, row) + "\n" for row in rows))
    status, rows, errors = run("tsvdiff", "a.tsv", "b.tsv")
    assert status in (0, 1, 2) and bool(status) == bool(rows or errors), (status, rows, errors)
    assert run("tsvpatch", stdin=rows)[0] in (0, 2), rows
    hidden = set(re.findall(r"v\d+[a-h]{5}", before)) - set(re.findall(r"v\d+[a-h]{5}", read("a.tsv")))
    assert all(value in read("a.yaml") for value in hidden), "\n=====\n".join([pattern, before, rows, read("a.yaml")])


main({"yaml": (lambda rng: comments_survive(rng, "yaml"), 100),
      "json": (lambda rng: comments_survive(rng, "json"), 100),
      "toml": (lambda rng: comments_survive(rng, "toml"), 100),
      "any-data": (any_data, 150), "any-yaml": (any_yaml, 150), "long-lists": (long_lists, 60),
      "twice": (twice, 300), "some-rows": (some_rows, 100)})
