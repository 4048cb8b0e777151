"""Makes the page's types from the Structs in this folder: `python -m web.views.typescript`."""

import importlib
import json
import pkgutil
from pathlib import Path
from typing import Any

from msgspec import Struct, inspect

from scorekeeper.edits.taps import Tap

FILE = Path(__file__).parents[1] / "page/core/sent.d.ts"
HEAD = "// Made by `python -m web.views.typescript`. Change the Structs, not this file.\n"
PLAIN: dict[type, str] = {
    inspect.BoolType: "boolean",
    inspect.BytesType: "string",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
    inspect.DateType: "string",
    inspect.DateTimeType: "string",
}


def declarations() -> str:
    """The namespace `Sent`, with an interface for each Struct and for all that they hold."""
    interfaces: dict[str, str] = {}
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        for each in vars(importlib.import_module(f"web.views.{module.name}")).values():
            if isinstance(each, type) and issubclass(each, Struct) and _is_a_view(each):
                _spell(inspect.type_info(each), interfaces)
    body = "".join(interfaces[name] for name in sorted(interfaces))
    return f"{HEAD}declare namespace Sent {{\n{body}}}\n"


def _is_a_view(kind: type) -> bool:
    return kind.__module__.startswith("web.views.")


def _spell(kind: Any, interfaces: dict[str, str]) -> str:
    def spell(inner: inspect.Type) -> str:
        return _spell(inner, interfaces)

    match kind:
        case inspect.StructType() | inspect.DataclassType():
            # The page builds taps and dataclasses too, and may leave their defaults out.
            tag = getattr(kind, "tag", None)
            may_omit = bool(tag) or isinstance(kind, inspect.DataclassType)
            name: str = kind.cls.__name__ + "Tap" * bool(tag)
            head = f"    do: {json.dumps(tag)};\n" * bool(tag)
            lines = (
                f"    {each.encode_name}{'?' * (may_omit and not each.required)}: "
                f"{spell(each.type)};\n"
                for each in kind.fields
            )
            interface = f"  interface {name} {{\n{head}{''.join(lines)}  }}\n"
            if interfaces.setdefault(name, interface) != interface:
                raise TypeError(f"Two types that the page is sent are called {name}.")
            return name
        case inspect.UnionType() if kind == inspect.type_info(Tap):
            interfaces["Tap"] = f"  type Tap = {' | '.join(map(spell, kind.types))};\n"
            return "Tap"
        case inspect.UnionType():
            return " | ".join(map(spell, kind.types))
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case inspect.EnumType():
            return " | ".join(json.dumps(each.value) for each in kind.cls)
        case inspect.CollectionType():
            return f"Array<{spell(kind.item_type)}>"
        case inspect.TupleType():
            return f"[{', '.join(map(spell, kind.item_types))}]"
        case inspect.DictType():
            return f"Record<{spell(kind.key_type)}, {spell(kind.value_type)}>"
    return PLAIN[type(kind)]


if __name__ == "__main__":
    FILE.write_text(declarations(), "utf-8", newline="\n")
