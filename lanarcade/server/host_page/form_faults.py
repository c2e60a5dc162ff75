"""What msgspec says of a request, in words for the teacher who filled in the form."""

import re

_KINDS = {"int": "a whole number", "float": "a number", "str": "text", "bool": "on or off"}
_BOUNDS = {"<=": "at most", "<": "less than", ">=": "at least", ">": "more than"}
_EXPECTED = re.compile(r"Expected `(\w+)[^`]*`(?:( of length)? ([<>]=?) (\S+))?")


def in_words(error: str) -> str:
    """A fault that no form can cause is a program's, and keeps msgspec's words."""
    cause, _, path = error.rpartition(" - at `$")
    found, keys = _EXPECTED.search(cause), re.findall(r"[a-z_]+", path)
    if not (found and keys and (found[1] in _KINDS or found[2])):
        return f"That request is not valid: {error[:200].rpartition(' is not valid: ')[2].rstrip('.')}."
    (kind, of_length, sign, bound), what = found.groups(), f"The {keys[-1].replace('_', ' ')}"
    if of_length:
        one, many = ("character", "characters") if kind == "str" else ("entry", "entries")
        return f"{what} must have {_BOUNDS[sign]} {bound} {one if bound == '1' else many}."
    return f"{what} must be {_BOUNDS[sign]} {bound}." if sign else f"{what} must be {_KINDS[kind]}."
