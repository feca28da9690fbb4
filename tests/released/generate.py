r"""Prints Rust that compiles only while every public item keeps the type that it has today.

At a release, run this and name the new module in main.rs:

    RUSTC_BOOTSTRAP=1 RUSTDOCFLAGS='-Zunstable-options --output-format json' \
        cargo doc --workspace --lib --no-deps
    python3 tests/released/generate.py target/doc > tests/released/v0_2.rs
"""

import itertools
import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from syntax import INTERNAL, Node, Writer, unpack

# dizhu-net and dizhu-tui are internal, and rustdoc leaves out what is hidden.
CRATES = ["rules", "ai", "engine", "api", "arena", "train", "table", "server"]
# Traits that no program can name, or that hardly any asks for.
UNPROMISED = {
    "Freeze",
    "RefUnwindSafe",
    "StructuralPartialEq",
    "TrivialClone",
    "UnsafeUnpin",
    "UnwindSafe",
}

numbers = itertools.count(1)


def function(
    writer: Writer, generics: list[Node], signature: str, body: str, sort: str = ""
) -> str:
    """A function that nobody calls."""
    parameters, clauses = writer.generics(generics, signature + body)
    return f"{sort}fn f{next(numbers)}{parameters}{signature}{clauses} {{ {body} }}"


def call(writer: Writer, outer: list[Node], path: str, item: Node) -> str:
    """Passes on what a function takes and gives, or gives a constant."""
    kind, inner = unpack(item["inner"])
    if kind != "function":
        gives = replace(writer, elided="'static").type(inner["type"])
        return function(writer, outer, f"() -> {gives}", path, "const ")
    arguments, gives = writer.signature(inner["sig"])
    declared = ", ".join(f"a{place}: {type_}" for place, type_ in enumerate(arguments))
    body = f"{path}({', '.join(f'a{place}' for place in range(len(arguments)))})"
    sort = "const " if inner["header"]["is_const"] else ""
    if inner["header"]["is_async"]:
        sort = "async "
        body += ".await"
    return function(writer, [*outer, inner["generics"]], f"({declared}){gives}", body, sort)


def fields(writer: Writer, generics: Node, path: str, item: Node) -> Iterator[str]:
    """Builds a struct or a variant if a user can, and otherwise reads each public field."""
    form, inner = unpack(unpack(item["inner"])[1]["kind"])
    ids = inner["fields"] if isinstance(inner, dict) else inner or []
    shown = [writer.item(id_) for id_ in ids if id_ is not None]
    types = {field["name"]: writer.type(field["inner"]["struct_field"]) for field in shown}
    has_private = inner["has_stripped_fields"] if isinstance(inner, dict) else None in ids
    if has_private or "non_exhaustive" in item["attrs"]:
        reads = (f"let _: *const {type_} = a{name};" for name, type_ in types.items())
        names = "".join(f"{name}: a{name}, " for name in types)
        body = f"if let {path} {{ {names}.. }} = it {{ {' '.join(reads)} }}"
        if types or "variant" in item["inner"]:
            yield function(writer, [generics], f"(it: &{writer.own})", body)
        return
    declared = ", ".join(f"a{name}: {type_}" for name, type_ in types.items())
    if form == "tuple":
        path += f"({', '.join(f'a{name}' for name in types)})"
    elif inner:
        path += f" {{ {', '.join(f'{name}: a{name}' for name in types)} }}"
    yield function(writer, [generics], f"({declared}) -> {writer.own}", path)


def variants(writer: Writer, path: str, item: Node) -> Iterator[str]:
    """Uses each variant, and matches them all unless the enum may grow."""
    enum = item["inner"]["enum"]
    paths = {f"{path}::{writer.item(id_)['name']}": writer.item(id_) for id_ in enum["variants"]}
    for variant_path, variant in paths.items():
        yield from fields(writer, enum["generics"], variant_path, variant)
    if not enum["has_stripped_variants"] and "non_exhaustive" not in item["attrs"]:
        body = f"match it {{ {' | '.join(f'{each} {{ .. }}' for each in paths)} => {{}} }}"
        yield function(writer, [enum["generics"]], f"(it: &{writer.own})", body)


def impls(writer: Writer, ids: list[int]) -> Iterator[str]:
    """Calls each method, and asks for each trait."""
    traits: dict[tuple[str, str], list[str]] = {}
    for impl in (writer.item(id_)["inner"]["impl"] for id_ in ids):
        if impl["blanket_impl"] or impl["is_negative"]:
            continue
        within = replace(writer, own=replace(writer, elided="'own").type(impl["for"]))
        members = [writer.item(id_) for id_ in impl["items"]]
        if impl["trait"] is None:
            for member in members:
                yield call(within, [impl["generics"]], f"<{within.own}>::{member['name']}", member)
        elif impl["trait"]["path"].split("::")[-1] not in UNPROMISED:
            bound = within.implemented(impl["trait"], members)
            if INTERNAL not in within.own + bound:
                traits.setdefault((within.own, json.dumps(impl["generics"])), []).append(bound)
    for (own, generics), bounds in traits.items():
        signature = f"(it: {own}) -> impl {' + '.join(sorted(bounds))}"
        yield function(replace(writer, own=own), [json.loads(generics)], signature, "it")


def trait(writer: Writer, path: str, inner: Node) -> Iterator[str]:
    """Calls a trait's methods, and implements it with only those that it requires."""
    mine = f"Implementor{next(numbers)}"
    writer = replace(writer, own=mine)
    required = []
    for member in map(writer.item, inner["items"]):
        yield call(writer, [], f"<{mine} as {path}>::{member['name']}", member)
        method = member["inner"]["function"]
        if not method["has_body"]:
            arguments, gives = writer.signature(method["sig"])
            names = ["self" if name == "self" else "_" for name, _ in method["sig"]["inputs"]]
            declared = ", ".join(map(": ".join, zip(names, arguments, strict=True)))
            signature = f"({declared.replace(writer.this + ' ', '')}){gives}"
            signature = signature.replace(writer.this, "'_")
            parameters, clauses = writer.generics([method["generics"]], signature)
            required.append(f"fn {member['name']}{parameters}{signature}{clauses} {{ panic!() }}")
    yield f"struct {mine}; impl {path} for {mine} {{ {' '.join(required)} }}"
    if inner["is_dyn_compatible"]:
        yield function(writer, [], f"(_: &dyn {path})", "")
    foreign = [
        id_
        for id_ in inner["implementations"]
        if not writer.type(writer.item(id_)["inner"]["impl"]["for"]).startswith("dizhu_")
    ]
    yield from impls(writer, foreign)


def uses(writer: Writer, path: str, item: Node) -> Iterator[str]:
    """All that an item promises."""
    kind, inner = unpack(item["inner"])
    if kind in ("function", "constant"):
        yield call(writer, [], path, item)
        return
    if kind == "trait":
        yield from trait(writer, path, inner)
        return
    names = [parameter["name"] for parameter in inner["generics"]["params"]]
    writer = replace(writer, own=f"{path}<{', '.join(names)}>" if names else path)
    if kind == "type_alias":
        signature = f"(it: {writer.own}) -> {writer.type(inner['type'])}"
        yield function(writer, [inner["generics"]], signature, "it")
        return
    if kind == "struct":
        yield from fields(writer, inner["generics"], path, item)
    else:
        yield from variants(writer, path, item)
    yield from impls(writer, inner["impls"])


def exports(crate: Node, module: int, prefix: str) -> Iterator[tuple[str, int]]:
    """The path and the id of all that a module has, at any depth."""
    for id_ in crate["index"][str(module)]["inner"]["module"]["items"]:
        item = crate["index"][str(id_)]
        use = item["inner"].get("use")
        name, target = (use["name"], use["id"]) if use else (item["name"], id_)
        if target is not None and "module" in crate["index"].get(str(target), {}).get("inner", {}):
            yield from exports(
                crate, target, prefix if use and use["is_glob"] else f"{prefix}::{name}"
            )
        else:
            yield f"{prefix}::{name}", target


def main(folder: Path) -> None:
    """Prints the module."""
    crates = {
        name: json.loads((folder / f"dizhu_{name}.json").read_text("utf-8")) for name in CRATES
    }
    items = [
        (crate, path, id_)
        for name, crate in crates.items()
        for path, id_ in sorted(exports(crate, crate["root"], f"dizhu_{name}"))
    ]
    public: dict[str, str] = {}
    for crate, path, id_ in items:
        public.setdefault("::".join(crate["paths"][str(id_)]["path"]), path)

    print("// Generated by generate.py. Never edit it.")
    print("use dizhu::{Bot as _, Level as _, Objective as _, ai as _, rules as _};")
    for crate, path, id_ in items:
        print(f"\nuse {path} as _;")
        if path.startswith("dizhu_rules::"):
            print(f"use {path.replace('dizhu_rules', 'dizhu', 1)} as _;")
        if str(id_) in crate["index"]:
            writer = Writer(crate, public)
            for line in uses(writer, path, writer.item(id_)):
                print(line)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
