"""What msgspec says of a request, in words for the teacher who filled in the form."""

import re

from ...engine.words import t, tc, tn

_KINDS = ("int", "float", "str", "bool")
_EXPECTED = re.compile(r"Expected `(\w+)[^`]*`(?:( of length)? ([<>]=?) (\S+))?")
# Only a program can get any other field wrong, and it knows the field by its key.
_FIELDS = {
    # Translators: It fills the blank {field} in sentences such as "The {field} must be text."
    "password": tc("a form's field", "password"),
    "playlist": tc("a form's field", "playlist"),
    "first_row": tc("a form's field", "first row"),
    "students": tc("a form's field", "class list"),
}


def in_words(error: str) -> str:
    """A fault that no form can cause is a program's, and keeps msgspec's words."""
    cause, _, path = error.rpartition(" - at `$")
    found, keys = _EXPECTED.search(cause), re.findall(r"[a-z_]+", path)
    if not (found and keys and (found[1] in _KINDS or found[2])):
        return f"That request is not valid: {error[:200].rpartition(' is not valid: ')[2].rstrip('.')}."
    (kind, of_length, sign, bound), field = found.groups(), _FIELDS.get(keys[-1], keys[-1].replace("_", " "))
    if of_length:
        return _wrong_length(field, kind == "str", sign == "<=", int(bound))
    return {
        # Translators: In these sentences, {field} is the name of a field in a form, such as "password".
        "<=": t("The {field} must be at most {number}.", field=field, number=bound),
        "<": t("The {field} must be less than {number}.", field=field, number=bound),
        ">=": t("The {field} must be at least {number}.", field=field, number=bound),
        ">": t("The {field} must be more than {number}.", field=field, number=bound),
        "int": t("The {field} must be a whole number.", field=field),
        "float": t("The {field} must be a number.", field=field),
        "str": t("The {field} must be text.", field=field),
        "bool": t("The {field} must be on or off.", field=field),
    }[sign or kind]


def _wrong_length(field: str, is_text: bool, too_long: bool, count: int) -> str:
    if is_text and too_long:
        return tn(
            "The {field} must have at most {count} character.",
            "The {field} must have at most {count} characters.",
            count,
            field=field,
        )
    if is_text:
        return tn(
            "The {field} must have at least {count} character.",
            "The {field} must have at least {count} characters.",
            count,
            field=field,
        )
    if too_long:
        return tn(
            "The {field} must have at most {count} entry.",
            "The {field} must have at most {count} entries.",
            count,
            field=field,
        )
    return tn(
        "The {field} must have at least {count} entry.",
        "The {field} must have at least {count} entries.",
        count,
        field=field,
    )
