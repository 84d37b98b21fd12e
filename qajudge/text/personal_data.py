"""E-mail addresses, and phone, card, bank and national numbers that pass their own checks."""

import re
from collections.abc import Iterator
from importlib import import_module

from qajudge.text.regexes import regex

_EMAIL = regex(
    r"(?<![\w.+/:-])([\w.+-]{1,64})@((?:[a-zA-Z\d-]{1,63}\.){1,5}[a-zA-Z]{2,20})\b(?!:\w)"
)
_EXAMPLE_DOMAIN = regex(
    r"(?:\A|\.)(?:\w*(?:example|ejemplo|exemplo)\w*|(?:your|my|tu|mi|seu|meu)?-?(?:domain|dominio|company|empresa|site)"
    r"|test|invalid|localhost|local|acme|contoso|xyz|abc|png|jpe?g|svg)(?:\.|\Z)"
)
_EXAMPLE_USER = regex(
    r"(?:your|tu|su|seu)?[._-]?(?:user(?:name)?|usuario|name|nombre|nome|e?mail|correo)|you|git|test"
    r"|someone|no-?reply|(?:john|jane)[._]?doe|first[._]?(?:name)?[._]?last(?:name)?|fulano|example|sender|recipient"
)
# Its kind, its shape, the stdnum module that checks it, and a word that must come before it.
_NUMBERS = [
    (
        kind,
        regex(rf"(?<![\w.,/-]){shape}(?![\w/-]|[.,]\d)"),
        module,
        regex(cue, re.IGNORECASE),
    )
    for kind, shape, module, cue in (
        ("iban", r"[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?", "iban", ""),
        (
            "card",
            r"(?:4\d|5[1-5]|2[2-7]|6[025]|3[47])\d\d(?:([ -]?)\d{4}\1\d{4}\1\d{4}"
            r"|[ -]?\d{6}[ -]?\d{5})",
            "luhn",
            "",
        ),
        ("national_id", r"\d{3}\.\d{3}\.\d{3}-\d\d", "br.cpf", ""),
        ("national_id", r"\d{11}", "br.cpf", "cpf"),
        ("national_id", r"\d\d\.?\d{3}\.?\d{3}-?[A-Z]", "es.dni", ""),
        ("national_id", r"[XYZ]-?\d{7}-?[A-Z]", "es.nie", ""),
        ("national_id", r"\d{3}-\d\d-\d{4}", "us.ssn", ""),
        ("national_id", r"\d{9}", "us.ssn", "ssn|social security"),
        ("national_id", r"\d{3} ?\d{3} ?\d{3}", "pt.nif", "nif|contribuinte"),
        ("national_id", r"[A-Z]{4}\d{6}[HM][A-Z]{5}[A-Z\d]\d", "mx.curp", ""),
        ("national_id", r"\d\d?\.\d{3}\.\d{3}-[\dkK]", "cl.rut", ""),
        ("national_id", r"2[0347]-\d{8}-\d", "ar.cuit", ""),
        ("national_id", r"\d{3} ?\d{3} ?\d{4}", "gb.nhs", "nhs"),
    )
]
# What payment services and standards print as examples, and digits that run in order.
_EXAMPLE_NUMBER = regex(
    r"(\d)\1{6}|(\d\d)\2{4}|1234567|9876543|\A(?:400000|5105105|378282246|371449635|601100099|401288888|5200828)"
    r"|WEST1234|NWBK60161331926819|370400440532013000|21000418450200051332|20041010050500013M"
    r"|ABNA0417164300|11144477735|078051120"
)
_PHONE_CUE = regex(
    r"phone|call|\btel|mobile|m[oó]vil|\bcel|whats|ll[aá]m|\blig[ua]|contact|contat|\btext|reach|fax|fone|n[uú]mero",
    re.I,
)
_REGIONS = ("US", "GB", "ES", "MX", "BR", "PT", "AR", "CO", "CL")
_PHONE_SHAPE = regex(r"(?<![\w.,/$€-])[+(]{0,2}\d[\d ().-]{7,18}\d(?![\w/]|[.,]\d)")
_FICTIONAL_PHONE = regex(
    r"555\d{4}\Z|\A1?555|7700900|2079460|1632960|\A1?8(?:00|88|77|66)|\A0800|\A900"
)
_ESCAPED_SPACE = regex(r"\\[nrt]")
_CUE_CHARS = 60


def personal_data_in(text: str) -> Iterator[tuple[str, str]]:
    """Each value, with its kind."""
    text = _ESCAPED_SPACE.sub("  ", text)  # As in the JSON of a call or a result.
    for email in _EMAIL.finditer(text) if "@" in text else ():
        if not (
            _EXAMPLE_DOMAIN.search(email[2].lower()) or _EXAMPLE_USER.fullmatch(email[1].lower())
        ):
            yield email[0], "email"
    if not re.search(r"\d{3}", text):
        return
    for kind, shape, module, cue in _NUMBERS:
        for found in shape.finditer(text):
            compact = re.sub(r"[ .-]", "", found[0])
            is_cued = cue.search(text, max(0, found.start() - _CUE_CHARS), found.start())
            if is_cued and import_module(f"stdnum.{module}").is_valid(compact):
                # So that none of its digits is then taken for a phone number.
                text = text.replace(found[0], "#" * len(found[0]))
                if not _EXAMPLE_NUMBER.search(compact):
                    yield found[0], kind
    for found in _PHONE_SHAPE.finditer(text):
        if _is_a_phone(found):
            yield found[0], "phone"


def _is_a_phone(found: re.Match[str]) -> bool:
    import phonenumbers

    written, digits = found[0], re.sub(r"\D", "", found[0])
    if _FICTIONAL_PHONE.search(digits) or _EXAMPLE_NUMBER.search(digits):
        return False
    is_marked = written[0] in "+(" or re.fullmatch(r"\d{3}-\d{3}-\d{4}", written)
    if not (
        is_marked
        or _PHONE_CUE.search(found.string, max(0, found.start() - _CUE_CHARS), found.start())
    ):
        return False
    try:
        return any(
            phonenumbers.is_valid_number(phonenumbers.parse(written, region)) for region in _REGIONS
        )
    except phonenumbers.NumberParseException:
        return False
