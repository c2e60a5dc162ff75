"""A workbook's cell as a spreadsheet displays it. The file holds only a value and a number format."""

import calendar
import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|am/pm|y+|m+|d+|h+|s+|.', re.IGNORECASE)
_DIGITS = re.compile(r"[0#?][0#?,]*(?:\.[0#?]*)?(?:e[+-]0+|[ #?]*/[?\d]+)?|\.[0#?]+", re.IGNORECASE)
_LOCAL_DATE = "mm-dd-yy"  # Stands for the reader's own short date, so a form that all can read is used.
_ROUNDING = Context(prec=600, rounding=ROUND_HALF_UP)


def displayed(value: object, number_format: str | None) -> str:
    pattern = (number_format or "General")[:255]
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(Decimal(f"{value:.15g}"), pattern)
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        if "h" not in pattern.lower():
            return f"{minutes}:{seconds:02}"
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if "s" in pattern.lower() else "")
    if isinstance(value, time):
        value = datetime.combine(date(1900, 1, 1), value)
    if isinstance(value, date):
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
        return _moment(moment, "yyyy-mm-dd" if pattern in (_LOCAL_DATE, "General") else pattern)
    # Control characters are stored as _x000D_.
    return re.sub(r"_x00[01][0-9A-F]_", " ", str(value).replace("_x000D_\n", "\n").replace("_x000A_", "\n"))


def _literal(token: str) -> str:
    if token.startswith("[$"):  # A currency and its locale: [$€-407].
        return token[2:-1].partition("-")[0]
    return {'"': token[1:-1], "\\": token[1:], "[": "", "_": "", "*": ""}.get(token[0], token)


def _number(value: Decimal, pattern: str) -> str:
    sections = pattern.split(";")  # For positive numbers, negative ones and zero.
    index = 1 if value < 0 else 2 if value == 0 else 0
    own = index < len(sections) and sections[index] != "@"
    tokens = _TOKEN.findall(sections[index if own else 0])
    sign = "-" if value < 0 and not own else ""
    value = abs(value) * 100 ** tokens.count("%")
    plain = f"{value.normalize():f}"
    texts = [plain if token.lower() in ("general", "@") else _literal(token) for token in tokens]
    # One character for each token, so that digits in quoted text are not taken for placeholders.
    outline = "".join(token if len(token) == 1 else "x" for token in tokens)
    if found := _DIGITS.search(outline):
        if _DIGITS.search(outline, found.end()):  # Digits in groups, as in a telephone number.
            return sign + plain
        texts[found.start() : found.end()] = [_digits(value, found[0].lower())]
    return sign + "".join(texts)


def _digits(value: Decimal, pattern: str) -> str:
    if "/" in pattern:
        below = pattern.partition("/")[2]
        whole = int(value) if " " in pattern else 0
        part = Fraction(value - whole)
        if below.isdigit() and int(below):
            above, under = round(part * int(below)), int(below)
        else:
            above, under = part.limit_denominator(10 ** len(below) - 1).as_integer_ratio()
        return f"{whole or ''} {above}/{under}".strip() if above % under else str(whole + above // under)
    pattern, scientific, _ = pattern.partition("e")
    before, _, after = pattern.partition(".")
    if scientific:
        return f"{float(value):.{len(after)}E}"
    value /= 1000 ** (len(before) - len(before.rstrip(",")))
    rounded = _ROUNDING.quantize(value, Decimal(1).scaleb(-len(after)))
    units, _, decimals = format(rounded, ",f" if "," in before.rstrip(",") else "f").partition(".")
    decimals = decimals.rstrip("0").ljust(after.count("0"), "0")
    return units.zfill(before.count("0")) + (f".{decimals}" if decimals else "")


def _moment(moment: datetime, pattern: str) -> str:
    tokens = _TOKEN.findall(pattern.partition(";")[0])
    hour = (moment.hour % 12 or 12) if "am/pm" in pattern.lower() else moment.hour
    codes = [(place, token.lower()) for place, token in enumerate(tokens) if token[0] in "ymdhsYMDHS"]
    texts = ["AP"[moment.hour >= 12] + "M" if token.lower() == "am/pm" else _literal(token) for token in tokens]
    kinds = " " + "".join(code[0] for _, code in codes) + " "
    for index, (place, code) in enumerate(codes, 1):
        kind, size = code[0], len(code)
        if kind == "y":
            texts[place] = str(moment.year) if size > 2 else f"{moment.year % 100:02}"
        elif kind in "md" and size > 2:
            name = calendar.month_name[moment.month] if kind == "m" else calendar.day_name[moment.weekday()]
            texts[place] = name if size > 3 else name[:3]
        else:
            is_minute = kinds[index - 1] == "h" or kinds[index + 1] == "s"
            parts = {"m": moment.minute if is_minute else moment.month, "d": moment.day, "h": hour, "s": moment.second}
            texts[place] = str(parts[kind]).zfill(size)
    return "".join(texts)
