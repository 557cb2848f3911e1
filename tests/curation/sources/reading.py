def said(entry, field):
    """The raw text, value and precision of each statement on the field."""
    return [(one.raw, one.value, one.precision) for one in entry.statements if one.field == field]


def values(entry, field):
    return sorted(value for _, value, _ in said(entry, field))
