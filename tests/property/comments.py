"""Properties of comments as rows. Every key, value and comment is a word of its own, so the order of
the words in a text shows whether a comment is lost, doubled or misplaced."""
import copy
import itertools
import re

from harness import main, output, read, run, write

WORDS = itertools.count(1)


class Entry:
    """A scalar, or with `entries` a mapping or a list. It keeps its key if it is an item."""

    def __init__(self, rng, depth, kind=None):
        self.key, self.value = f"k{next(WORDS)}", f"v{next(WORDS)}"
        self.kind = kind or rng.choice(["scalar", "scalar", "text"] + ["map", "list"] * (depth > 0))
        count = rng.randint(1, 3) if self.kind in ("map", "list") else 0
        self.entries = [Entry(rng, depth - 1) for _ in range(count)]
        self.comment(rng)

    def comment(self, rng):
        def lines(chance):
            count = rng.randint(1, 2) if rng.random() < chance else 0
            return [rng.choice([" ", " ", "", "   "]) + f"c{next(WORDS)}" for _ in range(count)]
        self.above, self.detached, self.below, self.end = lines(0.3), lines(0.15), lines(0.2), lines(0.2)[:1]
        self.blank = rng.random() < 0.2

    def lines(self, margin, mark):
        detached = [f"{margin}{mark}{line}" for line in self.detached] + [""] * bool(self.detached)
        return [""] * self.blank + detached + [f"{margin}{mark}{line}" for line in self.above]

    def ending(self, mark):
        return "".join(f"  {mark} {line.strip()}" for line in self.end)


def change(rng, entries, depth, kind=None):
    for entry in list(entries):
        if entry.entries:
            change(rng, entry.entries, depth - 1)
        place, choice = entries.index(entry), rng.randrange(20)
        if choice == 0 and len(entries) > 1:
            del entries[place]
        elif choice == 1:
            entries.insert(rng.randint(0, len(entries)), Entry(rng, depth, kind))
        elif choice == 2:
            entries.insert(rng.randrange(len(entries)), entries.pop(place))
        elif choice == 3:
            entry.key = f"k{next(WORDS)}"
        elif choice == 4:
            entry.value = f"v{next(WORDS)}"
        elif choice == 5:
            entries[place] = Entry(rng, depth, kind)
            if (entries[place].kind == "map") == (entry.kind == "map"):
                entries[place].key = entry.key
        elif choice < 8:
            entry.comment(rng)


def yaml_lines(parent, margin=""):
    for entry in parent.entries:
        lead = margin + ("-" if parent.kind == "list" else entry.key + ":")
        inner = list(yaml_lines(entry, margin + "  "))
        yield from entry.lines(margin, "#")
        if parent.kind == "list" and inner and not entry.end and inner[0].strip()[:1] not in ("", "#"):
            yield from [lead + inner[0][len(lead):], *inner[1:]]
        elif entry.kind == "text":
            yield from [f"{lead} |{entry.ending('#')}", f"{margin}  {entry.value}"]
        else:
            yield from [lead + ("" if inner else " " + entry.value) + entry.ending("#"), *inner]


def yaml_text(documents):
    for index, root in enumerate(documents):
        yield from ["#" + line for line in root.above] + ["---" if index or root.blank else ""][:index or root.blank or len(root.above)]
        yield from [*yaml_lines(root), *("#" + line for line in root.below)] + [""] * bool(root.below)


def bracketed_lines(entry, lead, margin, comma):
    yield from entry.lines(margin, "//")
    if not entry.entries:
        yield f'{margin}{lead}"{entry.value}"{comma}{entry.ending("//")}'
        return
    opening, closing = "[]" if entry.kind == "list" else "{}"
    yield margin + lead + opening + entry.ending("//")
    for child in entry.entries:
        key = "" if entry.kind == "list" else f'"{child.key}": '
        yield from bracketed_lines(child, key, margin + "  ", "," * (child is not entry.entries[-1]))
    yield from [*(f"{margin}  //{line}" for line in entry.below), margin + closing + comma]


def toml_lines(table, path=""):
    for entry in sorted(table.entries, key=lambda entry: entry.kind == "map"):
        yield from entry.lines("", "#")
        if entry.kind == "map":
            yield from [f"[{path}{entry.key}]{entry.ending('#')}", *toml_lines(entry, f"{path}{entry.key}.")]
        elif entry.kind == "list":
            yield f"{entry.key} = [{entry.ending('#')}"
            for item in entry.entries:
                yield from [*item.lines("    ", "#"), f'    "{item.value}",{item.ending("#")}']
            yield from [*(f"    #{line}" for line in entry.below), "]"]
        else:
            yield f'{entry.key} = "{entry.value}"{entry.ending("#")}'


FORMATS = {
    "yaml": yaml_text,
    "json": lambda documents: bracketed_lines(documents[0], "", "", ""),
    "toml": lambda documents: [*toml_lines(documents[0]), *("#" + line for line in documents[0].below)],
}


def words(text):
    return re.findall(r"c\d+", text)


def places(text):
    """For each comment on a line of its own, the value that comes next."""
    return re.findall(r"^ *(?:#|//) *(c\d+)(?=(?:.|\n)*?(v\d+)|)", text, re.MULTILINE)


def comment_rows(name):
    rows = [line.split("\t") for line in output("conf2tsv", "--comments", name).split("\n")[:-1]]
    return sorted((row[1], row[3], word) for row in rows for word in words(row[5]))


def replay(rng):
    suffix, newline = rng.choice(list(FORMATS)), rng.choice(["\n", "\n", "\r\n"])
    documents = [Entry(rng, 3, "map") for _ in range(rng.choice([1, 1, 3]) if suffix == "yaml" else 1)]
    changed = copy.deepcopy(documents)
    if suffix == "yaml":
        change(rng, changed, 3, "map")
    else:
        change(rng, changed[0].entries, 2)
    before, wanted = ("".join(line + newline for line in FORMATS[suffix](side)) for side in (documents, changed))
    write(old := "old." + suffix, before)
    write(new := "new." + suffix, wanted)
    if rng.random() < 0.3 and "c" in wanted:
        rows = run("tsvdiff", "--ordered", "--comments", old, "-", stdin=output("conf2tsv", "--comments", new))[1]
    else:
        rows = run("tsvdiff", "--ordered", "--comments", old, new)[1]
    result = run("tsvpatch", stdin=rows)
    story = f"\n{before}=====\n{wanted}=====\n{rows}===== {result}\n{read(old)}"
    assert result[0] == 0, story
    after = read(old)
    assert words(after) == words(wanted), story
    assert places(after) == places(wanted), story
    assert after.count("\n") == after.count(newline), story
    run("tsvpatch", stdin=rows)
    assert read(old) == after, story


def round_trip(rng):
    write("f.yaml", text := "".join(line + "\n" for line in yaml_text([Entry(rng, 3, "map") for _ in range(2)])))
    write("copy.yaml", again := output("tsv2yaml", stdin=output("conf2tsv", "--comments", "f.yaml")))
    assert words(again) == words(text), f"\n{text}=====\n{again}"
    assert comment_rows("copy.yaml") == comment_rows("f.yaml"), f"\n{text}=====\n{again}"


main({"replay": (replay, 300), "round-trip": (round_trip, 60)})
