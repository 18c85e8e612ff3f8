"""Equations, checks, patterns and RST, each against the implementation that defines it."""
import io
import json
import re
import warnings
from fractions import Fraction

import docutils.core
from harness import main, output, row, run, write

OPERATORS = "+ - * * / // % < <= == != and or".split()


def expression(rng, depth, atoms, functions):
    if depth == 0 or rng.random() < 0.1:
        return rng.choice(atoms)
    a, b, c = (expression(rng, depth - 1, atoms, functions) for _ in range(3))
    return rng.choice([f"({a} {rng.choice(OPERATORS)} {b})"] * 3 + [f"{a} {rng.choice(OPERATORS)} {b}"] * 3 + [
        f"-{a}", f"(not {a})", f"({a} if {b} else {c})", f"(({a})**2)", f"(({a})**(-1))", f"({a})",
        rng.choice(functions).format(a, b)])


def outcome(text, names):
    try:
        return eval(text, {"__builtins__": {}}, names)
    except ZeroDivisionError:
        return "division by zero"


def equations(rng):
    """Normalizing keeps the exact value, and a second time changes nothing."""
    names = {"a": Fraction(7, 3), "b": Fraction(-5), "F": Fraction, "SUM": lambda x: 11 * Fraction(x),
             "f": lambda x, y: Fraction(x) * x + y}
    texts = [expression(rng, 4, ["a", "b", "3", "7"], ["SUM({} * 3)", "SUM(7 * {})", "f({}, {})"]) for _ in range(500)]
    rows = "".join(row("/Panel Config/value", "str", text) for text in texts)
    for options in ([], ["--keep-order"]):
        once = output("eqnorm", *options, stdin=rows)
        assert output("eqnorm", *options, stdin=once) == once
        for text, line in zip(texts, once.splitlines(), strict=True):
            old, new = (outcome(re.sub(r"\b\d+", r"F(\g<0>)", side), names) for side in (text, line.split("\t")[5]))
            assert old == new or isinstance(old, float) or isinstance(new, float), (text, line)


def checks(rng):
    """A check holds, fails or divides by zero exactly as it does in Python."""
    names = {"a": 7, "b": -5, "r": 2.5, "min": min, "max": max}
    texts = [expression(rng, 3, ["a", "b", "r", "3", "0"], ["min({}, {})", "max({}, {})"]) for _ in range(300)]
    outcomes = [outcome(text, names) for text in texts]
    asserted = [text if isinstance(value, str) else f"({text}) == {value!r}" for text, value in zip(texts, outcomes)]
    write("spec.yaml", json.dumps({
        "arguments": {name: {"type": "float", "default": names[name]} for name in "abr"},
        "checks": [{"assert": text} for text in asserted]}))
    problems = run("confcheck", "spec.yaml", stdin=row("", "map", ""))[2].splitlines()
    assert [line for line in problems if "division by zero" not in line] == []
    assert len(problems) == len({text for text, value in zip(texts, outcomes) if value == "division by zero"})


PIECES = [*"abAé1_ .^$|*+?-]{},#", "\n", r"\d", r"\w", r"\W", r"\s", r"\S", r"\b", r"\Z", r"\A", r"\v", r"\.", r"\1",
          r"\u00e9", r"\U0001F680", r"\x41", r"\101", r"\0", r"\K", r"\h", "{,2}", "{1,}", "{2}", "{,}", "[ab]", "[^a]",
          "[]a]", "[a-]", r"[\w-]", r"[\S\v]", r"[^\W\d]", "[[:alpha:]]", "[.]", r"[\b]", "[Z-b]", "(a)", "(a|b)",
          "(?:ab)", "(?=a)", "(?<!a)", "(?P<n>a)", "(?P=n)", "(?i:a)", r"(?a:\w)", "(?-i:a)", "(?#c)", "(?>a*)",
          "(?(1)a|b)", "ab", "ba", "(", ")"]


def patterns(rng):
    """What Python compiles matches the same texts."""
    subjects = sorted({"".join(rng.choices("aabbAéÉ1٣_ .\n\v\x1c]-:{}🚀", k=rng.randint(1, 5))) for _ in range(60)})
    records = "".join(row(f"/{i}/name", "str", subject) for i, subject in enumerate(subjects))
    for _ in range(40):
        pattern = rng.choice(["", "", "", "(?i)", "(?a)", "(?ai)", "(?x)", "(?m)", "(?s)", "(?u)"])
        pattern += "".join(rng.choices(PIECES, k=rng.randint(1, 5)))
        try:
            with warnings.catch_warnings(action="ignore"):
                compiled = re.compile(pattern)
        except re.error:
            continue
        write("rules.yaml", json.dumps({"overrides": [{"match": pattern, "dims": "d"}]}, ensure_ascii=False))
        changed = output("ruleapply", "--changed", "--override-config", "rules.yaml", stdin=records)
        found = [subjects[int(line.split("/")[1])] for line in changed.splitlines()]
        assert found == list(filter(compiled.search, subjects)), pattern


def docutils_view(text):
    messages = io.StringIO()
    tree = docutils.core.publish_doctree(text, settings_overrides={"warning_stream": messages, "report_level": 2})
    return tree, messages.getvalue()


def panel_rows(texts, field):
    return "".join(row(f"/Panel Config/metrics_description/m{i}/{field}", "str", text, line=i + 1)
                   for i, text in enumerate(texts))


def rst_check(rng):
    """Inline markup is broken exactly when docutils says so."""
    pieces = ["*", "**", "`", "``", "|", "_", "\\", " ", " ", " ", "a", "b c", "(", ")", '"', ":", "-", ":code:", ":bad:"]
    texts = ["T " + "".join(rng.choices(pieces, k=rng.randint(1, 7))) + rng.choice(["", " e"]) for _ in range(150)]
    report = run("descmerge", "--validate", stdin=panel_rows(texts, "rst"))[1]
    for line, text in enumerate(texts, 1):
        broken = re.search("start-string without|Unknown interpreted|Multiple roles|Mismatch", docutils_view(text)[1])
        assert bool(broken) == (f"f.yaml:{line}: error" in report), text


def rst_escape(rng):
    """Docutils shows an escaped plain description as that text, in one paragraph."""
    pieces = [*"*`|_\\:-+.#=>/()[]•", "a", "1", " ", " ", "..", "::", "word", "\nx", "\n-", "\n==", "\t", "\r-"]
    texts = ["".join(rng.choices(pieces, k=rng.randint(1, 6))).strip() or "x" for _ in range(100)]
    rows = output("descmerge", stdin=panel_rows(texts, "plain"))
    merged = json.loads(output("tsv2yaml", "--json", stdin=rows))["General"]
    for i, text in enumerate(texts):
        tree, messages = docutils_view(merged[f"m{i}"]["rst"])
        assert (messages, [node.tagname for node in tree]) == ("", ["paragraph"]), text
        assert tree.astext().split() == text.split(), text


main({"equations": (equations, 3), "checks": (checks, 3), "patterns": (patterns, 10), "rst-check": (rst_check, 3),
      "rst-escape": (rst_escape, 3)})
