"""A later version of the schema, as a package of migrations."""


def write_later(parent, migration, applied):
    """Writes the package `later`: today's migrations of `curation`, and one more after `{leaf}`."""
    leaf = max(name for name in applied if name.startswith("curation."))
    (folder := parent / "later").mkdir()
    (folder / "9999_later.py").write_text(migration.format(leaf=leaf.partition(".")[2]))
    (folder / "__init__.py").write_text(
        "from curation import migrations\n__path__ += migrations.__path__"
    )
