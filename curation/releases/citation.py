"""How to cite a release."""

import re
from collections.abc import Mapping
from typing import Any

from django.utils.text import slugify

_SPELLED = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "`": r"\textasciigrave{}",
    # BibTeX counts even escaped braces.
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
}


def title(about: Mapping[str, Any]) -> str:
    return f"Ages and genders for {about['corpus']}, release {about['version']}"


def citation(about: Mapping[str, Any]) -> str:
    """A BibTeX entry."""
    fields = {
        "author": about["options"]["authors"],
        "title": title(about),
        "year": about["frozen_at"][:4],
        "note": f"Frozen {about['frozen_at'][:10]} with VoxLedger {about['voxledger']}, "
        f"{about['policy']} policy",
    }
    body = "".join(f"  {name} = {{{_latex(text)}}},\n" for name, text in fields.items() if text)
    key = slugify(f"{about['corpus']} labels {about['version']}".replace(".", " "))
    return f"@misc{{{key},\n{body}}}"


def _latex(text: str) -> str:
    return re.sub(r"[\\~^`{}&%$#_]", lambda found: _SPELLED.get(found[0], f"\\{found[0]}"), text)
