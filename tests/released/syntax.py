"""Writes the types of rustdoc's JSON as Rust. It knows only the forms that these crates use."""

from dataclasses import dataclass, replace
from typing import Any

Node = dict[str, Any]

# Stands for a type of ours that is not public.
INTERNAL = "{internal}"
# What needs no path. `Result` is not among them, since several modules have one.
PRELUDE = {
    "Box",
    "Option",
    "String",
    "Vec",
    "Clone",
    "Copy",
    "Default",
    "Eq",
    "From",
    "Iterator",
    "Ord",
    "PartialEq",
    "PartialOrd",
    "Send",
    "Sync",
    "Unpin",
}


def unpack(value: Node | str) -> tuple[str, Any]:
    """The name and the content of an enum's variant."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


@dataclass(frozen=True)
class Writer:
    """Writes the types of one crate, as another crate names them."""

    crate: Node
    # Where each of our items is exported, by where it is defined.
    public: dict[str, str]
    # What `Self` and an elided lifetime stand for.
    own: str = "Self"
    elided: str = "'_"
    # The lifetime of `&self`, which needs a name outside an impl.
    this = "'this"

    def item(self, id_: int) -> Node:
        """The item with this id."""
        item: Node = self.crate["index"][str(id_)]
        return item

    def type(self, type_: Node) -> str:
        """A type."""
        match unpack(type_):
            case "generic" | "primitive", name:
                return self.own if name == "Self" else str(name)
            case "resolved_path", path:
                return self.path(path)
            case "borrowed_ref", reference:
                lifetime = self.lifetime(reference["lifetime"]) + " "
                mutable = "mut " if reference["is_mutable"] else ""
                target = self.type(reference["type"])
                target = f"({target})" if target.startswith(("dyn ", "impl ")) else target
                return "&" + lifetime.removeprefix("'_ ") + mutable + target
            case "tuple", types:
                return f"({', '.join(map(self.type, types))})"
            case "slice", element:
                return f"[{self.type(element)}]"
            case "array", array:
                return f"[{self.type(array['type'])}; {array['len']}]"
            case "impl_trait", bounds:
                return f"impl {self.bounds(bounds)}"
            case "dyn_trait", dyn:
                bounds = [self.path(each["trait"]) for each in dyn["traits"]]
                return "dyn " + " + ".join(bounds + [dyn["lifetime"]] * bool(dyn["lifetime"]))
            case "function_pointer", pointer:
                inputs = [type_ for _, type_ in pointer["sig"]["inputs"]]
                return "fn" + self.parenthesized(inputs, pointer["sig"]["output"])
        raise NotImplementedError(type_)

    def lifetime(self, name: str | None) -> str:
        """A lifetime, named or not."""
        return self.elided if name in (None, "'_") else str(name)

    def path(self, path: Node, *more: str) -> str:
        """A named type or trait, with its arguments and then `more`."""
        segments = self.crate["paths"][str(path["id"])]["path"]
        crate, name = segments[0], segments[-1]
        if crate.startswith("dizhu"):
            name = self.public.get("::".join(segments), INTERNAL)
        elif crate in ("core", "alloc", "std"):
            module = "sync::atomic" if "atomic" in segments else segments[1]
            name = name if name in PRELUDE else f"std::{module}::{name}"
        elif crate == "tokio":
            name = f"tokio::{segments[1]}::{name}"
        else:
            name = f"{crate.removesuffix('_core')}::{name}"
        form, given = unpack(path["args"] or {"angle_bracketed": {"args": [], "constraints": []}})
        if form == "parenthesized":
            return str(name) + self.parenthesized(given["inputs"], given["output"])
        arguments = [
            self.lifetime(value) if kind == "lifetime" else self.type(value)
            for kind, value in map(unpack, given["args"])
        ]
        for constraint in given["constraints"]:
            value = self.type(constraint["binding"]["equality"]["type"])
            arguments.append(f"{constraint['name']} = {value}")
        arguments += more
        return f"{name}<{', '.join(arguments)}>" if arguments else str(name)

    def parenthesized(self, inputs: list[Node], output: Node | None) -> str:
        """What follows `Fn` or `fn`."""
        inner = replace(self, elided="'_")
        gives = f" -> {inner.type(output)}" if output else ""
        return f"({', '.join(map(inner.type, inputs))}){gives}"

    def implemented(self, trait: Node, members: list[Node]) -> str:
        """The bound that an impl with these members meets."""
        types = {
            it["name"]: it["inner"]["assoc_type"] for it in members if "assoc_type" in it["inner"]
        }
        named = replace(self, elided="'own")
        return named.path(
            trait, *(f"{name} = {named.type(it['type'])}" for name, it in types.items())
        )

    def bounds(self, bounds: list[Node]) -> str:
        """What follows `impl` or a colon."""
        written = []
        for kind, bound in map(unpack, bounds):
            if kind == "trait_bound":
                written.append("?" * (bound["modifier"] == "maybe") + self.path(bound["trait"]))
            elif kind == "outlives":
                written.append(self.lifetime(bound))
            else:
                captured = (self.lifetime(unpack(each)[1]) for each in bound)
                written.append(f"use<{', '.join(captured)}>")
        return " + ".join(written)

    def signature(self, signature: Node) -> tuple[list[str], str]:
        """The types of a function's arguments, and its arrow if it has one."""
        arguments = [self.type(type_) for _, type_ in signature["inputs"]]
        result = self
        if arguments and signature["inputs"][0][0] == "self" and arguments[0].startswith("&"):
            result = replace(self, elided=self.this)
            arguments[0] = result.type(signature["inputs"][0][1])
        return arguments, f" -> {result.type(signature['output'])}" if signature["output"] else ""

    def generics(self, generics: list[Node], code: str) -> tuple[str, str]:
        """The parameters and the `where` clause of a function that has `code`."""
        lifetimes = [name for name in (self.this, "'own") if name in code]
        types, clauses = [], []
        for each in generics:
            for parameter in each["params"]:
                kind, inner = unpack(parameter["kind"])
                if kind == "lifetime":
                    lifetimes.append(parameter["name"])
                elif not inner["is_synthetic"]:
                    types.append(
                        f"{parameter['name']}: {self.bounds(inner['bounds'])}".rstrip(": ")
                    )
            for predicate in (it["bound_predicate"] for it in each["where_predicates"]):
                clauses.append(
                    f"{self.type(predicate['type'])}: {self.bounds(predicate['bounds'])}"
                )
        parameters = f"<{', '.join(lifetimes + types)}>" if lifetimes or types else ""
        return parameters, f" where {', '.join(clauses)}" if clauses else ""
