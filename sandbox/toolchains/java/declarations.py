"""Which types a Java source declares, and which of them can be run."""

import re
from dataclasses import dataclass

_NOT_CODE = re.compile(
    r'''//[^\n]*|/\*.*?(?:\*/|\Z)|"""(?>[^"\\]|\\.|"(?!""))*+(?:""")?|"(?>[^"\\\n]|\\.)*+"?|'(?>[^'\\\n]|\\.)*+'?''',
    re.DOTALL,
)
_TOKEN = re.compile(
    r"(?<![\w$.])(?:(?:class|interface|enum|record(?=\s++[\w$]++\s*+[(<]))\s++(?P<type>[\w$]++)|public\b|static\b"
    r"|(?P<main>void\s++main\s*+\()(?=[^(),]{0,200}?\bString\b[^(),]{0,200}+\)))|[{};]"
)


@dataclass
class JavaType:
    name: str
    """As `java` takes it: a nested one is `Outer$Inner`."""
    public: bool
    """Whether it is public and at the top level, so that its file must bear its name."""
    has_main: bool = False


def package_of(source: str) -> str:
    found = re.search(r"\bpackage\s+([\w.]+)\s*;", _NOT_CODE.sub(" ", source))
    return found[1] if found else ""


def types_in(source: str) -> list[JavaType]:
    types: list[JavaType] = []
    blocks: list[JavaType | None] = []
    declared, modifiers = None, set()
    for token in _TOKEN.finditer(_NOT_CODE.sub(" ", source)):
        owner = blocks[-1] if blocks else None
        if token["type"] and (owner or not blocks):
            name = f"{owner.name}${token['type']}" if owner else token["type"]
            types.append(declared := JavaType(name, "public" in modifiers and not blocks))
        elif token["main"] and owner and "static" in modifiers:
            owner.has_main = True
        elif token[0] in ("public", "static"):
            modifiers.add(token[0])
        elif token[0] in ("{", "}", ";"):
            if token[0] == "{":
                blocks.append(declared)
            elif token[0] == "}" and blocks:
                blocks.pop()
            declared, modifiers = None, set()
    return types


def main_class(source: str, preferred: str) -> str | None:
    """The type that holds `main`. Of several it is `preferred`, or else `Main`, or else the last at the top level."""
    names = [declared.name for declared in reversed(types_in(source)) if declared.has_main]
    return min(names, key=lambda name: (name != preferred, name != "Main", "$" in name), default=None)
