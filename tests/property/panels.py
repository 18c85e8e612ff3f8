"""panelcheck's rules on random equations, where the right answer is known by construction."""
import json
import re

from harness import main, run, write


def findings(metrics, columns):
    """The metric and the text of each finding, by rule."""
    header = {"metric": "M"} | {column: column for column in columns}
    table = {"id": 201, "title": "T", "header": header, "metric": metrics}
    write("panel.json", json.dumps({"Panel Config": {"id": 200, "title": "P", "data source": [{"metric_table": table}]}}))
    status, out, err = run("panelcheck", "--ignore", "guard", "panel.json")
    assert (status, err) == (int(bool(out)), ""), err
    found = [re.fullmatch(r"panel.json:1: (\w+), \w+: (.*) \[(\w+)\]", line).groups() for line in out.splitlines()]
    assert len({name for name, _, _ in found}) == len(found), out
    return {name: (rule, text) for name, text, rule in found}


def positive(rng, depth):
    if depth == 0:
        return rng.choice(["a", "b", "c[1]", "$num_xcd", "3", "0.128", "1e3"])
    a, b = positive(rng, depth - 1), positive(rng, rng.randrange(depth))
    return rng.choice([f"({a} + {b})", f"({a} * {b})", f"({a} / {b})", f"AVG({a})", f"({a} if {b} != 0 else None)"])


def peaks(rng):
    """A pop passes however it is written, and is found when a factor is slightly off."""
    metrics, wrong = {}, set()
    for number in range(300):
        value, peak = positive(rng, 3), positive(rng, 2)
        pop = rng.choice([f"100 * {value} / {peak}", f"AVG({value} / ({peak} / 100))", f"1 / {peak} * 50 * ({value} + {value})"])
        if rng.random() < 0.5:
            pop += rng.choice([" * 1.0001", " / 2", " * d"])
            wrong.add(f"M{number}")
        metrics[f"M{number}"] = {"value": value, "peak": peak, "pop": pop}
    found = findings(metrics, ["value", "peak", "pop"])
    assert {name for name, (rule, _) in found.items() if rule == "peak"} == wrong == set(found)


def grouped(rng, terms):
    if len(terms) == 1:
        return terms[0]
    cut = rng.randrange(1, len(terms))
    return f"({grouped(rng, terms[:cut])} + {grouped(rng, terms[cut:])})"


def subscripts(rng):
    """In any order and grouping, a whole sum passes and one mistyped subscript is named."""
    metrics, expected = {}, {}
    for number in range(300):
        indexes = list(range(rng.randrange(6, 40)))
        typed = list(indexes)
        if rng.random() < 0.5:
            lost, repeated = rng.sample(indexes, 2)
            typed[lost] = repeated
            parts = sorted([(lost, "is missing"), (repeated, "occurs twice")])
            slips = " and ".join(f"[{index}] {what}" for index, what in parts)
            expected[f"M{number}"] = ("index", f"in the sum of B[0] to [{indexes[-1]}], {slips}")
        terms = [f"100 * A[{index}]" for index in indexes] + [f"B[{index}]" for index in typed]
        rng.shuffle(terms)
        metrics[f"M{number}"] = {"value": f"AVG(B[0] / {grouped(rng, terms)})"}
    assert findings(metrics, ["value"]) == expected


main({"peaks": (peaks, 3), "subscripts": (subscripts, 3)})
