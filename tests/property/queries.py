"""Patterns, edits and merges, each against a plain model in Python."""
import copy
import json
import os
import re
import shutil
import warnings

import yaml
from data import children
from harness import main, output, read, row, run, write

PIECES = [*"abé1 .^$|*+?", "*?", "??", "\n", r"\d", r"\w", r"\s", r"\b", r"\Z", "{2}", "[ab]", "[^a]", "(a)", "(a|b)",
          "(b)?", "(a*)", "(?:ab)", "(?=a)", "(?<!a)", "(?<=b)", "(?P<n>.)", "(?P=n)", r"\1", "()"]
REPLACEMENTS = [*"xé1g<>", "&x", "$x", r"\1", r"\2", r"\10", r"\0", r"\07", r"\101", r"\351", r"\477", r"\g<0>", r"\g<1>", r"\g<n>",
                r"\g<m>", r"\g<>", r"\g", r"\n", r"\b", r"\\", r"\.", r"\é", r"\q", r"\x41", "\\"]


def substitution(rng):
    """sub gives what re.sub gives, and refuses the replacements that it refuses."""
    texts = ["".join(rng.choices("aabbé1 \n🚀", k=rng.randint(0, 6))) for _ in range(40)]
    rows = "".join(row(f"/{i}", "str", text, line=1) for i, text in enumerate(texts))
    for _ in range(40):
        pattern = rng.choice(["", "", "(?m)", "(?s)"]) + "".join(rng.choices(PIECES, k=rng.randint(0, 4)))
        replacement = "".join(rng.choices(REPLACEMENTS, k=rng.randint(0, 2)))
        try:
            with warnings.catch_warnings(action="ignore"):
                compiled = re.compile(pattern)
        except re.error:
            continue
        try:
            results = [compiled.sub(replacement, text) for text in texts]
            expected = 0, "".join(row(f"/{i}", "str", new, line=1) for i, new in enumerate(results))
        except (re.error, IndexError):
            expected = 2, None
        status, written, _ = run("tsvedit", "--optional", "sub", ".", pattern, replacement, stdin=rows)
        assert (status, None if status else written) == expected, (pattern, replacement)


def escape(rng, char, format):
    code = ord(char)
    if code > 0xffff:
        return json.dumps(char)[1:-1] if format == "json" else f"\\U{code:08X}"
    forms = [f"\\u{code:04x}"] + [f"\\U{code:08x}"] * (format != "json")
    if format == "yaml":
        forms += [f"\\x{code:02X}"] * (code < 256) + {" ": ["\\ "], "\x85": ["\\N"], "\u2028": ["\\L"]}.get(char, [])
    return rng.choice(forms + ["\\/"] * (char == "/" and format != "toml"))


def spell(rng, text, format, lines=True):
    """One of the many ways to write the string."""
    if format == "yaml" and lines and rng.random() < 0.5:
        style = rng.choice([None, "'", ">", "|"])
        dumped = yaml.dump({"k": text}, default_style=style, width=rng.choice([3, 80]), indent=4, allow_unicode=True)
        written = dumped.split(": ", 1)[1].removesuffix("...\n").removesuffix("\n")
        return re.sub("[\n\x85\u2028]", r"\g<0>  ", written)
    if format == "toml" and rng.random() < 0.3 and not re.search("['\n]", text):
        return f"'{text}'"
    quote, out, rate = '"""' if format == "toml" and lines else '"', "", rng.choice([0, 0.1, 0.6])
    for char in text:
        if lines and format != "json" and char != " " and rng.random() < rate:
            out += rng.choice(["\\\n     ", "\\\r\n    "] + ["\\ \t\n\n"] * (format == "toml"))
        plain = json.dumps(char, ensure_ascii=False)[1:-1]
        out += escape(rng, char, format) if char in "\x85\u2028" or rng.random() < rate else plain
    return quote + out + quote


def spelled_file(rng, key, value, format):
    key, value = spell(rng, key, format, lines=format == "yaml"), spell(rng, value, format, lines=True)
    if format == "json":
        return f'{{"top": {{{key}: {value}}}}}'
    if format == "toml":
        return f"[top]\n{key} = {value}\nnumber = {rng.choice(['1_0', '+10', '10', '+inf', 'inf', '1_0.5'])}\n"
    entry = f"\n  ? {key}\n  : {value}\n"
    return rng.choice([f"top:{entry}", f"base: &b{entry}top: *b\n", f"base: &b{entry}top: {{<<: *b}}\n"])


def skipping(rng):
    """With --in, which parses only some files, the same rows come out as from all files."""
    words = ["".join(rng.choices([*"aabbcxu01 '\"\\/~.é🚀\n\t\x85\u2028", "ab", "\\x41"], k=rng.randint(1, 9))) for _ in range(6)]
    shutil.rmtree("d", ignore_errors=True)
    os.mkdir("d")
    for number in range(90):
        format = rng.choice(["yaml", "json", "toml"])
        text = spelled_file(rng, rng.choice(words), rng.choice(words), format)
        with open(f"d/{number}.{format}", "wb") as file:
            file.write(text.encode(rng.choice(["utf-8", "utf-8", "utf-16"])))
    rows = output("conf2tsv", "d")
    queries = [[f"/[number={text}]"] for text in ("10", "+10", ".inf", "10.5")]
    for word in words:
        key = word.replace("~", "~0").replace("/", "~1")
        cut = rng.randrange(len(key))
        queries += [[f"/top/{key}"], [f"/*/*{key[cut:]}"], [f"/top/[.={word}]"], ["--where", f"/top/*={word}", "."],
                    ["/top/" + '"' + re.sub(r'["\\]', r"\\\g<0>", word) + '"'], [f"/top[.='{word}']"], [f"/[{key}!=x]"]]
    for query in queries:
        assert run("tsvget", *query, "--in", "d") == run("tsvget", *query, stdin=rows), query


def random_data(rng, depth, kinds=(dict, dict, list, None)):
    kind = rng.choice(kinds) if depth else None
    if kind is dict:
        return {key: random_data(rng, depth - 1) for key in rng.sample("abcd", rng.randint(0, 4))}
    if kind is list:
        return [random_data(rng, depth - 1) for _ in range(rng.randint(0, 3))]
    return rng.choice(["v", "w", 1, None])


def leaves(data, path=()):
    return [leaf for key, child in children(data) for leaf in leaves(child, (*path, key))] or [path]


def random_steps(rng, nesting):
    """Each step is its text and a function of a child's key and data, which ** lacks."""
    steps = []
    for word in rng.choices(["a", "b", "0", "*", "*", "**"] + ["test"] * (2 if nesting else 0), k=rng.randint(1, 3)):
        if word == "test":
            steps.append(random_test(rng, nesting - 1))
        else:
            steps.append((word, None if word == "**" else lambda key, _, word=word: word in ("*", str(key))))
    return steps


def random_test(rng, nesting):
    steps = random_steps(rng, nesting) if rng.random() < 0.8 else []
    form, wanted, holds = rng.choice([
        ("{}", True, lambda _: True), ("!{}", False, lambda _: True),
        ("{}=v", True, lambda data: data == "v"), ("{}!=1", False, lambda data: data == 1),
        ("{}=~^[]v/w]", True, lambda data: data in ("v", "w"))])

    def passes(_, data):
        return any(holds(found) for _, found in matches(steps, data)) == wanted

    passes.steps, passes.is_unequal = steps, "!=" in form
    return "[" + form.format("".join("/" + text for text, _ in steps) or ".") + "]", passes


def negated_paths(steps, prefix=()):
    """The path of each != test from the root, with a star for the tests on the way."""
    for text, accepts in steps:
        is_test = hasattr(accepts, "steps")
        prefix = (*prefix, ("*", lambda *_: True) if is_test else (text, accepts))
        if is_test:
            yield from [(*prefix, *accepts.steps)] * accepts.is_unequal
            yield from negated_paths(accepts.steps, prefix)


def matches(steps, data, path=()):
    if not steps:
        return [(path, data)]
    accepts = steps[0][1]
    found = [] if accepts else matches(steps[1:], data, path)
    for key, child in children(data):
        if not accepts or accepts(key, child):
            found += matches(steps[1:] if accepts else steps, child, (*path, key))
    return found


def edited(data, paths, verb, path=()):
    if verb == "set" and path in paths:
        return "new"
    entries = []
    for key, child in children(data):
        if verb == "insert" and (*path, key) in paths and isinstance(data, list):
            entries.append((None, "new"))
        if verb != "delete" or (*path, key) not in paths:
            entries.append((key, edited(child, paths, verb, (*path, key))))
    return dict(entries) if isinstance(data, dict) else [child for _, child in entries] if isinstance(data, list) else data


def write_data(rng, stem, data):
    name = f"{stem}.{rng.choice(['yaml', 'json'])}"
    write(name, json.dumps(data) if name.endswith("json") else yaml.dump(data, default_flow_style=rng.choice([None, False])))
    return name


def patterns(rng):
    """tsvget selects, and tsvedit changes, what a plain recursive search finds."""
    data = random_data(rng, 4, [dict])
    for _ in range(10):
        name, steps = write_data(rng, "f", data), random_steps(rng, 2)
        pattern = "".join("/" + text for text, _ in steps)
        paths = {path for path, _ in matches(steps, data)}
        if paths and not all(matches(path, data) for path in negated_paths(steps)):
            assert run("tsvget", "--values", pattern, "--in", name)[:2] == (1, ""), (pattern, data)
            continue
        selected = ["".join(f"/{key}" for key in leaf) or "." for leaf in leaves(data)
                    if any(leaf[:length] in paths for length in range(len(leaf) + 1))]
        rows = output("tsvget", pattern, "--in", name, status=0 if paths else 1)
        assert sorted(line.split("\t")[3] for line in rows.splitlines()) == sorted(selected), (pattern, data)
        verb = rng.choice(["set", "delete", "insert"])
        if () in paths or (verb == "insert" and steps[-1][0] in ("a", "b")):
            continue
        if not all(matches(path, data) for path in negated_paths(steps)):
            continue
        output("tsvedit", "--optional", "set:str" if verb == "set" else verb, pattern, *["new"] * (verb != "delete"), "--in", name)
        assert yaml.safe_load(read(name)) == edited(data, paths, verb), (verb, pattern, data)


def pruning(rng):
    """Files, of which tsvget skips the parts that cannot match, give the same output as all their rows."""
    shared = random_data(rng, 2, [dict])
    data = {**random_data(rng, 4, [dict]), rng.choice("ab"): [shared, {"a": shared, "*": "v", "a*": [1]}, "v", shared]}
    write("f.yaml", yaml.dump(data, explicit_start=True) + "---\nb: &m {a: v, b: [1, V]}\na: [{<<: *m, c: 1}, {a: 1.0}, *m]\n")
    rows = output("yaml2tsv", "f.yaml")
    for _ in range(20):
        steps = [rng.choice([text, text, text, "-1", "a*", "[a=v]", "[a=1]"]) for text, _ in random_steps(rng, 1)]
        options = rng.choice([[], [], ["--values"], ["--json"], ["-f", "@path", "-f", "@length"], ["-f", "../@length"]])
        where = rng.choice([[], [], ["--where", random_test(rng, 0)[0][1:-1]]])
        query = ["tsvget", *options, *where, "".join("/" + step for step in steps)]
        assert run(*query, "--in", "f.yaml") == run(*query, stdin=rows), query


def merged(base, layer, null_deletes):
    if not isinstance(layer, dict):
        return layer
    result = copy.copy(base) if isinstance(base, dict) else {}
    for key, value in layer.items():
        result[key] = merged(result.get(key), value, null_deletes)
        if value is None and null_deletes:
            del result[key]
    return result


def merging(rng):
    """The rows are the merged document, and make the base into it however often they are applied."""
    layers = [random_data(rng, 3, [dict]) for _ in range(rng.randint(2, 4))]
    names = [write_data(rng, f"layer{i}", layer) for i, layer in enumerate(layers)]
    options, expected = rng.choice([[], ["--null-deletes"]]), layers[0]
    for layer in layers[1:]:
        expected = merged(expected, layer, bool(options))
    rows = output("tsvmerge", *options, *names)
    assert yaml.safe_load(output("tsv2yaml", stdin=rows)) == expected, layers
    for _ in range(2):
        output("tsvpatch", stdin=rows)
        assert yaml.safe_load(read(names[0])) == expected, layers


main({"substitution": (substitution, 10), "skipping": (skipping, 10), "patterns": (patterns, 30), "pruning": (pruning, 20),
      "merging": (merging, 100)})
