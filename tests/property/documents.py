"""Properties of yaml2tsv, tsv2yaml and tsvpatch. PyYAML says what a text means."""
import re

import yaml
from data import REMOVED, children, load, rows_of, segment, typed, unshared
from generate import TEXTS, python_value, yaml_text
from harness import check_diff, main, output, read, row, run, write


def edit(rng, parent, path, doc, removes):
    """Changes the data at random, and returns the rows that ask for the same."""
    rows = ""
    for key, child in children(parent):
        place, choice = path + segment(key, parent), rng.randrange(14)
        if choice == 0 and removes:
            parent[key] = REMOVED
            rows += row(place, "del", "", doc=doc)
        elif choice == 1 and removes:
            parent[key] = python_value(rng, 2)
            rows += row(place, "del", "", doc=doc) + rows_of(parent[key], place, doc)
        elif choice < 4 and not isinstance(child, (dict, list)):
            parent[key] = python_value(rng, 1)
            rows += row(place, "del", "", doc=doc) * isinstance(parent[key], (dict, list)) + rows_of(parent[key], place, doc)
        else:
            rows += edit(rng, child, place, doc, removes)
    while isinstance(parent, (dict, list)) and rng.random() < 0.2:
        key = len(parent) if isinstance(parent, list) else rng.choice(TEXTS)
        if isinstance(parent, list):
            parent.append(None)
        elif key in parent:
            break
        parent[key] = python_value(rng, 2)
        rows += rows_of(parent[key], path + segment(key, parent), doc)
    return rows


def comments(text):
    return re.findall(r"# note \d+;", text)


def round_trip(rng):
    write("f.yaml", yaml_text(rng, anchors=True) if rng.random() < 0.5 else yaml.dump(python_value(rng, 4)))
    rows = output("yaml2tsv", "f.yaml").split("\n")[:-1]
    rng.shuffle(rows)
    assert typed(load(output("tsv2yaml", stdin="\n".join(rows) + "\n"))) == typed(load(read("f.yaml")))


def patch(rng):
    anchors, removes = rng.random() < 0.4, rng.random() < 0.6
    write("f.yaml", before := yaml_text(rng, anchors))
    data = load(before)
    rows = "".join(edit(rng, root, "", doc, removes) for doc, root in enumerate(data))
    diff = run("tsvpatch", "--diff", stdin=rows)[1]
    status, _, message = run("tsvpatch", stdin=rows)
    after = read("f.yaml")
    story = f"\n{before}\n=====\n{rows}=====\n{after}\n=====\n{message}"
    if status:
        assert status == 2 and after == before, story
        assert anchors and re.search("anchor|merge key", message), story
        return
    assert typed(load(after)) == typed(unshared(data)), story
    assert removes or comments(after) == comments(before), story
    assert "\r\n" not in before or not re.search("(?<!\r)\n", after), story
    check_diff("f.yaml", before, after, diff, story)


def scalar_types(rng):
    """A plain scalar is typed, not bare, exactly when PyYAML and YAML 1.2's own patterns agree."""
    core = {"null": "~|null", "bool": "true", "int": "[-+]?[0-9]+|0o[0-7]+|0x[0-9a-fA-F]+",
            "float": r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?|[-+]?\.inf|\.nan"}
    pieces = [*"0017589._+-:exobE", "0x", ".inf", ".nan", "2001-01-02", "T10:20:30", "Z", "59", "null", "true", "on"]
    texts = ["".join(rng.choices(pieces, k=rng.randint(1, 5))) for _ in range(4000)]
    texts = [text for text in texts if not text.endswith(":") and text != "-"]
    rows = output("yaml2tsv", stdin="".join(f"- {text}\n" for text in texts)).splitlines()
    for text, found in zip(texts, rows, strict=True):
        old = yaml.resolver.Resolver().resolve(yaml.ScalarNode, text, (True, False)).split(":")[-1]
        new = next((name for name, form in core.items() if re.fullmatch(form, text)), "str")
        agreed = old == new and not re.fullmatch("[-+]?0[0-9]+", text)
        assert found.split("\t")[4] == (new if agreed else "bare"), found


main({"round-trip": (round_trip, 150), "patch": (patch, 300), "scalar-types": (scalar_types, 5)})
